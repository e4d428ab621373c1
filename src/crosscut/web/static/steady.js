// While the page changes, a form in hand keeps its place on screen, and a button that slides ignores taps for a moment.

import { SENDS, all, isShown } from "./dom.js";

// Longer than the gap in a double tap, and than it takes to stop a finger that is already coming down.
const SETTLE_MS = 400;
const SLID_PX = 8;
const timers = new WeakMap();

export function deafen(button) {
  button.dataset.ownSlid = "";
  clearTimeout(timers.get(button));
  timers.set(button, setTimeout(() => delete button.dataset.ownSlid, SETTLE_MS));
}

function places() {
  const buttons = all(`form[data-offer]:not(.top *) ${SENDS}, #go-on button, [data-discard]`).filter(isShown);
  return new Map(buttons.map((button) => [button, button.getBoundingClientRect()]));
}

function isInView(node, panel) {
  const [box, frame] = [node.getBoundingClientRect(), panel.getBoundingClientRect()];
  return isShown(node) && box.bottom > frame.top && box.top < frame.bottom;
}

// The control that someone is in, or else a form that they have begun and can see.
export function inHand(panel) {
  const focused = document.activeElement;
  if (panel.contains(focused) && focused.matches("[data-own-draft] :is(input, select, textarea)")) return focused;
  return all("[data-own-draft]", panel).find((form) => isInView(form, panel));
}

// Where there is not enough to scroll, blank space above or below makes up the difference.
function shift(panel, by) {
  const pad = (side, size) => panel.style.setProperty(`--${side}`, `${Math.max(0, size)}px`);
  const above = parseFloat(panel.style.getPropertyValue("--above")) || 0;
  const wanted = panel.scrollTop + by - above;
  const plenty = Math.max(0, wanted) + panel.clientHeight;
  pad("above", -wanted);
  pad("below", plenty);
  pad("below", plenty - (panel.scrollHeight - panel.clientHeight - Math.max(0, wanted)));
  panel.scrollTop = Math.max(0, wanted);
}

function holding(panel) {
  const held = inHand(panel);
  const [top, kin] = [held?.getBoundingClientRect().top, held?.dataset.form];
  return () => {
    const now = kin ? all("[data-own-draft]", panel).find((form) => form.dataset.form === kin) : held && inHand(panel);
    if (!now || now.matches("form") !== held.matches("form")) panel.style.cssText = "";
    else if (Math.abs(now.getBoundingClientRect().top - top) >= 1) shift(panel, now.getBoundingClientRect().top - top);
  };
}

// `then` may scroll, once everything is back in its place.
export function steadily(change, then) {
  const before = places();
  const restores = all(".panel:not(#panel-journal)").filter(isShown).map(holding);
  change();
  for (const restore of restores) restore();
  then?.();
  for (const [button, { x, y }] of places()) {
    const was = before.get(button);
    if (!was || Math.hypot(x - was.x, y - was.y) > SLID_PX) deafen(button);
  }
}
