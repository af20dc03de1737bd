// The flame graph view.
/* global pageData, element, fill, card, formatCounted, formatPercent, WEIGHTS, weightNamed,
   stateOf, stateLink, goTo, switcher, searchBox, chosenLayer, layerSwitcher,
   emptyLayerCard, tipAttributes, sizedToFit, drawCharts, flameNodes, flameAncestors, placeFlame,
   findFrames, weightThrough */
/* exported flameView */

const FLAME_ROW = 21, NARROWEST_BOX = 2, NARROWEST_NAME = 32, SHOWN_ANCESTORS = 4;

const DIRECTIONS = [
    {name: "top-down", title: "Top-down", meaning: "Callers above what they call."},
    {name: "bottom-up", title: "Bottom-up", meaning: "Callsites' functions above their callers."},
];

function describeFlameNode(node, root) {
    const {frame} = node;
    const share = weight => formatPercent(weight.of(node) / weight.of(root));
    return [
        node.name,
        frame && frame.file,
        node.name === "[folded]" && "Branches too light to keep in this page",
        node.name === "[narrow]" && "Branches too narrow to draw; zoom in to see them",
        ...WEIGHTS.map(weight =>
            weight.of(node) > 0 && `${weight.phrase(weight.of(node))} (${share(weight)})`),
    ];
}

// The user's functions vary in shade by name, so that one function looks the same everywhere.
function flameKind({frame, name, parent}) {
    if (!frame) return parent ? "folded" : "library";
    const hash = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
    return frame.isUsers ? `own.shade-${hash % 4}` : "library";
}

function flameBox({node, left, width}, row, pixels, {root, top, weight, isMatch}) {
    const amount = weight.format(weight.of(node)), isAbove = node.depth < top.depth;
    const classes = [flameKind(node), isAbove && "above", isMatch(node) && "match"].filter(Boolean);
    return element(`button.box.${classes.join(".")}`, {
        id: "index" in node && `flame-${node.index}`,
        tabindex: node === top ? 0 : -1,
        "data-chosen": node === top && node !== root && "",
        "aria-label": `${node.name}: ${weight.phrase(weight.of(node))}`,
        style: `left:${100 * left}%;width:${100 * width}%;top:${row * FLAME_ROW}px`,
        click: () => goTo(stateLink({zoom: ("index" in node ? node : node.parent).index || null})),
        ...tipAttributes(() => describeFlameNode(node, root)),
    }, width * pixels >= NARROWEST_NAME && element("span.caption", null,
        element("span.name", null, node.name), element("span.amount", null, amount)));
}

// Up and down follow the calls; left and right stay in the row.
function moveFlameFocus(event, boxes, buttons) {
    const at = buttons.indexOf(event.target), {node} = boxes[at];
    const row = boxes.filter(box => box.node.depth === node.depth);
    const target = {
        ArrowUp: boxes.slice(0, at).reverse().find(box => box.node.depth < node.depth),
        ArrowDown: boxes[at + 1] && boxes[at + 1].node.depth > node.depth ? boxes[at + 1] : null,
        ArrowLeft: row[row.indexOf(boxes[at]) - 1],
        ArrowRight: row[row.indexOf(boxes[at]) + 1],
    }[event.key];
    if (event.key === "Escape") goTo(stateLink({zoom: null}));
    if (event.key.startsWith("Arrow")) event.preventDefault();
    if (target) buttons[boxes.indexOf(target)].focus();
}

function flameGraph(flame, pixels) {
    const {top, weight} = flame;
    const ancestors = flameAncestors(top).slice(-SHOWN_ANCESTORS);
    const boxes = [
        ...ancestors.map(node => ({node, left: 0, width: 1})),
        ...placeFlame(top, weight, NARROWEST_BOX / pixels),
    ];
    const rowOf = box => box.node.depth - boxes[0].node.depth;
    const rows = boxes.reduce((most, box) => Math.max(most, rowOf(box) + 1), 0);
    const buttons = boxes.map(box => flameBox(box, rowOf(box), pixels, flame));
    return element("div.flame", {
        role: "group",
        "aria-label": "Flame graph",
        style: `height:${rows * FLAME_ROW}px`,
        keydown: event => moveFlameFocus(event, boxes, buttons),
    }, buttons);
}

// A box stands for all lines of a function.
const functionKey = frame =>
    (frame.function ? `${frame.wholeName || frame.function}\n${frame.file || ""}` : frame.number);

function searchStatus(found, layer, weight, hasBox) {
    const status = element("p.matches", {role: "status", "aria-busy": "true"}, "Counting…");
    weightThrough(found, layer, weight).then(amount => {
        status.removeAttribute("aria-busy");
        fill(status, !found.length ? "No function, file or line matches." : [
            `Matches hold ${weight.phrase(amount)} (${formatPercent(amount / weight.of(layer))}).`,
            amount > 0 && !hasBox && " None has a box of its own in this graph.",
        ]);
    });
    return status;
}

function flameBody(layer, tree, weight) {
    const nodes = flameNodes(tree), [root] = nodes, zoomed = nodes[Number(stateOf("zoom"))];
    if (!weight.of(root))
        return element("p.dim.nothing", null, `${weight.phrase(0)}: there is nothing to draw.`);
    const wanted = stateOf("search").trim(), found = wanted ? findFrames(wanted) : [];
    const functions = new Set(found.map(functionKey));
    const isMatch = node => node.frame && functions.has(functionKey(node.frame));
    const top = zoomed && weight.of(zoomed) ? zoomed : root;
    const hasBox = nodes.some(node => weight.of(node) && isMatch(node));
    return [
        wanted && searchStatus(found, layer, weight, hasBox),
        sizedToFit(pixels => flameGraph({root, top, weight, isMatch}, pixels)),
    ];
}

function foldingRemark({folded_stacks: stacks, folded_share: share}) {
    const percent = Number((100 * share).toPrecision(2));
    return stacks > 0 && element("p.dim.small", {id: "folding"},
        `To keep this page small, ${formatCounted(stacks, "stack")} end in [folded] boxes. ` +
        `No folded branch has more than about ${percent}% of any counter. `,
        element("code", null, "--format folded"), " has every stack.");
}

function flameView({report}) {
    const layer = chosenLayer(report), body = element("div");
    if (!layer.callsite_count) return emptyLayerCard(report);
    const weight = weightNamed(stateOf("weight")) || weightNamed(pageData.sort);
    const direction = DIRECTIONS.find(({name}) => name === stateOf("direction")) || DIRECTIONS[0];
    const tree = layer.trees[direction.name];
    const update = () => fill(body, flameBody(layer, tree, weight));
    return card({
        id: "flame",
        title: "Flame graph",
        subtitle: `${direction.meaning} Click a box to zoom, or use the arrow keys, Enter and ` +
            "Escape. Libraries and wrappers are grey and in italics.",
        controls: layerSwitcher(report),
    },
    element("div.controls", null,
        switcher({key: "weight", label: "Width", options: WEIGHTS, chosen: weight.name}),
        switcher({
            key: "direction", label: "Direction", options: DIRECTIONS, chosen: direction.name,
            forgets: ["zoom"],
        }),
        element("button.button", {
            id: "reset-zoom", disabled: !stateOf("zoom") && "",
            click: () => goTo(stateLink({zoom: null})),
        }, "Reset zoom"),
        searchBox("search", "Search functions, files, lines", () => {
            update();
            drawCharts();
        })),
    foldingRemark(tree), update());
}
