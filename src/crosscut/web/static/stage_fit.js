// Nothing on the stage scrolls. What is too tall is drawn smaller, though no type goes below the least size, and is then cut short.

import { all } from "./dom.js";

const SCALES = [1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.52];
const SHORT_ENOUGH = 60;

function longestText(within) {
  const walker = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
  let longest = null;
  while (walker.nextNode()) {
    if (walker.currentNode.data.trim().length > (longest?.length ?? SHORT_ENOUGH)) longest = walker.currentNode;
  }
  return longest;
}

export function fit(box) {
  const inside = box.lastElementChild;
  const tooTall = () => inside && inside.offsetHeight > box.clientHeight;
  for (const scale of SCALES) {
    box.style.setProperty("--fit", scale);
    if (!tooTall()) return;
  }
  while (tooTall()) {
    const text = longestText(inside);
    const letters = [...(text?.data.trim() ?? "")];
    const last = all("li:not([hidden])", inside).pop();
    if (text) text.data = `${letters.slice(0, letters.length * 0.85).join("").trimEnd()}…`;
    else if (last) last.hidden = true;
    else return;
  }
}
