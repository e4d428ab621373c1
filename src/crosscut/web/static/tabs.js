// Which panel is showing.

import { all } from "./dom.js";

const wide = matchMedia("(min-width: 900px)");

export function showTab(tab) {
  document.body.dataset.tab = tab;
  const current = wide.matches && tab === "board" ? "journal" : tab;
  for (const button of all(".tabs button")) {
    if (button.dataset.tab === current) button.setAttribute("aria-current", "true");
    else button.removeAttribute("aria-current");
  }
  document.dispatchEvent(new Event("tabshown"));
}

for (const button of all(".tabs button")) button.addEventListener("click", () => showTab(button.dataset.tab));
wide.addEventListener("change", () => showTab(document.body.dataset.tab));
