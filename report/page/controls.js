// Controls that read and change the state. Each has an id, by which it keeps the focus.
/* global element, card, stateOf, stateLink, goTo, rememberQuietly, layersOf, WEIGHTS */
/* exported switcher, searchBox, chosenLayer, layerSwitcher, matcher, shortenedList,
   emptyLayerCard, weightColumns, weightCell, sortingHeader */

// Each option is {name, title, meaning}. `forgets` names the state that depends on the choice.
function switcher({key, label, options, chosen, forgets = []}) {
    const changes = Object.fromEntries(forgets.map(name => [name, null]));
    return element("div.switcher", {role: "group", "aria-label": label},
        options.map(option => element("button", {
            id: `${key}-${option.name}`,
            title: option.meaning,
            "aria-pressed": String(option.name === chosen),
            click: () => goTo(stateLink({...changes, [key]: option.name})),
        }, option.title)));
}

function searchBox(key, label, update) {
    return element("input", {
        id: key, type: "search", placeholder: label, "aria-label": label, value: stateOf(key),
        input: event => {
            rememberQuietly({[key]: event.target.value});
            update();
        },
    });
}

// Returns a test of whether any of some texts holds what was typed, in either case.
function matcher(key) {
    const wanted = stateOf(key).trim().toLowerCase();
    return texts => texts.some(text => text && text.toLowerCase().includes(wanted));
}

const chosenLayer = report => layersOf(report)[Number(stateOf("layer"))] || report;

function layerSwitcher(report) {
    const layers = layersOf(report);
    return layers.length > 1 && switcher({
        key: "layer",
        label: "Heap or pool",
        options: layers.map((layer, index) =>
            ({name: index, title: index ? `Pool ${layer.name}` : "Heap"})),
        chosen: layers.indexOf(chosenLayer(report)),
        forgets: ["callsite", "zoom", "size"],
    });
}

// The rows that are shown of a long list, and a button for more. `including` is a position.
function shortenedList(items, including = 0, firstRows = 40) {
    const limit = Math.max(Number(stateOf("rows")) || 0, firstRows, including + 1);
    const more = items.length > limit && element("button.button", {
        id: "more",
        click: () => goTo(stateLink({rows: 4 * limit})),
    }, "Show more");
    return {shown: items.slice(0, limit), more};
}

const weightCell = (weight, item) =>
    (weight.of(item) ? weight.format(weight.of(item)) : element("span.dim", null, "–"));

function sortingHeader({name, title, meaning}, isChosen, arrow, changes = {}) {
    return element("button.sorter", {
        id: `sort-${name}`,
        title: meaning,
        "aria-pressed": String(isChosen),
        click: () => goTo(stateLink({sort: name, ...changes})),
    }, title, isChosen && ` ${arrow}`);
}

// For table(). With the weight that the rows are sorted by, the headers sort.
const weightColumns = sortedBy => WEIGHTS.map(weight => ({
    title: sortedBy ? sortingHeader(weight, weight === sortedBy, "↓") : weight.title,
    isNumber: true,
    cell: item => weightCell(weight, item),
}));

const emptyLayerCard = report =>
    card({title: "No allocations were recorded on the heap", controls: layerSwitcher(report)});
