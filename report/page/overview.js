// The first view: totals, notices, findings, and what else the program reported.
/* global element, card, tile, table, noticeBox, sourceLine, formatCount, formatCounted,
   formatBytes, formatPercent, formatDuration, locationText, COPIED, layersOf, viewLink,
   findingCards, callsiteLink, weightColumns */
/* exported overviewView */

function peakTile({totals, summary}, processes) {
    const about = summary.peak_is_approximate ? "≈ " : "";
    const overhead = summary.peak_overhead_bytes > 0 &&
        `+ about ${formatBytes(summary.peak_overhead_bytes)} overhead`;
    return tile(processes.length > 1 ? `Peak heap (pid ${summary.peak_pid})` : "Peak heap",
        about + formatBytes(totals.peak_bytes), overhead);
}

function copyingRemark({regrown_bytes: regrown, reallocs, reallocs_copied: copied}) {
    if (regrown) return `${formatBytes(regrown)} of it inferred, not by realloc`;
    if (!reallocs) return "no reallocs";
    return `in ${formatCount(copied)} of ${formatCounted(reallocs, "realloc")}`;
}

function totalTiles({report, processes}) {
    const {totals, summary} = report, peaks = processes.length > 1 ? "peaks" : "peak";
    const turnover = summary.turnover < 100 ? Number(summary.turnover).toFixed(1)
        : formatCount(summary.turnover);
    return element("dl.tiles", null,
        tile("Allocations", formatCount(totals.allocations),
            `from ${formatCounted(report.callsite_count, "callsite")}`),
        tile("Allocated", formatBytes(totals.bytes),
            summary.turnover && `${turnover} times the ${peaks}`),
        peakTile(report, processes),
        tile("Copied", formatBytes(COPIED.of(report)), copyingRemark(totals)),
        tile("Unfreed", formatBytes(totals.unfreed_bytes),
            `in ${formatCounted(totals.unfreed_blocks, "block")}`));
}

function verdictWithoutFindings(report) {
    const isEmpty = layersOf(report).every(layer => !layer.callsite_count);
    if (report.findings.length || isEmpty) return null;
    const seen = report.complete && !report.partial_view ? "" : " in what could be seen";
    return card({
        title: `No costly pattern was found${seen}`,
        subtitle: "heapshape looks for arrays of pointers to small objects, linked nodes, " +
            "temporaries, and arrays that grow in small steps.",
    });
}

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
    const pools = layersOf(report).slice(1);
    const name = pool =>
        element("a", {href: viewLink("callsites", {layer: pools.indexOf(pool) + 1})}, pool.name);
    return pools.length > 0 && card({
        id: "pools",
        title: "Pools",
        subtitle: "Blocks from the program's own allocators, apart from the heap's totals.",
    }, table([{title: "Pool", cell: name}, ...weightColumns()], pools));
}

function regionsCard({regions}) {
    const column = (title, field, format) =>
        ({title, isNumber: true, cell: region => format(region[field])});
    return regions.length > 0 && card({
        id: "regions",
        title: "Regions",
        subtitle: "Stretches that the program named, summed over each time it entered them.",
    }, table([
        {title: "Region", cell: region => region.name},
        column("Entered", "entries", formatCount),
        column("Time", "wall_ns", formatDuration),
        column("Allocations", "allocations", formatCount),
        column("Bytes", "bytes", formatBytes),
        column("Copied", "copied_bytes", formatBytes),
    ], regions));
}

function overviewView(scope) {
    const {report} = scope;
    return [
        totalTiles(scope),
        report.notices.map(noticeBox),
        findingCards(report),
        verdictWithoutFindings(report),
        regionsCard(report),
        poolsCard(report),
        heaviestCallsites(report),
    ];
}
