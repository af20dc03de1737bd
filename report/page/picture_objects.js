// Small objects: a sketch of how they lie in memory, and what they cost now and after the fix.
/* global element, svgElement, formatCount, formatBytes, formatSize, picture,
   chartLabel, areaKey, legend, lifetimeHistogram */
/* exported objectPictures, temporaryPictures, cell, downArrow, sizeRange, CELL_HEIGHT */

const CELL_HEIGHT = 20, POINTER_BYTES = 8;

// Fixed, so that the same finding always looks the same.
const SCATTERED_ORDER = [3, 0, 6, 1, 7, 4, 2, 5];
const VARIED_WIDTHS = [1, 0.6, 1.3, 0.8, 1.2, 0.5, 1.4, 1.2];

const cell = (classes, x, y, width) => svgElement(`rect.cell.${classes}`,
    {x, y, width: Math.max(width, 2), height: CELL_HEIGHT, rx: 2});

const pointer = outline => svgElement("path.pointer", {d: outline});

const downArrow = (fromX, fromY, toX, toY) =>
    pointer(`M${fromX},${fromY}C${fromX},${toY - 8} ${toX},${fromY + 4} ${toX},${toY - 1}`);

const sizeRange = ({min_size: least, max_size: most}) =>
    least === most ? formatSize(least) : `${formatCount(least)} to ${formatSize(most)}`;

const nestedBlocks = ({nested}) => nested.reduce((sum, {blocks}) => sum + blocks, 0);

// What was requested for the blocks: their data and the pointers in them, but not the holder's.
function requestedBytes({objects, kind, blocks}) {
    const inHolder = kind === "boxed-array" ? POINTER_BYTES * blocks : 0;
    return objects.data_bytes + Math.max(objects.pointer_bytes - inHolder, 0) || 1;
}

// Blocks in a row, each with its overhead in front, in the proportions that were measured.
function sketchBlocks(finding, width) {
    const {objects, kind} = finding;
    const count = width > 420 ? 8 : 5, pitch = width / count;
    const isVaried = objects.min_size !== objects.max_size;
    const room = pitch * (isVaried || kind === "linked-nodes" ? 0.62 : 0.78);
    const footprint = objects.overhead_bytes + requestedBytes(finding);
    const overhead = room * objects.overhead_bytes / footprint;
    return Array.from({length: count}, (_, index) => {
        const data = (room - overhead) * (isVaried ? VARIED_WIDTHS[index] : 1);
        return {x: index * pitch, overhead, data, dataX: index * pitch + overhead};
    });
}

const blockRow = (blocks, y) => blocks.map(block => [
    block.overhead > 0 && cell("overhead", block.x, y, block.overhead),
    cell("data", block.dataX, y, block.data),
]);

// The blocks in the order in which they are reached. As many are shuffled as were scattered.
function inOrderOfUse(blocks, {scattered_share: share}) {
    const shuffled = Math.round((share || 0) * blocks.length);
    const order = SCATTERED_ORDER.filter(index => index < shuffled);
    return blocks.map((block, index) => (index < shuffled ? blocks[order[index]] : block));
}

function holderRow({objects}, blocks, width, y, blocksY) {
    const slot = Math.min(30, width / 12), left = (width - slot * blocks.length) / 2;
    const pointerWidth = objects.stride > POINTER_BYTES ? slot / 2 : slot;
    return inOrderOfUse(blocks, objects).map((block, index) => {
        const x = left + index * slot;
        return [
            pointerWidth < slot && cell("other", x, y, slot),
            cell("pointers", x, y, pointerWidth),
            downArrow(x + pointerWidth / 2, y + CELL_HEIGHT, block.dataX + block.data / 2, blocksY),
        ];
    });
}

function linkArrows({objects}, blocks, y) {
    return blocks.slice(1).map((next, index) => {
        const block = blocks[index], end = block.dataX + block.data;
        const linkWidth = Math.min(block.data / 2, 12);
        const back = `M${next.dataX + 4},${y}C${next.dataX},${y - 18} ` +
            `${block.dataX + 14},${y - 18} ${block.dataX + 8},${y - 1}`;
        return [
            cell("pointers", end - linkWidth, y, linkWidth),
            pointer(`M${end},${y + CELL_HEIGHT / 2}H${next.x - 1}`),
            objects.links >= 1.5 && pointer(back),
        ];
    });
}

function nestedRow(blocks, y) {
    return [
        blocks.map(block => {
            const x = block.dataX + block.data / 2;
            return [
                cell("pointers", x, y - 42, block.data / 2),
                downArrow(x + block.data / 4, y - 22, x, y),
            ];
        }),
        blockRow(blocks, y),
        chartLabel(0, y + 35, "a sketch: each points to further blocks of its own"),
    ];
}

