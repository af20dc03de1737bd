// How often a heap or arena of a given size must be recycled to serve all that was allocated.
/* global element, svgElement, card, formatBytes, formatCount, formatCounted, BYTES, PEAK,
   processName, stateOf, rememberQuietly, chosenLayer, layerSwitcher, plot, logAxis, COUNT_UNIT,
   BYTES_UNIT, linePath, marker, lineKey, areaKey, legend, chartLabel, highestProcess, fill,
   drawCharts, peakLabel */
/* exported reuseCard */

const recyclings = (bytes, size) => Math.max(Math.ceil(bytes / size) - 1, 0);

// A log scale has no 0, so that gets a place of its own, half a decade below 1.
function recyclingAxis(highest) {
    const axis = logAxis("Times recycled, at least", COUNT_UNIT, 1, highest);
    const gap = 0.5 / (Math.log10(axis.high) + 0.5);
    return {
        ...axis,
        place: count => (count ? gap + (1 - gap) * axis.place(count) : 0),
        ticks: room => [0, ...axis.ticks(room)],
    };
}

// Exact steps where they can be told apart, and points in between elsewhere.
function reuseCurve(bytes, {low, high}) {
    const points = [[high, 0]];
    for (let count = 1; bytes / count > low; count = Math.max(count + 1, Math.floor(count * 1.03)))
        points.push([bytes / count, count - 1], [bytes / count, count]);
    return [...points, [low, recyclings(bytes, low)]];
}

function reusePlot({bytes, peak, label}, xAxis, size) {
    const yAxis = recyclingAxis(recyclings(bytes, xAxis.low));
    return plot({label: "Recycling against heap size", height: 280, xAxis, yAxis}, at => {
        const pointAt = heap => [at.x(heap), at.y(recyclings(bytes, heap))];
        const curve = reuseCurve(bytes, xAxis).map(([heap, count]) => [at.x(heap), at.y(count)]);
        return [
            svgElement("rect.excluded",
                {x: at.left, y: at.top, width: at.x(peak) - at.left, height: at.bottom - at.top}),
            svgElement("path.line.thin.grey", {d: `M${at.x(peak)},${at.top}V${at.bottom}`}),
            svgElement("path.line.blue", {d: linePath(curve)}),
            chartLabel(at.x(peak) + 7, at.top + 13, label, "strong.halo"),
            marker({shape: "circle", colour: "blue"}, ...pointAt(size), 6),
        ];
    });
}

function reuseVerdict(bytes, peak, size) {
    const count = recyclings(bytes, size);
    return [
        "A heap of ", element("strong", {title: `${formatCount(size)} B`}, formatBytes(size)),
        count ? [" is recycled at least ", element("strong", null, formatCounted(count, "time"))]
            : " need never be recycled",
        size < peak ? ", and is too small for the peak." : ".",
    ];
}

// The slider counts tenths of a decade from the peak, so that the peak itself is one of its stops.
function reuseExplorer(demand) {
    const {bytes, peak} = demand;
    const xAxis = logAxis("Size of the heap or arena", BYTES_UNIT, peak / 4, 1.5 * bytes);
    const stopOf = size => Math.trunc(10 * Math.log10(size / peak));
    const verdict = element("output", {id: "reuse-verdict"}), figure = element("div");
    const show = size => {
        fill(verdict, reuseVerdict(bytes, peak, size));
        fill(figure, reusePlot(demand, xAxis, size));
    };
    const first = Math.min(Math.max(Number(stateOf("size")) || peak, xAxis.low), xAxis.high);
    const slider = element("input", {
        id: "size", type: "range", "aria-label": xAxis.title,
        min: stopOf(xAxis.low), max: stopOf(xAxis.high),
        value: Math.round(10 * Math.log10(first / peak)),
        input: event => {
            const size = Math.round(peak * 10 ** (event.target.value / 10));
            rememberQuietly({size});
            show(size);
            drawCharts();
        },
    });
    show(first);
    return [element("div.controls", null, slider, verdict), figure];
}

// A heap belongs to one process. Pools have totals only for a whole report.
function reuseCard(scope) {
    const {report} = scope, layer = report && chosenLayer(report), isPool = layer !== report;
    const process = highestProcess(scope), totals = isPool ? layer : process;
    const bytes = BYTES.of(totals), peak = PEAK.of(totals);
    const label = isPool ? `peak ${formatBytes(peak)}` : peakLabel(process);
    const owner = isPool ? "from this pool" : `by ${processName(process)}`;
    const obstacle = isPool && scope.processes.length > 1
        ? "Each process has its own pool: choose one process at the top."
        : !peak && "Nothing was live at any time.";
    return card({
        id: "reuse",
        title: "Reuse",
        subtitle: obstacle ||
            `To serve the ${formatBytes(bytes)} allocated ${owner}, a heap or arena of a fixed ` +
            "size must be recycled at least ⌈bytes allocated / size⌉ − 1 times.",
        controls: report && layerSwitcher(report),
    }, !obstacle && [
        reuseExplorer({bytes, peak, label}),
        legend(lineKey("blue", "least number of times"),
            areaKey("excluded", "smaller than the peak")),
    ]);
}
