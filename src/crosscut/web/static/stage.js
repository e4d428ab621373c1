// The shared screen: how things stand, and over that one moment at a time.

import "./stage_tray.js";
import { $, all, here } from "./dom.js";
import { stayConnected } from "./live.js";
import { arrange, parse } from "./morph.js";
import { fit } from "./stage_fit.js";
import { Queue } from "./stage_queue.js";
import { hush, play } from "./stage_sound.js";

// How many seconds a moment outstays its time if none follows. A card may be a map that people want to talk over.
const LINGER = { usually: 4, overATitle: 25, card: 60 };
// These tell the truth at once. The rest would give away dice that have yet to land.
const URGENT = ["waiting", "curtain"];

const queue = new Queue();
const areas = {};
// What has changed, each with the number of the last move that the stage must reach before showing it.
let held = [];
let lastMove = 0;
// When the moment that is showing gives its result, which its stylesheet says.
let lands = 0;

const now = () => performance.now() / 1000;
const still = matchMedia("(prefers-reduced-motion: reduce)");

function draw(changed) {
  for (const [area, html] of Object.entries(changed)) {
    areas[area] = html;
    if (area === "mood") document.body.dataset.mood = html;
    else arrange($(area), [...parse(`<div>${html}</div>`).childNodes]);
  }
  if (!Object.keys(changed).length) return;
  document.body.dataset.rest = $("rest").firstElementChild?.dataset.rest ?? "";
  refit();
}

function refit() {
  for (const box of all(".box")) fit(box);
}

function showMoment() {
  const moment = queue.showing && parse(queue.showing.html);
  $("moment").replaceChildren(...(moment ? [moment] : []));
  document.body.dataset.playing = moment?.dataset.kind ?? "";
  if (!moment) return;
  for (const die of all(".hand .throw", moment)) die.style.setProperty("--luck", Math.random().toFixed(2));
  fit($("moment"));
  const wait = still.matches ? 0 : parseFloat(getComputedStyle(moment).getPropertyValue("--wait"));
  lands = now() + wait;
  play(moment, wait);
}

function release(reached) {
  const ready = held.filter(({ n }) => n <= reached);
  held = held.filter(({ n }) => n > reached);
  draw(Object.assign({}, ...ready.map(({ changed }) => changed)));
}

function tick() {
  const before = queue.showing;
  queue.advance(now());
  const { showing, waiting } = queue;
  const { playing, rest } = document.body.dataset;
  const linger = LINGER[playing === "card" && $("moment").querySelector("img") ? "card" : rest === "billing" ? "overATitle" : "usually"];
  if (showing && now() > showing.began + showing.seconds + linger) queue.remove((each) => each === showing);
  if (queue.showing !== before) showMoment();
  const tumbling = queue.showing && now() < lands;
  release((tumbling ? showing.n : waiting[0]?.n ?? Infinity) - 1);
}

function hear(frame) {
  const changed = { ...frame.areas, ...("mood" in frame && { mood: frame.mood }) };
  for (const area of URGENT.filter((each) => each in changed)) {
    draw({ [area]: changed[area] });
    delete changed[area];
  }
  if (frame.clear || frame.gone) {
    const before = queue.showing;
    queue.remove(({ n }) => frame.clear || frame.gone.includes(n));
    if (queue.showing !== before) showMoment();
    if (frame.clear) hush();
  }
  for (const move of frame.moves ?? []) {
    queue.add(move, now());
    lastMove = move.n;
  }
  held.push({ n: lastMove, changed });
  // What has been taken back must not stay while the stage catches up.
  if (frame.clear || frame.gone) release(Infinity);
  tick();
}

setInterval(tick, 100);
addEventListener("resize", () => draw(areas));
// A picture's size is known only once it has come.
document.addEventListener("load", refit, { capture: true });
stayConnected((frame) => {
  if (frame.ended) location.replace(`${here}?ended=${frame.ended}`);
  else hear(frame);
  document.body.dataset.live = "";
});
