// What the board scrolls to when it changes, and where the focus goes when its control has gone.

import { $, all, isShown, isTyped } from "./dom.js";
import { inHand } from "./steady.js";
import { showTab } from "./tabs.js";

// How long after a move is answered its push may come, and how long its result outranks the next question.
const OWN_MS = 1500;
const RESULT_MS = 5000;
const HEADING_PX = 60;
const panel = $("panel-board");
let ownUntil = 0;
let result = { until: 0 };
let unseenScene = false;

const nextStep = () => all("form[data-offer] :is(.primary, .usual):enabled:not([data-own-left] *)", $("a-board")).find(isShown);
const scenes = () => all("[data-scene]", panel);

// Scrolls as little as will show the node, or its first `height` pixels.
function bring(node, height = Infinity) {
  if (!node?.isConnected || !isShown(node)) return;
  const [box, frame] = [node.getBoundingClientRect(), panel.getBoundingClientRect()];
  const below = box.top + Math.min(box.height, height) + 8 - frame.bottom;
  panel.scrollTop += Math.min(box.top - 8 - frame.top, Math.max(0, below));
}

function rescueFocus(focused) {
  if (focused.isConnected || document.activeElement !== document.body) return;
  // Never a button, which the next key would press.
  const place = (isShown(panel) && (nextStep()?.closest(".region") ?? panel)) || all(".panel").find(isShown);
  if (!place.hasAttribute("tabindex")) place.tabIndex = -1;
  place.focus({ preventScroll: true });
}

// Call before a change, and call what it returns afterwards.
export function watching() {
  const focused = document.activeElement;
  const urgent = all("[data-urgent]");
  const stepWas = nextStep()?.form.id;
  const scenesWere = scenes().map((node) => node.dataset.scene);
  const resultsWere = all("[data-result]", panel).map((node) => node.textContent);
  return () => {
    rescueFocus(focused);
    const own = performance.now() < ownUntil;
    const scene = scenes().find((node) => !scenesWere.includes(node.dataset.scene));
    const fresh = own && all("[data-result]", panel).find((node) => !resultsWere.includes(node.textContent));
    if (fresh) result = { node: fresh, until: performance.now() + RESULT_MS };
    unseenScene ||= Boolean(scene) && !isShown(panel);
    if (inHand(panel) && !own) return;
    const news = all("[data-urgent]").find((notice) => !urgent.includes(notice));
    if (news) {
      if (!isShown(panel) && (isTyped(document.activeElement) || all(".panel").some(inHand))) return;
      if (!isShown(panel)) showTab("board");
      panel.scrollTop = 0;
      bring(news, 4 * HEADING_PX);
      return;
    }
    // Each of these outranks the one before it.
    const step = nextStep();
    if (step && step.form.id !== stepWas && !$("a-notices").querySelector(".region")) {
      bring(step);
      bring(step.closest(".region"), HEADING_PX);
    } else if (!fresh && !scene) return;
    if (performance.now() < result.until) bring(result.node);
    bring(scene);
  };
}

$("a-board").addEventListener("sending", () => {
  ownUntil = Infinity;
  result = { until: 0 };
});
// Once someone has begun on a form, their last move is done with.
panel.addEventListener("input", () => (ownUntil = 0));
document.addEventListener("answered", () => (ownUntil = Math.min(ownUntil, performance.now() + OWN_MS)));
document.addEventListener("tabshown", () => {
  if (!unseenScene || !isShown(panel)) return;
  unseenScene = false;
  if (!inHand(panel)) panel.scrollTop = 0;
});
