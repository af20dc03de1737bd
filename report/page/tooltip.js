// One tooltip for the page, shown on hover and on focus.
/* global element, fill */
/* exported tooltip, hideTooltip, tipAttributes */

const tooltip = element("div.tooltip", {role: "tooltip", hidden: ""});

function hideTooltip() {
    tooltip.hidden = true;
}

// The first line is a heading.
function showTooltip([heading, ...lines], x, y) {
    const GAP = 14;
    fill(tooltip, element("strong", null, heading),
        lines.map(line => line && element("div", null, line)));
    tooltip.hidden = false;
    tooltip.style.left = "0";
    const {width, height} = tooltip.getBoundingClientRect();
    const room = document.documentElement;
    tooltip.style.left = `${Math.max(0, Math.min(x + GAP, room.clientWidth - width - GAP))}px`;
    tooltip.style.top = `${y + GAP + height > room.clientHeight ? y - GAP - height : y + GAP}px`;
}

// `describe` returns the lines, and is given the pointer's event if there is one.
function tipAttributes(describe) {
    return {
        pointermove: event => showTooltip(describe(event), event.clientX, event.clientY),
        pointerleave: hideTooltip,
        focus: event => {
            const {left, bottom} = event.target.getBoundingClientRect();
            showTooltip(describe(), left, bottom - 8);
        },
        blur: hideTooltip,
    };
}
