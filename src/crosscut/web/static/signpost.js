// When it is your move and all of it is below the screen, a button says so and leads there.

import { $, all, isShown } from "./dom.js";

// With less than this in sight, a move has not been noticed.
const PEEK_PX = 70;
const [panel, sign] = [$("panel-board"), $("to-move")];

// A move that is covered is found by its lid, and so is one that is folded away, if there is no other.
function moves() {
  const forms = all("#a-board :is(form[data-carries], [data-asks])");
  const found = (lid) => forms.map((form) => (isShown(form) ? form : form.closest(lid))).filter((each) => each && isShown(each));
  const inReach = found(".cover");
  return inReach.length ? inReach : found("details");
}

export function signpost() {
  const due = isShown(panel) && $("go-on").hidden && document.querySelector("#a-status [data-yours]") && !document.querySelector("#a-notices [data-urgent]");
  const boxes = due ? moves().map((each) => each.getBoundingClientRect()) : [];
  const foot = panel.getBoundingClientRect().bottom;
  sign.hidden = !boxes.length || boxes.some((box) => box.top + Math.min(box.height, PEEK_PX) <= foot);
}

sign.addEventListener("click", () => {
  const region = moves()[0]?.closest(".region");
  if (!region) return;
  const [box, frame] = [region.getBoundingClientRect(), panel.getBoundingClientRect()];
  panel.scrollTop += Math.min(box.top - frame.top - 8, box.bottom - frame.bottom + 8);
  // The sign is about to go, and the focus must not land on a button that makes a move.
  region.tabIndex = -1;
  region.focus({ preventScroll: true });
});
panel.addEventListener("scroll", signpost, { passive: true });
document.addEventListener("tabshown", signpost);
const resizes = new ResizeObserver(signpost);
for (const each of [panel, ...panel.children]) resizes.observe(each);
