// The replay page: each step is fetched as a page, and patched in so that folds and scrolling stay as they are.

import "./covers.js";
import { $ } from "./dom.js";
import { arrange } from "./morph.js";

const [slider, play] = [$("reel-step"), $("reel-play")];
let shown = slider.valueAsNumber;
let fetching = false;
let timer;

function stop() {
  timer = clearTimeout(timer);
  play.textContent = "Play";
}

function playOn() {
  clearTimeout(timer);
  if (shown >= slider.max) return stop();
  const words = $("reel-lines").innerText.split(/\s+/).length;
  timer = setTimeout(() => go(1), Math.min(900 + 200 * words, 9000));
  play.textContent = "Pause";
}

// One request at a time, so a dragged slider asks only for where it has got to.
async function catchUp() {
  if (fetching || shown === slider.valueAsNumber) return;
  const [wanted, address] = [slider.valueAsNumber, `?${new URLSearchParams(new FormData(slider.form))}`];
  fetching = true;
  const reply = await fetch(address).catch(() => null);
  const html = reply?.ok && (await reply.text().catch(() => null));
  fetching = false;
  if (reply?.status === 404) return location.assign(address);
  if (!html) {
    slider.value = shown;
    $("reel-place").textContent = "No connection";
    return stop();
  }
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const id of ["a-board", "reel-boards", "reel-place"]) arrange($(id), [...page.getElementById(id).childNodes]);
  $("reel-lines").replaceChildren(...page.getElementById("reel-lines").childNodes);
  $("reel-lines").scrollTop = 0;
  slider.max = page.getElementById("reel-step").max;
  history.replaceState(null, "", address);
  shown = wanted;
  if (timer) playOn();
  catchUp();
}

function go(by) {
  slider.valueAsNumber += by;
  catchUp();
}

function byHand(by) {
  stop();
  go(by);
}

slider.addEventListener("input", () => byHand(0));
$("reel-back").addEventListener("click", () => byHand(-1));
$("reel-next").addEventListener("click", () => byHand(1));
play.addEventListener("click", () => {
  if (timer) return stop();
  playOn();
  go(1);
});
document.addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && !altKey && !metaKey && !target.matches("input")) byHand(by);
});
