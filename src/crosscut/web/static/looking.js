// Tells the server while someone is looking at the table, so that it does not notify them.

import { here } from "./dom.js";
import { sayUp } from "./live.js";

const SAY_MS = 10000;
// A page that is left on a screen, with nobody at it, must not keep its owner's phone silent.
const IDLE_MS = 180000;

let touched = Date.now();
let looking = false;

async function clearNotifications() {
  const registration = await navigator.serviceWorker?.getRegistration();
  for (const each of (await registration?.getNotifications({ tag: new URL(here, location).href })) ?? []) each.close();
}

function check() {
  const was = looking;
  looking = !document.hidden && Date.now() - touched < IDLE_MS;
  if (looking) sayUp("look");
  else if (was && document.hidden) sayUp("away");
  if (looking && !was) clearNotifications().catch(() => {});
}

function touch() {
  touched = Date.now();
  if (!looking) check();
}

for (const act of ["pointerdown", "pointermove", "keydown", "wheel"]) addEventListener(act, touch, { passive: true, capture: true });
document.addEventListener("visibilitychange", () => {
  touched = Date.now();
  check();
});
addEventListener("connected", check);
setInterval(check, SAY_MS);
