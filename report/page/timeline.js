// One process's live heap and RSS over time.
/* global pageData, svgElement, card, formatBytes, formatDuration, PEAK, processName,
   peakLabel, stateOf, switcher, tipAttributes, plot, logAxis, linearAxis, BYTES_UNIT, linePath,
   marker, lineKey, legend, chartLabel, TIME_UNIT */
/* exported timelineCard, highestProcess, liveOutline */

const SCALES = [{name: "linear", title: "Linear"}, {name: "log", title: "Log"}];

const highestProcess = ({processes}) =>
    processes.reduce((best, process) => (PEAK.of(process) > PEAK.of(best) ? process : best));

// A point holds the most that was live since the one before, so it is drawn back to that one.
const liveOutline = (timeline, x, y) => `M${x(0).toFixed(1)},${y(0).toFixed(1)}` +
    timeline.map(([time, live]) => `V${y(live).toFixed(1)}H${x(time).toFixed(1)}`).join("");

function timelineCursor(timeline, at) {
    const cursor = svgElement("path.line.thin.grey.cursor");
    const describe = event => {
        const x = event.clientX - event.target.ownerSVGElement.getBoundingClientRect().left;
        const [time, live, rss] =
            timeline.find(point => at.x(point[0]) >= x) || timeline[timeline.length - 1];
        cursor.setAttribute("d", `M${at.x(time)},${at.top}V${at.bottom}`);
        return [formatDuration(time), `live heap ${formatBytes(live)}`,
            rss && `RSS about ${formatBytes(rss)}`];
    };
    const {pointermove, pointerleave} = tipAttributes(describe);
    return [svgElement("rect.sensor", {
        x: at.left, y: at.top, width: at.right - at.left, height: at.bottom - at.top,
        pointermove, pointerleave,
    }), cursor];
}

function timelinePlot(process, yAxis) {
    const {timeline} = process, peak = PEAK.of(process);
    const xAxis = linearAxis("Time since its start", TIME_UNIT, timeline[timeline.length - 1][0]);
    return plot({label: "Live heap and RSS over time", height: 300, xAxis, yAxis}, at => {
        const live = liveOutline(timeline, at.x, at.y);
        const rss = timeline.filter(point => point[2])
            .map(point => [at.x(point[0]), at.y(point[2])]);
        return [
            svgElement("path.area.blue", {d: `${live}V${at.bottom}z`}),
            svgElement("path.line.blue", {d: live}),
            svgElement("path.line.dashed.orange", {d: linePath(rss)}),
            rss.length < 24 &&
                rss.map(point => marker({shape: "circle", colour: "orange"}, ...point, 3)),
            svgElement("path.line.thin.dotted.grey", {d: `M${at.left},${at.y(peak)}H${at.right}`}),
            chartLabel(at.left + 6, at.y(peak) - 6, peakLabel(process), "strong.halo"),
            timelineCursor(timeline, at),
        ];
    });
}

function timelineCard(scope) {
    const process = highestProcess(scope), {timeline} = process, peak = PEAK.of(process);
    const title = scope.processes.length > 1
        ? `Timeline of ${processName(process)}, which has the highest peak` : "Timeline";
    if (!timeline.length) return card({id: "timeline", title, subtitle: "No point was recorded."});
    const highest = Math.max(peak, ...timeline.map(([, live, rss]) => Math.max(live, rss)));
    const lowest = Math.min(peak || highest, ...timeline.map(([, live]) => live || Infinity));
    const isLog = stateOf("scale") ? stateOf("scale") === "log" : highest > 10 * peak;
    const yAxis = isLog ? logAxis("Memory", BYTES_UNIT, lowest, highest)
        : linearAxis("Memory", BYTES_UNIT, 1.08 * highest);
    return card({
        id: "timeline",
        title,
        subtitle: [
            "Sampled: each step is the most that was seen live since the one before. ",
            pageData.is_focused &&
                "The curves are the whole process's; only the peak follows --focus. ",
            process.thinned && `Thinned to ${timeline.length} points to keep this page small.`,
        ],
        controls:
            switcher({key: "scale", label: "Scale", options: SCALES, chosen: SCALES[+isLog].name}),
    }, timelinePlot(process, yAxis), legend(
        lineKey("blue", "live heap, as requested"),
        timeline.some(point => point[2]) &&
            lineKey("dashed.orange", "RSS, less heapshape's own memory (estimated)")));
}
