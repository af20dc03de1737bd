// The page of `heapshape diff`.
/* global pageData, element, card, tile, badge, noticeBox, sourceLine, table, masthead, formatCount,
   formatCounted, formatBytes, formatPercent, formatSigned, capitalised */

const FATE_TONES = {fixed: "good", new: "bad", remaining: "plain"};

const formatOf = figure => figure.is_bytes ? formatBytes : formatCount;

function signed(change, format) {
    if (!change) return element("span.dim", null, "0");
    return element(change < 0 ? "span.good" : "span.bad", null, formatSigned(change, format));
}

function relativeChange(figure) {
    if (!figure.old || figure.new === figure.old) return "";
    const share = Math.abs(figure.new - figure.old) / figure.old;
    return `${formatPercent(share)} ${figure.new < figure.old ? "less" : "more"}`;
}

const figureLabel = figure =>
    capitalised(figure.label) + (figure.is_estimate ? " (estimated)" : "");

function figureTile(figure) {
    const format = formatOf(figure);
    return tile(figureLabel(figure), signed(figure.new - figure.old, format),
        `${format(figure.old)} → ${format(figure.new)}`);
}

function findingEntry(fate, {latest: finding, old, place, advice, gain}) {
    const hasChanged =
        old && (old.headline !== finding.headline || old.severity !== finding.severity);
    return element("article.change-finding", null,
        element("div.controls", null, badge(FATE_TONES[fate], fate),
            badge(finding.severity, `${finding.severity}: ${finding.kind}`),
            element("h3", null, finding.headline)),
        element("p.mono", null, fate === "fixed" && "was at ", place.text),
        sourceLine(place),
        hasChanged &&
            element("p.dim", null, `Before: ${old.severity}[${old.kind}]: ${old.headline}`),
        fate !== "fixed" && advice && element("p", null, `${capitalised(advice)}; ${gain}.`));
}

function findingsCard(findings) {
    const entries = Object.keys(FATE_TONES).flatMap(
        fate => findings[fate].map(finding => findingEntry(fate, finding)));
    const subtitle = !entries.length && "Neither profile has any.";
    return card({title: "Findings", subtitle}, entries);
}

function figureBars(figure) {
    const bar = side => {
        const node = element(`div.${side}`);
        node.style.width = `${100 * figure[side] / Math.max(figure.old, figure.new)}%`;
        return node;
    };
    return element("div.change-bars", {"aria-hidden": "true"}, bar("old"), bar("new"));
}

function totalsCard(name, figures) {
    const side = which => figure => formatOf(figure)(figure[which]);
    return card({title: `Totals of ${name}`}, table([
        {title: "", cell: figureLabel},
        {title: "Old (grey) and new (blue)", cell: figureBars},
        {title: "Old", cell: side("old"), isNumber: true},
        {title: "New", cell: side("new"), isNumber: true},
        {title: "Change", cell: row => signed(row.new - row.old, formatOf(row)), isNumber: true},
        {title: "", cell: relativeChange, isNumber: true},
    ], figures));
}

function callsitePlace({place, status}) {
    return element("div.change-place", null,
        element("span.mono", null, place.text, " "),
        status && badge("plain", status), sourceLine(place));
}

function callsitesCard(name, layer) {
    const {callsites: shown, changed_count: changed} = layer;
    const subtitle =
        `${formatCount(changed)} of ${formatCounted(layer.callsite_count, "callsite")} changed.` +
        (shown.length < changed ? ` These are the ${shown.length} largest changes.` : "");
    const columns = ["Allocations", "Bytes", "Copied", "Peak", "Unfreed"].map((title, index) => ({
        title,
        cell: ({weights}) => signed(weights[index], index ? formatBytes : formatCount),
        isNumber: true,
    }));
    return card({title: `Callsites of ${name}`, subtitle},
        shown.length > 0 && table([{title: "Callsite", cell: callsitePlace}, ...columns], shown));
}

function layerCards(layer, index) {
    const name = index ? `pool ${layer.name}` : "the heap";
    return [totalsCard(name, layer.figures), callsitesCard(name, layer)];
}

const fateBadges = Object.entries(FATE_TONES).map(([fate, tone]) => {
    const count = pageData.findings[fate].length;
    return badge(count ? tone : "plain", `${count} ${fate}`);
});

const header =
    masthead(pageData.title, fateBadges, !pageData.complete && badge("bad", "INCOMPLETE"));

document.body.append(header, element("main", null,
    pageData.notices.map(noticeBox),
    element("dl.tiles", null,
        pageData.layers[0].figures.filter(figure => figure.is_headline)
            .map(figureTile)),
    findingsCard(pageData.findings),
    pageData.layers.map(layerCards)));
