// The stage shows no controls until someone moves a pointer or presses a key, and soon hides them again.

import { $ } from "./dom.js";
import { isOn, toggle } from "./stage_sound.js";

const SHOWN_MS = 4000;
const root = document.documentElement;
let hiding;

function show({ type }) {
  const hidden = !document.body.hasAttribute("data-tray");
  document.body.dataset.tray = "";
  // A TV's remote has only arrows and OK, so there must be something for it to press.
  if (hidden && type === "keyup") $("sound").focus();
  clearTimeout(hiding);
  hiding = setTimeout(() => delete document.body.dataset.tray, SHOWN_MS);
}

// Only where the page is served over HTTPS, or from this machine.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});

for (const name of ["pointermove", "click", "keyup"]) addEventListener(name, show);
$("sound").addEventListener("click", () => {
  toggle();
  $("sound").setAttribute("aria-pressed", isOn());
});
$("whole").hidden = !root.requestFullscreen;
$("whole").addEventListener("click", () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()));
document.addEventListener("fullscreenchange", () => $("whole").setAttribute("aria-pressed", Boolean(document.fullscreenElement)));
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
