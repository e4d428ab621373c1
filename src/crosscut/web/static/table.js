// The table page: tabs, rules on tap, and regions swapped in as they change.

import "./page.js";
import "./moves.js";
import { restoreDrafts } from "./drafts.js";
import { markRead, showLines } from "./journal.js";
import { stayConnected } from "./live.js";
import { arrange, parse } from "./morph.js";

const $ = (id) => document.getElementById(id);
const wide = matchMedia("(min-width: 900px)");
const title = document.title;
// A tap this soon after the board changed under a finger that just tapped is the second half of a double tap.
const SETTLE_MS = 350;
let lastTap = { at: 0 };
// Whether the focus is resting on the board because the control that had it has gone.
let parked = false;

function showTab(tab) {
  document.body.dataset.tab = tab;
  const current = wide.matches && tab === "board" ? "journal" : tab;
  for (const button of document.querySelectorAll(".tabs button")) {
    if (button.dataset.tab === current) button.setAttribute("aria-current", "true");
    else button.removeAttribute("aria-current");
  }
  markRead(true);
}

function showRule(number) {
  const rule = $(`rule-${number}`).cloneNode(true);
  rule.removeAttribute("id");
  $("rule-dialog").firstElementChild.replaceChildren(rule);
  $("rule-dialog").showModal();
}

const typing = () => document.activeElement?.matches("textarea, input:not([type=radio], [type=checkbox])");
const inReach = (button) => !button.closest("details:not([open])") && button.offsetParent !== null;
const nextStep = () => [...$("a-board").querySelectorAll("form[data-offer] :is(.primary, .usual):enabled")].find(inReach);

function showAreas(areas) {
  const urgent = new Set(document.querySelectorAll("[data-urgent]"));
  const focused = document.activeElement;
  const stepBefore = nextStep()?.form.id;
  for (const [area, regions] of Object.entries(areas)) {
    const wanted = regions.map((each) => (each.startsWith("<") ? parse(each) : each));
    if ($(`a-${area}`)) arrange($(`a-${area}`), wanted);
  }
  restoreDrafts();
  document.title = document.querySelector("[data-yours]") ? `Your move · ${title}` : title;
  const step = nextStep();
  if (!focused.isConnected || (parked && focused === $("panel-board"))) {
    (step ?? $("panel-board")).focus({ preventScroll: true });
    parked = !step;
  }
  if (typing()) return;
  if ([...document.querySelectorAll("[data-urgent]")].some((notice) => !urgent.has(notice))) {
    if (!wide.matches) showTab("board");
    $("panel-board").scrollTop = 0;
  } else if (step && step.form.id !== stepBefore && !$("a-notices").children.length) {
    step.scrollIntoView({ block: "nearest" });
  }
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.tab) showTab(button.dataset.tab);
  if (button?.dataset.rule) showRule(button.dataset.rule);
  if (event.target.matches("dialog#rule-dialog")) event.target.close();
  if (button?.form?.dataset.offer && button.type === "submit" && event.detail) {
    const { timeStamp: at, clientX: x, clientY: y } = event;
    if (event.detail > 1 && at - lastTap.at < SETTLE_MS && Math.hypot(x - lastTap.x, y - lastTap.y) < 20) event.preventDefault();
    lastTap = { at, x, y };
  }
});

// The primer is on offer until this browser has made a few moves in the game.
function offerPrimer(moves) {
  const primer = $("primer");
  if (!primer) return;
  const key = `moves in ${primer.dataset.game}`;
  localStorage.setItem(key, Number(localStorage.getItem(key)) + moves);
  primer.hidden = localStorage.getItem(key) >= 3;
}

offerPrimer(0);
$("a-board").addEventListener("submit", ({ target }) => offerPrimer(target.closest(".lobby") ? 0 : 1));
wide.addEventListener("change", () => showTab(document.body.dataset.tab));
document.addEventListener("visibilitychange", () => markRead());
restoreDrafts();
document.querySelector(`.tabs [data-tab=${wide.matches ? "journal" : "board"}]`).setAttribute("aria-current", "true");
stayConnected((frame) => {
  if (frame.areas) showAreas(frame.areas);
  if (frame.lines) showLines(frame);
  document.body.dataset.live = "";
});
