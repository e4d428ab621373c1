// What every part of a page needs.

export const $ = (id) => document.getElementById(id);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
// crypto.randomUUID is missing over plain HTTP.
export const newId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
export const here = document.body.dataset.here;
export const SENDS = "button:not([type=button])";

export const isTyped = (node) => node.matches("textarea, input:not([type=radio], [type=checkbox], [readonly])");
export const isShown = (node) => !node.closest("details:not([open]) > :not(summary)") && node.getClientRects().length > 0;

// Opens the folds around a node, and picks any pane that it is in. A covered secret stays covered unless `uncover`.
export function reveal(node, uncover = false) {
  for (let part = node; part; part = part.parentElement) {
    if (part.matches(uncover ? "details" : "details:not(.cover)")) part.open = true;
    if (part.matches(".chip + .pane")) part.previousElementSibling.control.checked = true;
  }
}

// Kept through a reload, for this seat in this tab.
export const recall = (key) => JSON.parse(sessionStorage.getItem(`${here} ${key}`));
export const remember = (key, value) => sessionStorage.setItem(`${here} ${key}`, JSON.stringify(value));
