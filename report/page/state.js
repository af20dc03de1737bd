// All that the reader has selected is in the URL's fragment, so a link shows the same view.
/* exported stateOf, stateLink, viewLink, goTo, rememberQuietly */

const currentState = () => new URLSearchParams(window.location.hash.slice(1));

const stateOf = name => currentState().get(name) || "";

// An empty or null value removes the name.
function stateLink(changes) {
    const state = currentState();
    for (const [name, value] of Object.entries(changes)) {
        if (value === null || value === "") state.delete(name);
        else state.set(name, value);
    }
    return `#${state}`;
}

// Keeps the scope, and forgets what was selected within the view that is left.
function viewLink(view, changes) {
    const cleared = Object.fromEntries([...currentState().keys()].map(name => [name, null]));
    return stateLink({...cleared, view, scope: stateOf("scope"), ...changes});
}

// Setting an empty fragment would scroll to the top.
function goTo(link) {
    window.history.pushState(null, "", link);
    window.dispatchEvent(new Event("hashchange"));
}

// For a change that the caller shows by itself, and that is not worth a step of history.
const rememberQuietly = changes => window.history.replaceState(null, "", stateLink(changes));