// An element takes in what its block pointed to, and may shed pointers.
function flatRow(finding, blocks, y, width) {
    const {objects} = finding, now = blocks.reduce((sum, block) => sum + block.data, 0);
    const blocksInOne = 1 + nestedBlocks(objects) / finding.blocks;
    const scale =
        Math.min(blocksInOne * objects.flat_bytes / requestedBytes(finding), (width - 90) / now);
    const widths = blocks.map(({data}) =>
        scale * (objects.layout === "buffer" ? data : now / blocks.length));
    let x = 0;
    return [
        chartLabel(0, y - 8, "After the fix", "strong"),
        widths.map(size => cell("data", (x += size) - size, y, size)),
        chartLabel(x + 8, y + 14, ["arena", "slots"].includes(finding.remedy) ?
            "… closer" : "… one array"),
    ];
}

function layoutSketch(finding) {
    const {objects, kind} = finding, isBoxed = kind === "boxed-array";
    const blocksY = isBoxed ? 78 : 34, isNested = objects.nested.length > 0;
    const captionY = blocksY + 35, flatY = captionY + (isNested ? 78 : 36);
    const heading = `Now: blocks of ${sizeRange(objects)}`;
    const caption = {
        "boxed-array": "a sketch: each is a block of its own, behind a pointer",
        "linked-nodes": "a sketch: each is a block of its own, reached from another",
        "small-objects": "a sketch: each is a block of its own",
    }[kind];
    return picture(`${heading}; ${caption}`, flatY + CELL_HEIGHT + 2, width => {
        const blocks = sketchBlocks(finding, width);
        return [
            chartLabel(0, 12, heading, "strong"),
            isBoxed && holderRow(finding, blocks, width, 22, blocksY),
            blockRow(blocks, blocksY),
            kind === "linked-nodes" && linkArrows(finding, blocks, blocksY),
            isNested ? nestedRow(blocks, blocksY + 42) : chartLabel(0, captionY, caption),
            flatRow(finding, blocks, flatY, width),
        ];
    });
}

function costBars({objects}) {
    const parts = [
        ["data", "data", objects.data_bytes],
        ["overhead", "allocator overhead", objects.overhead_bytes],
        ["pointers", "pointers", objects.pointer_bytes],
    ].filter(([, , bytes]) => bytes);
    const now = parts.reduce((sum, [, , bytes]) => sum + bytes, 0);
    const bars = picture("Memory now and after the fix", 54, width => {
        const left = 44, scale = (width - left - 62) / Math.max(now, objects.flat_bytes, 1);
        const bar = (title, y, pieces) => {
            let sum = 0;
            return [
                chartLabel(0, y + 14, title),
                pieces.map(([classes, , bytes]) =>
                    cell(classes, left + scale * ((sum += bytes) - bytes), y, scale * bytes)),
                chartLabel(left + scale * sum + 7, y + 14, formatBytes(sum), "strong"),
            ];
        };
        return [bar("Now", 4, parts), bar("After", 30, [["data", "", objects.flat_bytes]])];
    });
    return element("figure", null,
        element("h3", null, "Memory ", element("span.dim", null, "(estimated)")),
        bars,
        legend(parts.map(([classes, name, bytes]) =>
            areaKey(classes, `${formatBytes(bytes)} ${name}`))));
}

const objectPictures = finding =>
    [element("figure", null, layoutSketch(finding)), costBars(finding)];

// Time runs to the right. The sketch shows as many short lives as were found among ten.
function churnSketch(finding) {
    const {objects} = finding, LIVES = 10;
    const heading = `Now: short-lived blocks of ${sizeRange(objects)}`;
    const short = Math.max(1, Math.round(LIVES * objects.short_lived_share));
    return picture(heading, 122, width => {
        const pitch = width / LIVES;
        const life = index => [
            cell("overhead", index * pitch, 22, pitch * 0.16),
            cell("data", (index + 0.16) * pitch, 22, pitch * 0.44),
            cell("overhead", (index + 0.6) * pitch, 22, pitch * 0.16),
        ];
        return [
            chartLabel(0, 12, heading, "strong"),
            Array.from({length: short}, (_, index) => life(index)),
            short < LIVES && cell("other", short * pitch, 22, (LIVES - short) * pitch),
            chartLabel(0, 57, "allocate, use, free, and again"),
            chartLabel(width, 57, "time →", "end"),
            chartLabel(0, 89, "After the fix", "strong"),
            Array.from({length: LIVES}, (_, index) =>
                cell("data", index * pitch * 0.44, 97, pitch * 0.44)),
            chartLabel(width * 0.44 + 8, 111, "… no calls between"),
        ];
    });
}

const temporaryPictures = (finding, callsite) => element("div.side-by-side", null,
    element("figure", null, churnSketch(finding),
        legend(areaKey("data", "in use"), areaKey("overhead", "in the allocator"),
            element("span", null, "(not to scale)"))),
    callsite && lifetimeHistogram(callsite));
