// Sketches of what blocks hold: room that is never written, repeated values, and copies.
/* global element, formatCount, formatBytes, formatPercent, picture, chartLabel, areaKey, legend,
   lifetimeHistogram, sizeHistogram, cell, downArrow, sizeRange, CELL_HEIGHT */
/* exported unusedPictures, duplicatePictures, copyPictures */

const SKETCHED_BLOCKS = 6;

const sketched = draw => Array.from({length: SKETCHED_BLOCKS}, (_, index) => draw(index));

const besideHistogram = (figure, histogram) => element("div.side-by-side", null, figure, histogram);

// The written part of each block is to scale.
function unusedPictures({objects}, callsite) {
    const heading = `Now: blocks of ${sizeRange(objects)}`, used = 1 - objects.unused_share;
    const sketch = picture(heading, 122, width => {
        const pitch = width / SKETCHED_BLOCKS, room = pitch * 0.9, data = Math.max(room * used, 2);
        return [
            chartLabel(0, 12, heading, "strong"),
            sketched(index => [
                cell("other", index * pitch, 22, room), cell("data", index * pitch, 22, data),
            ]),
            chartLabel(0, 57, `${formatPercent(objects.unused_share)} stays empty`),
            chartLabel(0, 89, "After the fix", "strong"),
            sketched(index => cell("data", index * data, 97, data)),
        ];
    });
    const spare = objects.bytes * objects.unused_share;
    return besideHistogram(
        element("figure", null, sketch, legend(
            areaKey("data", `${formatBytes(objects.bytes - spare)} used`),
            areaKey("other", `${formatBytes(spare)} empty`))),
        callsite && sizeHistogram(callsite));
}

const valueCell = (letter, x, y, width) =>
    [cell("other", x, y, width), chartLabel(x + width / 2, y + 14, letter, "middle.strong")];

// Letters stand for contents, which the profile does not hold.
function duplicatePictures({objects}, callsite) {
    const heading = `Now: blocks of ${sizeRange(objects)}, many alike`;
    const letters = objects.distinct_sampled > 1 ? "ABAABA" : "AAAAAA";
    const sketch = picture(heading, 172, width => {
        const pitch = width / SKETCHED_BLOCKS, room = pitch * 0.7;
        const keptX = letter => (letter === "A" ? 1.5 : 3.5) * pitch;
        return [
            chartLabel(0, 12, heading, "strong"),
            sketched(index => valueCell(letters[index], index * pitch, 22, room)),
            chartLabel(0, 57, `${formatCount(objects.distinct_sampled || 1)} different among ` +
                `${formatCount(objects.sampled_blocks)} sampled`),
            chartLabel(0, 89, "After the fix", "strong"),
            sketched(index => [
                cell("pointers", index * pitch, 97, CELL_HEIGHT),
                downArrow(index * pitch + CELL_HEIGHT / 2, 97 + CELL_HEIGHT,
                    keptX(letters[index]) + room * (index + 1) / (SKETCHED_BLOCKS + 1), 150),
            ]),
            [...new Set(letters)].map(letter => valueCell(letter, keptX(letter), 150, room)),
        ];
    });
    return besideHistogram(element("figure", null, sketch), callsite && sizeHistogram(callsite));
}

// Time runs to the right.
function copyPictures({objects}, callsite) {
    const heading = `Now: ${formatBytes(objects.bytes)} copied, in blocks of ${sizeRange(objects)}`;
    const sketch = picture(heading, 178, width => {
        const pitch = width / SKETCHED_BLOCKS, room = pitch * 0.7, middle = (width - room) / 2;
        const portOf = index => middle + room * (index + 1) / (SKETCHED_BLOCKS + 1);
        return [
            chartLabel(0, 12, heading, "strong"),
            cell("data", middle, 22, room),
            sketched(index => [
                downArrow(portOf(index), 22 + CELL_HEIGHT, index * pitch + room / 2, 72),
                cell("overhead", index * pitch, 72, room),
            ]),
            chartLabel(0, 107, "copy, use, free, and again"),
            chartLabel(width, 107, "time →", "end"),
            chartLabel(0, 145, "After the fix", "strong"),
            cell("data", 0, 153, room),
            chartLabel(room + 8, 167, "… each use reads the original"),
        ];
    });
    return besideHistogram(
        element("figure", null, sketch,
            legend(areaKey("data", "the original"), areaKey("overhead", "copies"))),
        callsite && lifetimeHistogram(callsite));
}
