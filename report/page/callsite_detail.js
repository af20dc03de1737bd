// What a row of the callsite table opens to.
/* global element, sourceLine, formatCount, formatCounted, formatBytes, formatPercent,
   locationPlace, frameAt, heaviestFirst, sizeHistogram, lifetimeHistogram */
/* exported callsiteDetail */

function callsiteFacts(callsite) {
    const moved = (count, how, bytes) => count > 0 &&
        `${formatCount(count)} ${how}${bytes ? ` (${formatBytes(bytes)})` : ""}`;
    const reallocs = [
        moved(callsite.reallocs_in_place, "in place"),
        moved(callsite.reallocs_copied, "copied", callsite.copied_bytes),
        moved(callsite.reallocs_remapped, "remapped", callsite.remapped_bytes),
    ].filter(Boolean).join(", ");
    const facts = [
        callsite.file ? ["File", callsite.file] : ["Module", callsite.module],
        ["Via", callsite.via],
        ["Inside", callsite.inside_text],
        ["Called by", callsite.caller_text],
        ["Frees", formatCount(callsite.frees || 0)],
        ["Reallocs", reallocs],
        ["Regrown", callsite.regrown_bytes &&
            `${formatBytes(callsite.regrown_bytes)} by allocate, copy, free (inferred)`],
        ["Most live", callsite.most_live_blocks &&
            `at least ${formatCounted(callsite.most_live_blocks, "block")} together`],
        ["Overhead", callsite.peak_overhead_bytes &&
            `about ${formatBytes(callsite.peak_overhead_bytes)} at the peak`],
        ["Unchanged", callsite.unchanged_share &&
            `about ${formatPercent(callsite.unchanged_share)} of the bytes, in a sample`],
    ];
    return element("div", null, element("h3", null, "Facts"), element("dl.evidence.facts", null,
        facts.map(([name, text]) =>
            Boolean(text) && [element("dt", null, name), element("dd", null, text)])));
}

function stackFrame(number, isCallsite) {
    const frame = frameAt(number);
    return element(frame.isUsers ? "li" : "li.dim", {"aria-current": isCallsite && "true"},
        element("span.mono", null, frame.function || locationPlace(frame) || "[unknown]"),
        frame.function && element("span.dim.small", {title: frame.file}, locationPlace(frame)),
        frame.isUsers && sourceLine(frame));
}

function stackDetail(callsite, stack, weight, isOpen) {
    const amount = weight.of(stack), missing = stack.depth - stack.frames.length;
    // A marker has no place, and calls nothing.
    const caller = stack.frames.slice(stack.callsite_depth + 1).map(frameAt).find(locationPlace);
    const callerName = caller && (caller.function || locationPlace(caller));
    return element("details.stack", {open: isOpen && ""},
        element("summary", null,
            element("strong", null, weight.phrase(amount)),
            amount > 0 && ` (${formatPercent(amount / weight.of(callsite))})`,
            callerName && element("span.dim", null, " called from ", callerName)),
        element("ol", null,
            stack.frames.map((number, depth) => stackFrame(number, depth === stack.callsite_depth)),
            missing > 0 && element("li.dim", null, `… ${formatCounted(missing, "outer frame")}`)));
}

// The page has only so many of the heaviest by each weight. Past those, it would skip some.
function callsiteDetail(report, callsite, weight) {
    const stacks = [...callsite.stacks].sort(heaviestFirst(weight))
        .slice(0, report.stacks_per_callsite);
    const some = stacks.length < callsite.stack_count && `The heaviest ${stacks.length} of `;
    return element("div.detail", null,
        element("div.detail-columns", null,
            callsiteFacts(callsite), sizeHistogram(callsite), lifetimeHistogram(callsite)),
        element("div", null,
            element("h3", null,
                some, formatCounted(callsite.stack_count, "stack"), some && ` by ${weight.name}`,
                element("span.dim", null, ", innermost frame first")),
            stacks.map((stack, index) => stackDetail(callsite, stack, weight, index === 0))));
}
