// The callsites view: the map, and a table that sorts, filters and opens.
/* global pageData, element, fill, card, sourceLine, formatCount, formatCounted, formatBytes,
   locationText, WEIGHTS, ALLOCATIONS, weightNamed, meanSize, findingsAt, stateOf, stateLink, goTo,
   searchBox, matcher, chosenLayer, shortenedList, weightCell, sortingHeader, findingLink,
   callsiteMap, callsiteDetail, emptyLayerCard, heaviestFirst */
/* exported callsitesView */

const NAME_ORDER = {name: "name", title: "Callsite"};
const SIZE_ORDER = {name: "size", title: "Mean size", of: meanSize};
const CALLSITE_ORDERS = [NAME_ORDER, SIZE_ORDER, ...WEIGHTS];
const nameCollator = new Intl.Collator("en", {numeric: true});

function chosenOrder() {
    const order = CALLSITE_ORDERS.find(({name}) => name === stateOf("sort")) ||
        weightNamed(pageData.sort);
    const isReversed = Boolean(stateOf("reverse"));
    const compare = order === NAME_ORDER
        ? (a, b) => nameCollator.compare(locationText(a), locationText(b))
        : heaviestFirst(order);
    return {
        order, isReversed,
        weight: weightNamed(order.name) || ALLOCATIONS,
        compare: isReversed ? (a, b) => compare(b, a) : compare,
    };
}

function callsiteHeaders({order, isReversed}) {
    return element("tr", null, CALLSITE_ORDERS.map(column => {
        const isChosen = column === order, isRising = isReversed !== (column === NAME_ORDER);
        return element(column === NAME_ORDER ? "th" : "th.number",
            {"aria-sort": isChosen && (isRising ? "ascending" : "descending")},
            sortingHeader(column, isChosen, isRising ? "↑" : "↓",
                {reverse: isChosen && !isReversed ? 1 : null, callsite: null}));
    }));
}

const isOpenCallsite = callsite => stateOf("callsite") === String(callsite.id);

function callsiteRows(report, layer, callsite, {weight}) {
    const isOpen = isOpenCallsite(callsite);
    const share = weight.of(callsite) / (weight.of(layer) || 1);
    const row = element("tr.callsite", {"data-chosen": isOpen && ""},
        element("td", null,
            element("button.opener", {
                id: `callsite-${callsite.id}`,
                "aria-expanded": String(isOpen),
                click: () => goTo(stateLink({callsite: isOpen ? null : callsite.id})),
            }, locationText(callsite)),
            findingsAt(report, callsite).map(finding => findingLink(report, finding)),
            sourceLine(callsite)),
        element("td.number", null, formatBytes(meanSize(callsite))),
        WEIGHTS.map(column => element("td.number", null, weightCell(column, callsite),
            column === weight &&
                element("div.share", null, element("div.bar", {style: `width:${100 * share}%`})))));
    return [row, isOpen && element("tr.opened", null,
        element("td", {colspan: CALLSITE_ORDERS.length},
            callsiteDetail(report, callsite, weight)))];
}

// Callsites are kept for any of their weights, so one that is left out can outweigh a listed one.
function leftOutRow(layer, {weight: sortedBy}) {
    const count = layer.callsite_count - layer.callsites.length;
    const most = sortedBy.of({weights: layer.most_left_out});
    return count > 0 && element("tfoot", null, element("tr.dim", null,
        element("td", {colspan: 2}, `${formatCounted(count, "more callsite")}, not listed`,
            most > 0 && `; the heaviest has ${sortedBy.phrase(most)}`),
        WEIGHTS.map(weight =>
            element("td.number", null, weightCell(weight, {weights: layer.left_out})))));
}

function callsiteListing(report, layer) {
    const sorting = chosenOrder(), matches = matcher("filter");
    const found = layer.callsites.filter(callsite => matches([
        locationText(callsite), callsite.file, callsite.source, callsite.via,
        ...findingsAt(report, callsite).map(finding => finding.kind),
    ])).sort(sorting.compare);
    const {shown, more} = shortenedList(found, found.findIndex(isOpenCallsite));
    return [
        element("div.scroller", null, element("table", null,
            element("thead", null, callsiteHeaders(sorting)),
            element("tbody", null, shown.map(site => callsiteRows(report, layer, site, sorting))),
            leftOutRow(layer, sorting))),
        element("div.controls.below", null, more, element("span.dim", {role: "status"},
            `Showing ${formatCount(shown.length)} of ${formatCounted(found.length, "callsite")}`,
            stateOf("filter") && " that match")),
    ];
}

function callsitesView({report}) {
    const layer = chosenLayer(report), listing = element("div");
    if (!layer.callsites.length) return emptyLayerCard(report);
    const update = () => fill(listing, callsiteListing(report, layer));
    return [
        callsiteMap(report, layer),
        card({
            id: "callsites",
            title: "Callsites",
            subtitle: "The lines that you would edit: libraries and wrappers are skipped.",
            controls: searchBox("filter", "Filter by name, file or source", update),
        }, update()),
    ];
}
