// The first view: totals, notices, findings, and what else the program reported.
/* global element, card, tile, table, noticeBox, sourceLine, formatCount, formatCounted,
   locationText, ALLOCATIONS, COPIED, viewLink, findingCards, callsiteLink,
   weightColumns */
/* exported overviewView */

function totalTiles(report) {
    const {figures} = report, allocations = ALLOCATIONS.of(report);
    return element("dl.tiles", null,
        tile("Allocations", formatCount(allocations),
            `from ${formatCounted(report.callsite_count, "callsite")}`),
        tile("Allocated", figures.allocated, allocations > 0 && figures.turnover),
        tile("Peak heap", figures.peak, figures.peak_scope, figures.peak_parts),
        tile("Copied", COPIED.format(COPIED.of(report)),
            figures.reallocs ? `reallocs ${figures.reallocs}` : "no reallocs", figures.regrown),
        tile("Unfreed", figures.unfreed, figures.unfreed_in, `frees ${figures.frees}`));
}

const verdictWithoutFindings = ({without_findings: title}) => title && card({
    title,
    subtitle: "heapshape looks for arrays of pointers to small objects, linked nodes, " +
        "temporaries, and arrays that grow in small steps.",
});

function heaviestCallsites(report) {
    const name = callsite => [
        callsiteLink(report, callsite, locationText(callsite)), sourceLine(callsite),
    ];
    return report.callsites.length > 0 && card({
        id: "heaviest",
        title: "Heaviest callsites",
        controls: element("a", {href: viewLink("callsites")}, "All callsites →"),
    }, table([{title: "Callsite", cell: name}, ...weightColumns()], report.callsites.slice(0, 5)));
}

function poolsCard(report) {
    const {pools} = report;
    const name = pool =>
        element("a", {href: viewLink("callsites", {layer: pools.indexOf(pool) + 1})}, pool.name);
    return pools.length > 0 && card({
        id: "pools",
        title: "Pools",
        subtitle: "Blocks from the program's own allocators, apart from the heap's totals.",
    }, table([{title: "Pool", cell: name}, ...weightColumns()], pools));
}

function regionsCard({regions}) {
    return regions.length > 0 && card({
        id: "regions",
        title: "Regions",
        subtitle: "Stretches that the program named, summed over each time it entered them.",
    }, table([
        {title: "Region", cell: region => region.name},
        {title: "Entered", isNumber: true, cell: region => formatCount(region.entries)},
        {title: "In all", isNumber: true, cell: region => region.text},
    ], regions));
}

function overviewView({report}) {
    return [
        totalTiles(report),
        report.notices.map(noticeBox),
        findingCards(report),
        verdictWithoutFindings(report),
        regionsCard(report),
        poolsCard(report),
        heaviestCallsites(report),
    ];
}
