// The X-card's banner. It shows on every tab and over any dialog, takes no focus, and stays until it has been seen.

import { $, all } from "./dom.js";
import { steadily } from "./steady.js";

const banner = $("x-card");
const home = banner.parentElement;

// With its keyboard up, a phone may have slid the top of the page out of sight.
function place() {
  const parent = document.querySelector("dialog[open]") ?? home;
  if (banner.parentElement !== parent) parent.prepend(banner);
  const hiddenAbove = parent === home ? (window.visualViewport?.offsetTop ?? 0) - home.getBoundingClientRect().top : 0;
  banner.style.top = `${Math.max(0, hiddenAbove)}px`;
}

export function raiseXCard(again) {
  banner.hidden = false;
  banner.querySelector("b").textContent = again ? "The X-card, again." : "The X-card.";
  place();
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
}

const lower = () => steadily(() => (banner.hidden = true));

banner.querySelector("button").addEventListener("click", lower);
document.addEventListener("sending", ({ target }) => target.dataset.move === "resume" && lower());
for (const dialog of all("dialog")) dialog.addEventListener("close", place);
for (const name of ["scroll", "resize"]) window.visualViewport?.addEventListener(name, () => banner.hidden || place());
