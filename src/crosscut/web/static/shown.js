// A card that someone has shown heads the board, until its reader opens it, puts it away or makes a move.

import { $, here } from "./dom.js";

const KEY = `${here} put away`;
const KEPT = 50;
const shown = () => $("a-scene").querySelector("[data-shown]");
const putAway = () => localStorage.getItem(KEY)?.split(" ") ?? [];

export function showCard() {
  shown()?.toggleAttribute("data-own-new", !putAway().includes(shown().dataset.shown));
}

// `update` is how the board changes.
export function keepShownCard(update) {
  const done = () => {
    if (!shown()?.hasAttribute("data-own-new")) return;
    localStorage.setItem(KEY, [...putAway(), shown().dataset.shown].slice(-KEPT).join(" "));
    update(() => {});
  };
  $("a-scene").addEventListener("click", ({ target }) => target.closest("[data-shown] button") && done());
  $("a-board").addEventListener("sending", done);
  showCard();
}
