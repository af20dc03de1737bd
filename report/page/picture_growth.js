// A growing array: the staircase of its capacities, and what it copied on the way up.
/* global element, svgElement, formatCount, formatCounted, formatBytes, formatSize, plot, logAxis,
   linearAxis, COUNT_UNIT, BYTES_UNIT, linePath, marker, markerKey, lineKey, legend, chartLabel,
   tipAttributes */
/* exported growthPictures */

const GROWTH_HEIGHT = 250;

// The costliest comes last, and is drawn on top.
const MOVES = [
    {field: "in_place", title: "in place", shape: "circle", colour: "green"},
    {field: "remapped", title: "remapped", shape: "diamond", colour: "purple"},
    {field: "copied", title: "copied", shape: "triangle", colour: "orange"},
];

function runningSums(stairs, amount) {
    let sum = 0;
    return stairs.map(stair => (sum += amount(stair)));
}

// Where arrays end at different sizes, a mean would squeeze the rare large steps into nothing.
function stepPositions({staircase, arrays, factor}) {
    if (factor && staircase.some(stair => stair.steps !== arrays))
        return {title: "Distinct steps, by size", positions: runningSums(staircase, () => 1)};
    return {
        title: arrays > 1 ? "Steps per array" : "Steps",
        positions: runningSums(staircase, stair => stair.steps / arrays),
    };
}

function describeStair(stair) {
    const sizes = `${formatSize(stair.old_size)} → ${formatSize(stair.new_size)}`;
    return [
        stair.steps > 1 ? `${formatCounted(stair.steps, "step")}, on average ${sizes}` : sizes,
        ...MOVES.map(move =>
            stair[move.field] > 0 && `${formatCount(stair[move.field])} ${move.title}`),
        stair.copied_bytes > 0 && `${formatBytes(stair.copied_bytes)} of copying`,
    ];
}

function staircasePlot(growth) {
    const stairs = growth.staircase, {title, positions} = stepPositions(growth);
    const last = positions[positions.length - 1];
    const radii =
        MOVES.map(move => (stairs.filter(stair => stair[move.field]).length > 30 ? 2.4 : 4));
    const xAxis = last > 100
        ? logAxis(title, COUNT_UNIT, 1, last) : linearAxis(title, COUNT_UNIT, last + 0.5);
    const yAxis = logAxis("Capacity", BYTES_UNIT, stairs[0].old_size, growth.final_sizes.max);
    return plot({label: "Capacity after each step", height: GROWTH_HEIGHT, xAxis, yAxis}, at => {
        const points = stairs.map((stair, index) => [at.x(positions[index]), at.y(stair.new_size)]);
        const treads = `M${at.left},${at.y(stairs[0].old_size)}` +
            points.map(([x, y]) => `H${x.toFixed(1)}V${y.toFixed(1)}`).join("");
        return [
            svgElement("path.area.grey", {d: `${treads}V${at.bottom}H${at.left}z`}),
            svgElement("path.line.thin.grey", {d: treads}),
            MOVES.map((move, order) => stairs.map((stair, index) => stair[move.field] > 0 &&
                marker(move, ...points[index], radii[order],
                    tipAttributes(() => describeStair(stair))))),
        ];
    });
}

// The stairs' sizes are means, so their sum is scaled to end at the exact final size.
function sizesReached({staircase, final_bytes: finalBytes}) {
    const added = runningSums(staircase, stair => stair.steps * (stair.new_size - stair.old_size));
    const total = added[added.length - 1], start = Math.max(finalBytes - total, 0);
    return added.map(sum => start + sum * (finalBytes - start) / total);
}

const couldCopyMore = growth => growth.always_copied_bytes > growth.copied_bytes;

function copyingPlot(growth) {
    const sizes = sizesReached(growth), end = growth.final_bytes;
    const xAxis =
        logAxis(growth.arrays > 1 ? "Size of all arrays" : "Size", BYTES_UNIT, sizes[0], end);
    const least = Math.min(sizes[0], growth.copied_bytes || end);
    const most = 2 * Math.max(growth.always_copied_bytes, end);
    const yAxis = logAxis("Copied so far", BYTES_UNIT, least, most);
    return plot({label: "Total copying against size", height: GROWTH_HEIGHT, xAxis, yAxis}, at => {
        const curve = (classes, amount) => svgElement(`path.line.${classes}`, {
            d: linePath(runningSums(growth.staircase, amount)
                .map((sum, index) => sum && [at.x(sizes[index]), at.y(sum)]).filter(Boolean)),
        });
        const total = (bytes, classes) => {
            const fitsBelow = bytes < end && at.y(bytes) + 20 < at.bottom;
            const y = at.y(bytes) + (fitsBelow ? 17 : -6);
            return chartLabel(at.x(end) - 5, y, formatBytes(bytes), `end.halo.${classes}`);
        };
        const isApart = at.y(growth.copied_bytes) - at.y(growth.always_copied_bytes) > 14;
        return [
            svgElement("path.line.dashed.green",
                {d: linePath([sizes[0], end].map(size => [at.x(size), at.y(size)]))}),
            couldCopyMore(growth) && curve("dotted.grey", stair => stair.old_bytes),
            curve("orange", stair => stair.copied_bytes),
            marker({shape: "circle", colour: "orange"}, at.x(end), at.y(growth.copied_bytes), 4),
            isApart && total(growth.always_copied_bytes, "plain"),
            total(growth.copied_bytes, "strong"),
        ];
    });
}

function growthPictures({growth}) {
    if (!growth.staircase.length) return null;
    return element("div.side-by-side", null,
        element("figure", null,
            element("h3", null, "How it grew",
                growth.via === "copy" && element("span.dim", null, " (inferred)")),
            staircasePlot(growth),
            legend(MOVES.filter(move => growth[move.field])
                .map(move => markerKey(move, `${formatCount(growth[move.field])} ${move.title}`)))),
        element("figure", null,
            element("h3", null, "What it copied"),
            copyingPlot(growth),
            legend(
                lineKey("orange", growth.via === "copy" ? "this run (inferred)" : "this run"),
                lineKey("dashed.green", "ideal, if it must move: each byte once"),
                couldCopyMore(growth) && lineKey("dotted.grey", "if every step copied"))));
}
