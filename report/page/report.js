// The frame of the report page: shows the view that the URL's fragment names.
/* global pageData, element, fill, badge, masthead, formatCount, formatDuration, scopeNamed,
   modelledScopes, stateOf, viewLink, goTo, tooltip, hideTooltip, chartPatterns, drawCharts,
   overviewView, callsitesView, flameView, timelineCard, reuseCard, processesView,
   lightProcessView, endingBadge */

const hasManyProcesses = pageData.processes.length > 1;

const timeView = scope => [timelineCard(scope), reuseCard(scope)];

// Each has the figure for its tab, if any, given the report.
const VIEWS = [
    ["findings", "Findings", overviewView, report => report.finding_count],
    ["callsites", "Callsites", callsitesView, report => report.callsite_count],
    ["flame", "Flame graph", flameView],
    ["timeline", "Timeline", timeView],
    hasManyProcesses && ["processes", "Processes", processesView, () => pageData.processes.length],
].filter(Boolean).map(([name, title, show, count]) => ({name, title, show, count}));

function scopeSelector(chosen, view) {
    const scopes = [...modelledScopes(), !chosen.report && chosen].filter(Boolean);
    const nextView = view.name === "processes" ? "findings" : view.name;
    const change = event => goTo(viewLink(nextView, {scope: event.target.value}));
    const option = ({key, name}) =>
        element("option", {value: key, selected: key === chosen.key && ""}, name);
    return element("select", {id: "scope", "aria-label": "Process", change}, scopes.map(option));
}

function statusBadges({report, processes: [process]}) {
    const {ending, wall_ns: time} = report || process;
    return [
        endingBadge(ending),
        time > 0 && badge("plain", `${formatDuration(time)} while recorded`),
        !(report || pageData.reports[0]).complete && badge("bad", "INCOMPLETE"),
    ];
}

function viewTabs({report}, chosen) {
    const views = VIEWS.filter(view => report || view === VIEWS[0] || view.name === "processes");
    return element("nav", {"aria-label": "Views"}, views.map(view => element("a", {
        id: `view-${view.name}`,
        href: viewLink(view.name),
        "aria-current": view === chosen && "page",
    }, report || view !== VIEWS[0] ? view.title : "Totals",
    report && view.count && element("span.count", null, formatCount(view.count(report))))));
}

function contentsFooter() {
    const option = element("code", null, "--no-source");
    return element("footer", null,
        pageData.hides_source ? "This page contains file and function names, but no source lines. "
            : ["This page contains lines of source code; ", option, " leaves them out. "],
        pageData.command_lines ? "It contains the programs' arguments. "
            : "Programs' arguments are left out. ",
        "It makes no network request.");
}

let shownBefore = {};

// What the reader has just chosen is brought into sight; else the page stays where it was.
function restorePosition(shown, focusedId, scrolledTo) {
    const isSameView = shown.view === shownBefore.view && shown.scope === shownBefore.scope;
    window.scrollTo(0, isSameView ? scrolledTo : 0);
    const focused = document.getElementById(focusedId) ||
        (focusedId === "reset-zoom" || focusedId.startsWith("flame-")) &&
        document.querySelector(".box[tabindex='0']");
    if (focused) focused.focus({preventScroll: true});
    const chosen = document.querySelector("[data-chosen]");
    if (chosen && (!isSameView || shown.choice !== shownBefore.choice)) {
        const {top} = chosen.getBoundingClientRect();
        if (top < 0 || top > 0.6 * window.innerHeight) chosen.scrollIntoView();
    }
    shownBefore = shown;
}

function showPage() {
    const scope = scopeNamed(stateOf("scope"));
    const view = VIEWS.find(({name}) => name === stateOf("view")) || VIEWS[0];
    const show = scope.report || view.name === "processes" ? view.show : lightProcessView;
    const focusedId = document.activeElement.id, scrolledTo = window.scrollY;
    const title = scope.processes.length > 1 ? pageData.title : scope.processes[0].command;
    const header = masthead(title, statusBadges(scope),
        hasManyProcesses && scopeSelector(scope, view));
    header.append(viewTabs(scope, view));
    fill(document.body,
        header, element("main", null, show(scope)), contentsFooter(), tooltip, chartPatterns());
    drawCharts();
    const choice = ["callsite", "finding", "zoom"].map(stateOf).join();
    restorePosition({view, scope: scope.key, choice}, focusedId, scrolledTo);
    hideTooltip();
}

window.addEventListener("hashchange", showPage);
window.addEventListener("resize", drawCharts);
showPage();
