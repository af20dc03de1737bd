// Axes, marks and legends. A chart is drawn at its real width, so its text never shrinks.
/* global element, svgElement, fill, formatBytes, formatDuration */
/* exported drawCharts, sizedToFit, picture, plot, logAxis, linearAxis, COUNT_UNIT,
   BYTES_UNIT, TIME_UNIT, linePath, marker, markerKey, lineKey, areaKey, legend, chartLabel,
   chartPatterns */

const chartDrawers = new WeakMap();

function sizedToFit(draw) {
    const holder = element("div.chart");
    chartDrawers.set(holder, {draw, width: 0});
    return holder;
}

// Call it whenever charts may have appeared or changed their width.
function drawCharts() {
    for (const holder of document.querySelectorAll(".chart")) {
        const drawer = chartDrawers.get(holder), width = holder.clientWidth;
        if (!width || width === drawer.width) continue;
        drawer.width = width;
        fill(holder, drawer.draw(width));
    }
}

function picture(label, height, draw) {
    return sizedToFit(width =>
        svgElement("svg", {width, height, role: "group", "aria-label": label}, draw(width)));
}

const chartLabel = (x, y, text, classes = "start") =>
    svgElement(`text.${classes}`, {x, y}, text);

const shortCount = new Intl.NumberFormat("en-US", {notation: "compact", maximumFractionDigits: 2});
const COUNT_UNIT = count => shortCount.format(count);
const withoutZeros = amount => amount.replace(/(\.\d*[1-9])0+ |\.0+ /, "$1 ");
const BYTES_UNIT = bytes => withoutZeros(formatBytes(bytes));
const TIME_UNIT = nanoseconds => (nanoseconds ? withoutZeros(formatDuration(nanoseconds)) : "0");

// An axis maps values to the range from 0 to 1. This one spans whole decades, from 1 up.
function logAxis(title, unit, lowest, highest) {
    const low = Math.floor(Math.log10(Math.max(lowest, 1)));
    const high = Math.max(Math.ceil(Math.log10(Math.max(highest, 1))), low + 1);
    return {
        title: `${title} (log scale)`, unit, low: 10 ** low, high: 10 ** high,
        place: value => (Math.log10(Math.max(value, 10 ** low)) - low) / (high - low),
        ticks: room => {
            const step = Math.ceil((high - low) / room);
            return Array.from({length: high - low + 1}, (_, index) => low + index)
                .filter(power => power % step === 0).map(power => 10 ** power);
        },
    };
}

function linearAxis(title, unit, highest) {
    const high = Math.max(highest, 1);
    return {
        title, unit, low: 0, high,
        place: value => value / high,
        ticks: room => {
            const least = Math.max(high / room, 1), decade = 10 ** Math.floor(Math.log10(least));
            const step = decade * [1, 2, 5, 10].find(factor => factor * decade >= least);
            return Array.from({length: Math.floor(high / step) + 1}, (_, index) => index * step);
        },
    };
}

function plotFrame(xAxis, yAxis, width, height) {
    const left = 56, right = width - 22, top = 28, bottom = height - 40;
    return {
        left, right, top, bottom,
        x: value => left + xAxis.place(value) * (right - left),
        y: value => bottom - yAxis.place(value) * (bottom - top),
    };
}

function axisMarks(xAxis, yAxis, {left, right, top, bottom, x, y}) {
    const across = xAxis.ticks(Math.max((right - left) / 62, 2));
    const up = yAxis.ticks(Math.max((bottom - top) / 27, 2));
    return svgElement("g", {"aria-hidden": "true"},
        up.map(value => [
            svgElement("path.grid", {d: `M${left},${Math.round(y(value)) + 0.5}H${right}`}),
            chartLabel(left - 8, y(value) + 4, yAxis.unit(value), "end"),
        ]),
        across.map(value => [
            svgElement("path.grid", {d: `M${Math.round(x(value)) + 0.5},${top}V${bottom + 4}`}),
            chartLabel(x(value), bottom + 17, xAxis.unit(value), "middle"),
        ]),
        svgElement("path.axis", {d: `M${left},${bottom + 0.5}H${right}`}),
        chartLabel(0, 12, `↑ ${yAxis.title}`),
        chartLabel(right, bottom + 35, `${xAxis.title} →`, "end"));
}

