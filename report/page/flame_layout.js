// Turns a call tree's rows into nodes, and places them for one weight and zoom.
/* global frameAt, locationPlace */
/* exported flameNodes, flameAncestors, placeFlame */

const flameNodeCache = new WeakMap();

function flameNode([depth, number, ...weights], index) {
    const frame = number === null ? null : frameAt(number);
    const unnamed = depth ? "[folded]" : "all";
    const name = frame ? frame.function || locationPlace(frame) || "[unknown]" : unnamed;
    return {index, depth, frame, name, weights, children: [], parent: null};
}

function flameNodes(tree) {
    if (flameNodeCache.has(tree)) return flameNodeCache.get(tree);
    const nodes = tree.rows.map(flameNode), path = [];
    for (const node of nodes) {
        path[node.depth] = node;
        if (!node.depth) continue;
        if (!node.weights.length) node.weights = nodes[node.index - 1].weights;
        node.parent = path[node.depth - 1];
        node.parent.children.push(node);
    }
    flameNodeCache.set(tree, nodes);
    return nodes;
}

// From the root down, without the node itself.
function flameAncestors(node) {
    const ancestors = [];
    for (let above = node.parent; above; above = above.parent) ancestors.unshift(above);
    return ancestors;
}

// Stands for children that cannot be drawn, so that their weight does not look like the parent's.
function narrowNode(parent, children) {
    const weights = parent.weights.map((_, index) =>
        children.reduce((sum, child) => sum + (child.weights[index] || 0), 0));
    return {depth: parent.depth + 1, name: "[narrow]", weights, children: [], parent};
}

// Boxes of {node, left, width}, as shares of the top's width, with the heaviest at the left.
function placeFlame(top, weight, narrowest) {
    const boxes = [], total = weight.of(top);
    const isWide = node => weight.of(node) / total >= narrowest;
    const place = (node, left) => {
        boxes.push({node, left, width: weight.of(node) / total});
        const narrow = narrowNode(node, node.children.filter(child => !isWide(child)));
        const children = [...node.children, narrow].filter(isWide)
            .sort((a, b) => !a.frame - !b.frame || weight.of(b) - weight.of(a));
        let next = left;
        for (const child of children) {
            place(child, next);
            next += weight.of(child) / total;
        }
    };
    place(top, 0);
    return boxes;
}
