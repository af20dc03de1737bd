// Every callsite as a point, block size against count, where the patterns stand apart.
/* global svgElement, card, formatBytes, formatCounted, locationText, locationPlace, ALLOCATIONS,
   BYTES, meanSize, findingsAt, stateOf, stateLink, layerSwitcher, tipAttributes, plot, logAxis,
   COUNT_UNIT, BYTES_UNIT, linePath, marker, markerKey, lineKey, legend, chartLabel,
   FINDING_KINDS */
/* exported callsiteMap */

const PLAIN_LOOK = {shape: "circle", colour: "grey"};

function equalBytesLines(xAxis, yAxis, at) {
    return [1e3, 1e6, 1e9, 1e12].map(bytes => {
        const from = Math.max(xAxis.low, bytes / yAxis.high);
        const to = Math.min(xAxis.high, bytes / yAxis.low);
        return from < to && [
            svgElement("path.line.thin.dashed.faint",
                {d: linePath([from, to].map(size => [at.x(size), at.y(bytes / size)]))}),
            chartLabel(at.x(to) - 2, at.y(bytes / to) - 14, BYTES_UNIT(bytes), "end.halo"),
        ];
    });
}

function mapPoint({callsite, finding, x, y}) {
    const isChosen = stateOf("callsite") === String(callsite.id);
    const describe = () => [
        locationText(callsite),
        `${formatCounted(callsite.allocations, "block")} of ${formatBytes(meanSize(callsite))} ` +
            `on average, ${formatBytes(BYTES.of(callsite))} in all`,
        finding && `${finding.severity}: ${finding.headline}`,
    ];
    // The table is the way to all other callsites by keyboard.
    return svgElement("a.point", {
        href: stateLink({callsite: callsite.id, filter: null}),
        tabindex: finding ? 0 : -1,
        "aria-label": locationText(callsite),
        ...tipAttributes(describe),
    },
    isChosen && svgElement("circle.ring", {cx: x, cy: y, r: 12}),
    finding ? marker(FINDING_KINDS[finding.kind].look, x, y, 6.5) : marker(PLAIN_LOOK, x, y, 4));
}

// One path, since there may be very many.
function unlistedPoints({unlisted}, at) {
    const dots = unlisted.map(([allocations, bytes]) =>
        `${linePath([[at.x(bytes / allocations), at.y(allocations)]])}h0`);
    return svgElement("path.dots.grey", {d: [...new Set(dots)].join("")});
}

// Earlier points get their names first. A name that would cover another, or a finding, is left out.
function mapLabels(points, at) {
    const MOST_LABELS = 8, LETTER_WIDTH = 6.4, LONGEST = 32;
    const taken = points.filter(point => point.finding)
        .map(({x, y}) => ({left: x - 6, right: x + 6, y}));
    return points.slice(0, MOST_LABELS).map(({callsite, x, y}) => {
        const name = (!callsite.file && callsite.function) || locationPlace(callsite) || "";
        const text = name.length > LONGEST ? `${name.slice(0, LONGEST)}…` : name;
        const width = text.length * LETTER_WIDTH;
        const left = [x + 15, x - 15 - width].find(start =>
            start > at.left && start + width < at.right + 20 && !taken.some(box =>
                Math.abs(box.y - y) < 13 && box.left < start + width && start < box.right));
        if (!left) return null;
        taken.push({left, right: left + width, y});
        return left > x ? chartLabel(left, y + 4, text, "strong.halo")
            : chartLabel(left + width, y + 4, text, "strong.halo.end");
    });
}

function callsiteMap(report, layer) {
    const marked = layer.callsites
        .map(callsite => ({callsite, finding: findingsAt(report, callsite)[0]}))
        .sort((a, b) => Boolean(b.finding) - Boolean(a.finding));
    const all = [...layer.callsites, ...layer.unlisted.map(weights => ({weights}))];
    const highest = amount => 1.2 * all.reduce((most, site) => Math.max(most, amount(site)), 1);
    const xAxis = logAxis("Mean block size", BYTES_UNIT, 1, highest(meanSize));
    const yAxis = logAxis(ALLOCATIONS.title, COUNT_UNIT, 1, highest(ALLOCATIONS.of));
    const chart = plot({label: "Map of callsites", height: 360, xAxis, yAxis}, at => {
        const points = marked.map(point =>
            ({...point, x: at.x(meanSize(point.callsite)), y: at.y(point.callsite.allocations)}));
        return [
            equalBytesLines(xAxis, yAxis, at),
            unlistedPoints(layer, at),
            points.map(mapPoint).reverse(),
            mapLabels(points, at),
        ];
    });
    const kinds = new Set(marked.map(({finding}) => finding && finding.kind));
    return card({
        id: "map",
        title: "Map of callsites",
        subtitle: "Many small blocks lie at the top left, few large ones at the bottom right. " +
            "Click a point to open its callsite." +
            (layer.unlisted.length ? " The smallest dots are not listed." : ""),
        controls: layerSwitcher(report),
    }, chart, legend(
        Object.entries(FINDING_KINDS)
            .map(([kind, {look}]) => kinds.has(kind) && markerKey(look, kind)),
        kinds.has(undefined) && markerKey(PLAIN_LOOK, "no finding"),
        lineKey("thin.dashed.faint", "equal bytes in all")));
}
