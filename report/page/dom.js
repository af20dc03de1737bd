// Builds elements. Strings become text nodes and never markup.
/* global printable */
/* exported pageData, element, svgElement, fill, card, tile, badge, noticeBox, sourceLine, table,
   masthead, endingBadge */

const pageData = JSON.parse(document.getElementById("data").textContent);

const isAbsent = value => value === null || value === undefined || value === false;

// Children may be nested in arrays. Those that are null, undefined or false are left out.
function fill(node, ...children) {
    const present = children.flat(Infinity).filter(child => !isAbsent(child));
    node.replaceChildren();
    for (const child of present) node.append(child instanceof Node ? child : printable(child));
    return node;
}

// An attribute whose value is a function is a listener: {click: event => ...}.
function equip(node, classes, attributes, children) {
    if (classes.length) node.classList.add(...classes);
    for (const [name, value] of Object.entries(attributes || {})) {
        if (typeof value === "function") node.addEventListener(name, value);
        else if (!isAbsent(value)) node.setAttribute(name, value);
    }
    return fill(node, children);
}

// element("a.dim.small", {href}, "text")
function element(selector, attributes, ...children) {
    const [tag, ...classes] = selector.split(".");
    return equip(document.createElement(tag), classes, attributes, children);
}

function svgElement(selector, attributes, ...children) {
    const [tag, ...classes] = selector.split(".");
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    return equip(node, classes, attributes, children);
}

function card({title, subtitle, controls, id}, ...children) {
    const words = element("div", null,
        element("h2", null, title), subtitle && element("p", null, subtitle));
    const head = element("div.card-head", null,
        words, controls && element("div.controls", null, controls));
    return element("section.card", {id}, head, children);
}

// Belongs in a "dl.tiles".
function tile(label, figure, ...remarks) {
    return element("div.tile", null,
        element("dt", null, label),
        element("dd.figure", null, figure),
        remarks.filter(Boolean).map(remark => element("dd.remark", null, remark)));
}

// The tone is warning, note, good, bad or plain.
const badge = (tone, text) => element(`span.badge.${tone}`, null, text);

const endingBadge = ending => ending && badge(ending.is_failure ? "bad" : "plain", ending.text);

function noticeBox({kind, text}) {
    return kind === "remark"
        ? element("p.notice", null, element("strong", null, "Notice: "), text)
        : element("p.notice.bad", null, element("strong", null, "⚠ "), text);
}

// Each word is a box, so that a line wraps at its spaces and not inside "->".
const sourceLine = ({source}) => source && element("code.source", null,
    source.split(/( +)/).map((part, index) => (index % 2 ? part : element("span", null, part))));

// Each column is {title, cell: row => children, isNumber}.
function table(columns, rows) {
    const cell = (tag, column, content) =>
        element(column.isNumber ? `${tag}.number` : tag, null, content);
    const line = row => element("tr", null,
        columns.map(column => cell("td", column, column.cell(row))));
    return element("div.scroller", null, element("table", null,
        element("thead", null,
            element("tr", null, columns.map(column => cell("th", column, column.title)))),
        element("tbody", null, rows.map(line))));
}

function logo() {
    const block = (x, y, width, colour) =>
        svgElement("rect", {x, y, width, height: 5, rx: 1.5, fill: `var(--${colour})`});
    return svgElement("svg", {width: 19, height: 19, "aria-hidden": "true"},
        block(0, 0, 5, "orange"), block(0, 7, 12, "purple"), block(0, 14, 19, "blue"));
}

function masthead(title, ...besideTitle) {
    return element("header.masthead", null, element("div.title-row", null,
        element("span.brand", null, logo(), "heapshape"), element("h1", null, title), besideTitle));
}
