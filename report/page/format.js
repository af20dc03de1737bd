// Numbers and names as people read them, in the text report's forms.
/* exported printable, formatCount, formatCounted, formatBytes, formatSize, formatPercent,
   formatDuration, formatSigned, capitalised, baseName, locationPlace, locationText */

// Control characters, and those that reorder text, are spelled out.
function printable(value) {
    return String(value).replace(/[\p{Cc}\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu, found => {
        const code = found.charCodeAt(0).toString(16);
        return code.length > 2 ? `\\u${code.padStart(4, "0")}` : `\\x${code.padStart(2, "0")}`;
    });
}

const countFormat = new Intl.NumberFormat("en-US", {maximumFractionDigits: 0});

const formatCount = count => countFormat.format(count);

function formatCounted(count, noun) {
    const ending = noun.endsWith("s") ? "es" : "s";
    return `${formatCount(count)} ${noun}${count === 1 ? "" : ending}`;
}

// A tie goes to the even digit, as in C's printf.
const decimalFormats = [0, 1, 2].map(digits => new Intl.NumberFormat("en-US", {
    minimumFractionDigits: digits, maximumFractionDigits: digits, roundingMode: "halfEven",
    useGrouping: false,
}));

function withDecimals(amount, digits) {
    const isExactInBinary = Number.isInteger(amount * 8);
    return isExactInBinary ? decimalFormats[digits].format(amount) : amount.toFixed(digits);
}

function inThreeDigits(value, units) {
    let amount = value, unit = 0;
    for (; amount >= 999.5 && unit + 1 < units.length; unit++) amount /= 1000;
    return `${withDecimals(amount, unit ? (amount < 9.995) + (amount < 99.95) : 0)} ${units[unit]}`;
}

// 1.36 MB: an amount.
const formatBytes = bytes => inThreeDigits(bytes, ["B", "KB", "MB", "GB", "TB", "PB", "EB"]);

const formatDuration = nanoseconds => inThreeDigits(nanoseconds, ["ns", "µs", "ms", "s"]);

// 1 MiB or 1,040 B: a block's exact size.
function formatSize(bytes) {
    const units = ["B", "KiB", "MiB", "GiB"];
    let amount = bytes, unit = 0;
    for (; amount && amount % 1024 === 0 && unit + 1 < units.length; unit++) amount /= 1024;
    return `${formatCount(amount)} ${units[unit]}`;
}

function formatPercent(share) {
    if (share > 0 && share < 0.005) return "<1%";
    if (share >= 0.995 && share < 1) return ">99%";
    return `${withDecimals(100 * share, 0)}%`;
}

// formatSigned(-2048, formatBytes) is "−2.05 KB".
function formatSigned(change, format) {
    return ["−", "", "+"][Math.sign(change) + 1] + format(Math.abs(change));
}

const capitalised = text => text.charAt(0).toUpperCase() + text.slice(1);

const baseName = path => path.slice(path.lastIndexOf("/") + 1);

// "words.c:15", "libfoo.so+0x1a2b" or null.
function locationPlace({file, line, address}) {
    if (!file) return address || null;
    return line ? `${baseName(file)}:${line}` : baseName(file);
}

// "words.c:15 in add_word", or as much of it as is known.
function locationText(location) {
    const place = locationPlace(location);
    if (!location.function || !place) return location.function || place || "[unknown]";
    return location.file ? `${place} in ${location.function}` : `${location.function} (${place})`;
}
