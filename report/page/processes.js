// The processes view, and what is shown of a process that has no report of its own.
/* global pageData, element, svgElement, fill, card, tile, badge, table, formatCount, formatCounted,
   formatDuration, WEIGHTS, PEAK, weightNamed, processScope, programScope, stateOf, viewLink,
   searchBox, matcher, shortenedList, weightColumns, liveOutline, timelineCard, reuseCard,
   endingBadge */
/* exported processesView, lightProcessView */

const scopeLink = (scope, text) =>
    element("a", {href: viewLink("findings", {scope: scope.key})}, text);

function programsCard(weight) {
    const MOST_PROGRAMS = 12;
    const programs = [...pageData.programs].sort((a, b) => weight.of(b) - weight.of(a));
    const name = program => {
        const scope = program.process_count > 1 ? programScope(pageData.programs.indexOf(program))
            : processScope(pageData.processes.findIndex(one => one.program === program.program));
        return scope ? scopeLink(scope, program.program) : program.program;
    };
    return programs.length < pageData.processes.length && card({
        id: "programs",
        title: "Programs",
        subtitle: [
            "Processes of one name add up, except for the peak, which is the highest. ",
            programs.length > MOST_PROGRAMS &&
                `These are the heaviest ${MOST_PROGRAMS} of ${formatCount(programs.length)}.`,
        ],
    }, table([
        {title: "Program", cell: name},
        {title: "Processes", isNumber: true, cell: program => formatCount(program.process_count)},
        ...weightColumns(),
    ], programs.slice(0, MOST_PROGRAMS)));
}

// Across is the whole run; up is this process's own peak.
function lifeSketch(process) {
    const WIDTH = 180, HEIGHT = 20, run = pageData.reports[0].wall_ns || 1;
    const x = time => (WIDTH - 2) * (process.start_ns + time) / run;
    const y = live => HEIGHT - 2 - (HEIGHT - 3) * Math.min(live / (PEAK.of(process) || 1), 1);
    const [start, length] = [process.start_ns, process.wall_ns].map(formatDuration);
    const outline = `${liveOutline(process.timeline, x, y)}V${HEIGHT - 2}z`;
    return svgElement("svg.life", {width: WIDTH, height: HEIGHT, role: "img"},
        svgElement("title", null, `from ${start}, for ${length}`),
        svgElement("path.axis", {d: `M0,${HEIGHT - 1.5}H${WIDTH}`}),
        svgElement("path.area.blue", {d: outline}),
        svgElement("path.line.thin.blue", {d: outline}));
}

function processListing(weight) {
    const matches = matcher("filter");
    const found = pageData.processes.map((process, index) => ({...process, index}))
        .filter(process => matches([process.command, String(process.pid)]))
        .sort((a, b) => weight.of(b) - weight.of(a));
    const {shown, more} = shortenedList(found);
    const name = process => [
        scopeLink(processScope(process.index), process.command),
        process.forked && badge("plain", "forked"),
        endingBadge(process.ending),
        process.report !== null && badge("note", "full report"),
    ];
    return [
        table([
            {title: "Process", cell: name},
            {title: "PID", isNumber: true, cell: process => process.pid},
            {title: "Heap", cell: lifeSketch},
            ...weightColumns(weight),
        ], shown),
        element("div.controls.below", null, more, element("span.dim", {role: "status"},
            `Showing ${formatCount(shown.length)} of ${formatCounted(found.length, "process")}`)),
    ];
}

function processesView() {
    const weight = weightNamed(stateOf("sort")) || weightNamed(pageData.sort);
    const listing = element("div"), update = () => fill(listing, processListing(weight));
    return [
        programsCard(weight),
        card({
            id: "processes",
            title: "Processes",
            subtitle: [
                "Each sketch spans the whole run, and is as high as that process's peak. ",
                pageData.processes.some(process => process.report === null) &&
                    "The heaviest have a full report here; the rest have totals and a timeline.",
            ],
            controls: searchBox("filter", "Filter by name or PID", update),
        }, update()),
    ];
}

function lightProcessView(scope) {
    const [process] = scope.processes;
    return [
        element("dl.tiles", null, WEIGHTS.map(weight => (weight === PEAK
            ? tile("Peak requested", process.peak, "Without allocator overhead")
            : tile(weight.title, weight.format(weight.of(process)), weight.meaning)))),
        element("p.notice", null,
            "This page has findings, callsites and stacks only for the heaviest processes. " +
            "For this one, run ",
            element("code", null, `heapshape report --process ${process.pid}`), "."),
        timelineCard(scope),
        reuseCard(scope),
    ];
}
