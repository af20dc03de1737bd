// Reads the data that render/html*.c wrote. A callsite's counters are absent where they are 0.
/* global pageData, formatCount, formatBytes, formatCounted */
/* exported WEIGHTS, ALLOCATIONS, BYTES, COPIED, PEAK, weightNamed, frameAt, layersOf, scopeNamed,
   modelledScopes, processName, processScope, programScope, meanSize, heaviestFirst, findingsAt,
   peakLabel */

// In the order of every `weights` list.
const WEIGHTS = [
    ["allocations", "Allocations", "allocations", "Calls that returned a block"],
    ["bytes", "Bytes", "allocated", "Sizes requested by those calls"],
    ["copied", "Copied", "copied", "Copied by realloc, or by allocate, copy, free (inferred)"],
    ["peak", "Peak", "at the peak", "Live when the heap was at its highest"],
    ["unfreed", "Unfreed", "unfreed", "Live when the recording ended"],
].map(([name, title, suffix, meaning], index) => ({
    name, title, meaning, index,
    of: item => item.weights[index] || 0,
    format: index ? formatBytes : formatCount,
    phrase: amount =>
        index ? `${formatBytes(amount)} ${suffix}` : formatCounted(amount, "allocation"),
}));

const [ALLOCATIONS, BYTES, COPIED, PEAK] = WEIGHTS;

const weightNamed = name => WEIGHTS.find(weight => weight.name === name);

// Ties are broken as in the text report.
function heaviestFirst(weight) {
    const second = weight === ALLOCATIONS ? BYTES : ALLOCATIONS;
    return (a, b) => weight.of(b) - weight.of(a) || second.of(b) - second.of(a);
}

const meanSize = callsite => BYTES.of(callsite) / ALLOCATIONS.of(callsite);

function frameAt(number) {
    const [line, isUsers, ...texts] = pageData.frames[number];
    const [name, file, address, wholeName] = texts.map(at => pageData.strings[at]);
    const source = pageData.strings[pageData.sources[number]];
    return {number, function: name, wholeName, file, address, source, line, isUsers: isUsers > 0};
}

// The heap, then the pools in use. A report has the fields of its heap.
const layersOf = report => [report, ...report.pools];

// A callsite has the fields of its frame.
for (const callsite of pageData.reports.flatMap(layersOf).flatMap(layer => layer.callsites))
    Object.assign(callsite, frameAt(callsite.frame));

const findingsAt = (report, callsite) =>
    report.findings.filter(finding => finding.callsite.id === callsite.id);

const peakLabel = process => `peak ${process.peak} requested`;

const processName = process => `${process.program} (pid ${process.pid})`;

// A scope is what the process selector chooses. It has no report if it is not among the heaviest.
function processScope(index) {
    const process = pageData.processes[index];
    return process && {
        key: `process-${index}`,
        name: processName(process),
        processes: [process],
        report: pageData.reports[process.report],
    };
}

function programScope(index) {
    const program = pageData.programs[index];
    if (!program || program.report === null) return null;
    return {
        key: `program-${index}`,
        name: `${program.program} (${formatCounted(program.process_count, "process")})`,
        processes: pageData.processes.filter(process => process.program === program.program),
        report: pageData.reports[program.report],
    };
}

const wholeScope = {
    key: "all",
    name: `All ${formatCounted(pageData.processes.length, "process")}`,
    processes: pageData.processes,
    report: pageData.reports[0],
};

function scopeNamed(key) {
    const [, kind, index] = /^(process|program)-(\d+)$/.exec(key) || [];
    if (!kind || pageData.processes.length === 1) return wholeScope;
    return (kind === "process" ? processScope : programScope)(Number(index)) || wholeScope;
}

function modelledScopes() {
    const parts = [
        ...pageData.programs.map((program, index) => programScope(index)),
        ...pageData.processes.map((process, index) => processScope(index)),
    ].filter(scope => scope && scope.report);
    parts.sort((a, b) => ALLOCATIONS.of(b.report) - ALLOCATIONS.of(a.report));
    return [wholeScope, ...parts];
}