// `draw` is given the frame: its edges, and x() and y() to place values.
function plot({label, height, xAxis, yAxis}, draw) {
    return picture(label, height, width => {
        const frame = plotFrame(xAxis, yAxis, width, height);
        return [axisMarks(xAxis, yAxis, frame), draw(frame)];
    });
}

const linePath = points =>
    points.map(([x, y], index) => `${index ? "L" : "M"}${x.toFixed(1)},${y.toFixed(1)}`).join("");

const MARKER_OUTLINES = {
    pair: "M-1,-1h1.2v1.2h-1.2zM-0.2,-0.2h1.2v1.2h-1.2z",
    frame: "M-1,-1h2v2h-2zM-0.5,-0.5v1h1v-1z",
    bars: "M-1,-0.9h2v0.65h-2zM-1,0.25h2v0.65h-2z",
    circle: "M-1,0a1,1 0 1,0 2,0a1,1 0 1,0 -2,0",
    square: "M-.95,-.95h1.9v1.9h-1.9z",
    diamond: "M0,-1.3L1.3,0L0,1.3L-1.3,0z",
    triangle: "M0,-1.3L1.25,.95H-1.25z",
    wedge: "M0,1.3L1.25,-.95H-1.25z",
    cross: "M-.4,-1.2h.8v.8h.8v.8h-.8v.8h-.8v-.8h-.8v-.8h.8z",
    star: "M0,-1.5L.45,-.45L1.5,0L.45,.45L0,1.5L-.45,.45L-1.5,0L-.45,-.45z",
};

// A look is {shape, colour}: shapes differ wherever colours do.
function marker({shape, colour}, x, y, radius, attributes) {
    return svgElement(`path.marker.${colour}`, {
        d: MARKER_OUTLINES[shape],
        transform: `translate(${x.toFixed(1)},${y.toFixed(1)}) scale(${radius})`,
        ...attributes,
    });
}

function legendKey(width, sample, text) {
    return element("span", null,
        svgElement("svg", {width, height: 12, "aria-hidden": "true"}, sample), text);
}

const markerKey = (look, text) => legendKey(12, marker(look, 6, 6, 4.5), text);
const lineKey = (classes, text) =>
    legendKey(22, svgElement(`path.line.${classes}`, {d: "M0,6H22"}), text);
const areaKey = (classes, text) =>
    legendKey(12, svgElement(`rect.${classes}`, {width: 12, height: 12, rx: 2}), text);

const legend = (...keys) => element("div.legend", null, keys);

// The textures that chart.css refers to.
function chartPatterns() {
    const pattern = (id, colour, stroke) =>
        svgElement("pattern", {
            id, width: 5, height: 5, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)",
        }, svgElement("rect", {width: 5, height: 5, fill: `var(--${colour})`}), stroke);
    const stripe = () => svgElement("rect.texture", {width: 1.6, height: 5});
    return svgElement("svg.patterns", {"aria-hidden": "true"},
        pattern("stripes", "orange", stripe()),
        pattern("dots", "purple", svgElement("circle.texture", {cx: 2.5, cy: 2.5, r: 1})),
        pattern("faint-stripes", "grid", stripe()),
        svgElement("marker", {
            id: "arrow", viewBox: "0 0 6 6", refX: 5, refY: 3, markerWidth: 5, markerHeight: 5,
            orient: "auto",
        }, svgElement("path", {d: "M0,0L6,3L0,6z", fill: "var(--purple)"})));
}
