// Finds frames, and weighs the stacks through them. It reads every stack, as render/html_stacks.h
// packs them, since the flame graph's trees lack lines, and whatever was folded.
/* global pageData, printable, baseName, locationPlace, frameAt */
/* exported findFrames, weightThrough */

async function unpackNumbers(base64) {
    const text = atob(base64), deflated = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) deflated[at] = text.charCodeAt(at);
    const inflater = new window.DecompressionStream("deflate");
    const stream = new Response(deflated).body.pipeThrough(inflater);
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    const numbers = new Float64Array(bytes.length);
    for (let at = 0, count = 0, scale = 1; at < bytes.length; at++) {
        numbers[count] += scale * (bytes[at] & 127);
        scale = bytes[at] & 128 ? 128 * scale : 1;
        if (scale === 1) count++;
    }
    return numbers;
}

const stackNumbers = unpackNumbers(pageData.stacks);

// A stack counts once, however many of its frames were found.
async function weightThrough(frames, layer, weight) {
    const numbers = await stackNumbers, stepCount = numbers[0];
    const isFound = new Uint8Array(pageData.frames.length), isBelow = new Uint8Array(stepCount + 1);
    for (const frame of frames) isFound[frame.number] = 1;
    for (let step = 1; step <= stepCount; step++)
        isBelow[step] = isBelow[step - numbers[step]] | isFound[numbers[stepCount + step]];
    const count = numbers[layer.stacks_at], first = layer.stacks_at + 1;
    let sum = 0;
    for (let at = first, step = 0; at < first + count; at++) {
        step += numbers[at];
        const marker = numbers[at + count];
        if (isBelow[step] || (marker && isFound[marker - 1]))
            sum += numbers[at + (2 + weight.index) * count];
    }
    return sum;
}

// As it is after being shown, copied and pasted.
const asPasted = text => printable(text || "").replace(/\s+/g, " ").trim();

let searchableFrames;

function searchable(frame) {
    return {
        ...frame,
        names: [frame.function, frame.wholeName, frame.file, frame.address].map(asPasted),
        place: asPasted(locationPlace(frame)),
        pastedSource: asPasted(frame.source),
    };
}

// "a.c:1" is in neither "data.c:1" nor "a.c:12".
function hasPlace(text, place) {
    const at = place ? text.indexOf(place) : -1;
    return at >= 0 && !/[\w.-]/.test(text.charAt(at - 1)) &&
        !/[\w:]/.test(text.charAt(at + place.length));
}

// Ways to read what was typed. The first that finds anything decides. The text report and the map
// end a name that they cut short with dots.
function readingsOf(wanted) {
    const part = wanted.replace(/(.)(\.\.\.|…)$/, "$1"), lowerPart = part.toLowerCase();
    // A stack's frame is copied with no space between the two.
    const isFunctionAndPlace = ({names: [name], place}) =>
        name && wanted.includes(name) && hasPlace(wanted.replace(name + place, place), place);
    return [
        {test: ({names}) => names.some(name => name.includes(part))},
        {test: isFunctionAndPlace, isLine: true},
        {test: ({place}) => hasPlace(wanted, place), isLine: true},
        {test: ({place}) => place.startsWith(`${baseName(wanted)}+0x`)},
        {test: ({pastedSource}) => pastedSource === wanted, isLine: true},
        {test: ({names}) => names.some(name => name.toLowerCase().includes(lowerPart))},
    ];
}

// A callsite is a line, which all instances of a template share.
function onSameLines(found) {
    const lineOf = frame => (frame.line ? `${frame.file}:${frame.line}` : frame.number);
    const lines = new Set(found.map(lineOf));
    return searchableFrames.filter(frame => lines.has(lineOf(frame)));
}

function findFrames(typed) {
    searchableFrames =
        searchableFrames || pageData.frames.map((_, number) => searchable(frameAt(number)));
    for (const {test, isLine} of readingsOf(asPasted(typed))) {
        const found = searchableFrames.filter(test);
        if (found.length) return isLine ? onSameLines(found) : found;
    }
    return [];
}
