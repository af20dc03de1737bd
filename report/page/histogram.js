// A callsite's sizes and lifetimes. Bars stand for ranges that double or quadruple.
/* global element, formatCount, formatSize, formatPercent */
/* exported sizeHistogram, lifetimeHistogram */

function histogram(title, caption, bars) {
    const total = bars.reduce((sum, bar) => sum + bar.blocks, 0);
    const row = ({label, blocks}) => element("tr", null,
        element("th", {scope: "row"}, label),
        element("td.track", null,
            blocks > 0 && element("div.bar", {style: `width:${100 * blocks / total}%`})),
        element("td.number", null, formatCount(blocks)),
        element("td.number.dim", null, formatPercent(blocks / total)));
    return element("figure.histogram", null,
        element("h3", null, title),
        element("table", null, element("tbody", null, bars.map(row))),
        element("figcaption", null, caption));
}

// Empty ranges between the first and the last are shown, so that the scale is even.
function withoutGaps(bars, field, factor) {
    const filled = [];
    for (const bar of bars) {
        const previous = filled.length ? filled[filled.length - 1][field] : Infinity;
        for (let bound = previous * factor; bound < bar[field]; bound *= factor)
            filled.push({[field]: bound, blocks: 0});
        filled.push(bar);
    }
    return filled;
}

function sizeBarRange({up_to: most}) {
    if (most > 1024) return `${formatSize(most / 2)}–${formatSize(most)}`;
    return most === 2 ? "2 B" : `${most === 1 ? 0 : most / 2 + 1}–${formatCount(most)} B`;
}

function sizeHistogram(callsite) {
    if (callsite.min_size === callsite.max_size) {
        return histogram("Block sizes", "Blocks, all of one size.",
            [{label: formatSize(callsite.max_size), blocks: callsite.allocations}]);
    }
    const bars = withoutGaps(callsite.sizes, "up_to", 2)
        .map(bar => ({label: sizeBarRange(bar), blocks: bar.blocks}));
    const range = `${formatSize(callsite.min_size || 0)} to ${formatSize(callsite.max_size)}`;
    return histogram("Block sizes", `Blocks of ${range}, estimated from samples.`, bars);
}

const lifetimeRange = ({below}) =>
    (below === 1 ? "at once" : `${formatCount(below / 4)}–${formatCount(below - 1)}`);

function lifetimeHistogram(callsite) {
    const timed = withoutGaps(callsite.lifetimes.filter(bar => bar.below), "below", 4)
        .map(bar => ({label: lifetimeRange(bar), blocks: bar.blocks}));
    const untimed = callsite.lifetimes.filter(bar => !bar.below).map(bar =>
        ({label: bar.other_thread ? "other thread" : "longer", blocks: bar.blocks}));
    const unsampled = callsite.lifetimes.length ? 0 : callsite.frees;
    const exact = [
        {label: "freed, not sampled", blocks: unsampled},
        {label: "unfreed", blocks: callsite.unfreed_blocks},
    ].filter(bar => bar.blocks);
    return histogram("Lifetimes",
        "Blocks, by how many more allocations their thread made before it freed them. " +
        "Estimated from samples.", [...timed, ...untimed, ...exact]);
}
