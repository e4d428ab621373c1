// The journal: new lines, replaced lines, earlier lines, and what has not been read.

import { $, here, isShown, make } from "./dom.js";
import { stamp } from "./times.js";
import { raiseXCard } from "./xcard.js";

const KEPT = 300;
const PRIVATE = "Something private is in your journal.";
const [list, scroll] = [$("journal"), $("scroll")];
let read = Number(localStorage.getItem(here) ?? Infinity);
// Whether the journal keeps to its end. Only its reader's own scrolling changes that.
let following = true;
let lastTop = 0;
// Whether the next private lines are this seat's own, which it has just asked for.
let expecting = false;
let count;

// How many lines this page has heard of.
export const linesHeard = () => count;

function item({ n, html, at }) {
  const li = make("li", { id: `line-${n}`, innerHTML: html });
  li.dataset.n = n;
  if (at) li.dataset.at = at;
  return li;
}

// Whispers and secrets stay off the board, where a neighbour might glance, and are not read aloud.
const said = (li) => (li.querySelector(".cover") ? make("span", { textContent: PRIVATE }) : li.querySelector(".said"));
const offerEarlier = () => ($("earlier").hidden = !(list.firstElementChild?.dataset.n > 1));

function keepUp() {
  const lines = [...list.children];
  const showing = isShown(scroll) && !document.hidden;
  if (following && isShown(scroll)) scroll.scrollTop = scroll.scrollHeight;
  if (lines.length && ((showing && following) || read === Infinity)) {
    localStorage.setItem(here, (read = Number(lines.at(-1).dataset.n)));
  }
  const unread = lines.filter((li) => li.dataset.n > read && li.querySelector(".words") && !li.querySelector("[data-reword]")).length;
  Object.assign($("unread"), { textContent: unread, hidden: !unread });
}

function replace(li, html) {
  const open = li.querySelector(".cover[open]");
  li.innerHTML = html;
  if (open) li.querySelector(".cover").open = true;
}

function summarise(added, afresh) {
  const news = afresh ? null : added.filter((li) => li.querySelector(".as-moment, .hands, .as-x-card")).pop();
  const latest = news ?? list.lastElementChild;
  if (latest) $("latest").replaceChildren(...said(latest).cloneNode(true).childNodes);
  const card = latest?.querySelector("[data-entry]")?.dataset.entry;
  Object.assign($("latest-card"), { hidden: !card }).dataset.entry = card ?? "";
  if (!afresh) $("announcer").textContent = [...new Set(added.map((li) => said(li).textContent.trim()))].join(" ");
}

export function showLines({ lines, afresh, after }) {
  const [heard, inForce] = [count, document.querySelector("[data-x-card]")];
  count = after;
  if (afresh) list.replaceChildren();
  const added = [];
  for (const line of lines) {
    if (!line.replaces) added.push(list.appendChild(item(line)));
    else if ($(`line-${line.replaces}`)) replace($(`line-${line.replaces}`), line.html);
  }
  following ||= Boolean(afresh);
  while (following && list.children.length > KEPT) list.firstElementChild.remove();
  if (afresh) added.find((li) => li.dataset.n > read)?.classList.add("since");
  const own = expecting ? added.flatMap((li) => li.querySelector(".line.own") ?? []) : [];
  for (const line of own) line.closest(".cover").open = true;
  expecting &&= !own.length;
  if (added.some((li) => li.dataset.n > heard && li.querySelector(".as-x-card"))) raiseXCard(inForce);
  summarise(added, afresh);
  stamp(list);
  offerEarlier();
  keepUp();
}

scroll.addEventListener("scroll", () => {
  if (!isShown(scroll)) return;
  if (scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 24) following = true;
  else if (scroll.scrollTop < lastTop) following = false;
  lastTop = scroll.scrollTop;
  if (following && !$("unread").hidden) keepUp();
});
// A fold or a keyboard that opens takes room from the journal.
const resizes = new ResizeObserver(keepUp);
for (const each of [scroll, list]) resizes.observe(each);
for (const name of ["tabshown", "visibilitychange"]) document.addEventListener(name, keepUp);
$("a-talk")?.addEventListener("sending", () => (following = expecting = true));
document.addEventListener("tabshown", () => (expecting = false));

$("earlier").addEventListener("click", async () => {
  const first = list.firstElementChild;
  const reply = await fetch(`${here}/lines?before=${first.dataset.n}`).catch(() => null);
  const lines = reply?.ok ? await reply.json() : [];
  if (first !== list.firstElementChild) return;
  const top = first.getBoundingClientRect().top;
  following = false;
  first.before(...lines.map(item));
  stamp(list);
  offerEarlier();
  scroll.scrollTop += first.getBoundingClientRect().top - top;
});

list.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-reword]")) return;
  const li = target.closest("li");
  for (const input of $("words-dialog").querySelectorAll("[name=line]")) input.value = li.dataset.n;
  $("words").value = li.querySelector(".words").textContent;
  $("words-dialog").showModal();
});
