// A finding: the model's words on one side, pictures of its data on the other.
/* global element, badge, sourceLine, capitalised, layersOf, stateOf, viewLink,
   rememberQuietly, drawCharts, FINDING_KINDS, shortenedList, formatCount, formatCounted */
/* exported findingCards, findingLink, callsiteLink */

function findCallsite(report, {id}) {
    for (const [layer, {callsites}] of layersOf(report).entries()) {
        const callsite = callsites.find(candidate => candidate.id === id);
        if (callsite) return {layer, callsite};
    }
    return {};
}

// Plain text if the callsite was left out of the page.
function callsiteLink(report, location, text) {
    const {layer, callsite} = findCallsite(report, location);
    if (!callsite) return text;
    const href = viewLink("callsites", {layer: layer || null, callsite: callsite.id});
    return element("a", {href, title: location.file}, text);
}

const findingLabel = ({severity, kind}) => `${severity}: ${kind}`;

const findingLink = (report, finding) => element(`a.badge.${finding.severity}`,
    {href: viewLink("findings", {finding: report.findings.indexOf(finding)})},
    findingLabel(finding));

function evidenceList(report, finding) {
    return element("dl.evidence", null, finding.evidence.map(({label, text, callsite}) => [
        label && element("dt", null, capitalised(label)),
        element(label ? "dd" : "dd.continued", null,
            callsite ? [callsiteLink(report, callsite, text), sourceLine(callsite)] : text),
    ]));
}

function fixBox({advice, gain}) {
    return advice && element("div.fix", null,
        element("p.advice", null, element("span.label", null, "Fix"), capitalised(advice)),
        gain && element("p.gain", null, capitalised(gain)));
}

const findingPictures = (report, finding) =>
    FINDING_KINDS[finding.kind].pictures(finding, findCallsite(report, finding.callsite).callsite);

function findingSummary(finding, index) {
    const remember = event =>
        rememberQuietly({finding: event.currentTarget.parentNode.open ? null : index});
    return element("summary", {click: remember},
        element("div.headline", null,
            element("h2", null, capitalised(finding.headline)),
            element("p.when-closed", null,
                element("span", null, finding.evidence.find(row => row.callsite).text),
                finding.gain && element("span.good", null, finding.gain))),
        finding.pool && badge("plain", `pool ${finding.pool}`),
        badge(finding.severity, findingLabel(finding)));
}

// The first three warnings are open at first, or else the first note.
function findingCard(report, finding, index) {
    const isChosen = stateOf("finding") === String(index);
    const isOpen = isChosen || index < (finding.severity === "warning" ? 3 : 1);
    return element("details.card.finding",
        {open: isOpen && "", "data-chosen": isChosen && "", toggle: drawCharts},
        findingSummary(finding, index),
        element("div.finding-body", null,
            fixBox(finding),
            evidenceList(report, finding),
            element("div.pictures", null, findingPictures(report, finding))));
}

function findingCards(report) {
    const FIRST_FINDINGS = 12;
    const {shown, more} =
        shortenedList(report.findings, Number(stateOf("finding")) || 0, FIRST_FINDINGS);
    const missing = report.finding_count - report.findings.length;
    return [
        shown.map((finding, index) => findingCard(report, finding, index)),
        report.finding_count > shown.length && element("div.controls", null, more,
            element("span.dim", {role: "status"},
                `Showing ${shown.length} of ${formatCounted(report.finding_count, "finding")}. `,
                missing > 0 && [`The last ${formatCount(missing)} are only in `,
                    element("code", null, "--format json"), "."])),
    ];
}
