// Editing and sharing the chronicle. Each change is a move, after which the page is fetched again and put in place.

import { $, all } from "./dom.js";

const ASK_EVERY_MS = 4000;
// For each move that is written: what its key is called, the label of its box, and the help under it.
const WRITTEN = {
  add_passage: ["after", "Add a passage", "It goes in the story for everyone. You can change or erase it later."],
  edit_passage: ["key", "Your passage", ""],
  retitle_part: ["key", "Title", "Leave it empty to have the first title back."],
};
// A move that got no answer keeps its id, so that trying again cannot double it.
const unanswered = new Map();
let writing = null;
let busy = false;

// Resolves to why the move was refused, or to null.
async function post(offer, args) {
  const form = Object.fromEntries(Object.entries(args).map(([name, value]) => [name, [value]]));
  const what = JSON.stringify([offer, form]);
  if (!unanswered.has(what)) unanswered.set(what, crypto.getRandomValues(new Uint32Array(3)).join("-"));
  const body = JSON.stringify({ id: unanswered.get(what), offer, form });
  const reply = await fetch($("desk").dataset.move, { method: "POST", body, headers: { "content-type": "application/json" } }).catch(() => null);
  if (!reply || reply.status >= 500) return "The server did not answer, so that may not have counted. It is safe to try again.";
  unanswered.delete(what);
  return reply.ok ? null : (await reply.json().catch(() => null))?.detail ?? "The server refused that.";
}

async function fetched() {
  const html = await fetch(location.href).then((reply) => (reply.ok ? reply.text() : null)).catch(() => null);
  return html && new DOMParser().parseFromString(html, "text/html");
}

function showSharing(open) {
  $("share").hidden = !open;
  document.querySelector("[data-opens]").setAttribute("aria-expanded", open);
}

function renewDesk(fresh) {
  const open = $("share") && !$("share").hidden;
  $("desk").replaceWith(fresh.getElementById("desk"));
  if (open) showSharing(true);
}

// Only the passages that changed are replaced, so that pictures do not load again and the page does not jump.
function renew(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!old.matches(".book, .chapter") || old.tagName !== fresh.tagName) return old.replaceWith(fresh);
  const had = new Map([...old.children].filter((child) => child.id).map((child) => [child.id, child]));
  const wanted = [...fresh.children].map((child) => {
    const was = had.get(child.id);
    had.delete(child.id);
    if (!was || !(was.matches(".chapter") || was.isEqualNode(child))) return child;
    renew(was, child);
    return was;
  });
  const staying = new Set(wanted);
  for (const child of [...old.children]) if (!staying.has(child)) child.remove();
  wanted.forEach((child, at) => old.children[at] === child || old.insertBefore(child, old.children[at] ?? null));
}

async function refresh(id) {
  const fresh = await fetched();
  if (!fresh) return say($("trouble"), "The page could not be brought up to date. Reload it.");
  const top = $(id)?.getBoundingClientRect().top;
  renewDesk(fresh);
  renew(document.querySelector(".book"), fresh.querySelector(".book"));
  if (!$(id) || top === undefined) return;
  scrollBy(0, $(id).getBoundingClientRect().top - top);
  $(id).tabIndex = -1;
  $(id).focus({ preventScroll: true });
}

function say(alert, words) {
  alert.textContent = words ?? "";
  alert.hidden = !words;
}

async function make(offer, args, place, alert) {
  if (busy) return false;
  busy = true;
  document.body.setAttribute("aria-busy", "true");
  const refusal = await post(offer, args);
  say(alert, refusal);
  if (!refusal) $("writing").close();
  await refresh(place);
  document.body.removeAttribute("aria-busy");
  busy = false;
  return !refusal;
}

function confirmed(button) {
  const dialog = $("asking");
  $("asking-text").textContent = button.dataset.confirm;
  dialog.querySelector(".primary").textContent = button.textContent;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true }));
}

async function tapped(button) {
  const { do: offer, confirm, ...args } = button.dataset;
  if (!confirm || (await confirmed(button))) await make(offer, args, button.closest("[id]").id, $("trouble"));
}

function write(button) {
  const { write: offer, key, text = "" } = button.dataset;
  const [name, label, help] = WRITTEN[offer];
  const box = $(offer === "retitle_part" ? "writing-title" : "writing-text");
  // A passage that was begun outlives a slip of the finger, and a reload.
  const draft = offer === "add_passage" && `${location.pathname} after ${key}`;
  writing = { offer, box, draft, args: { [name]: key }, place: button.closest("[id]").id };
  for (const each of all("textarea, input", $("writing"))) each.hidden = each !== box;
  Object.assign($("writing-label"), { textContent: label, htmlFor: box.id });
  $("writing").querySelector("small").textContent = help;
  say($("writing").querySelector(".alert"), null);
  box.value = (draft && sessionStorage.getItem(draft)) || text;
  $("writing").showModal();
  box.focus();
}

$("writing").addEventListener("input", () => writing.draft && sessionStorage.setItem(writing.draft, writing.box.value));

$("writing").addEventListener("submit", async (event) => {
  event.preventDefault();
  const { offer, box, draft, args, place } = writing;
  const words = { [offer === "retitle_part" ? "title" : "text"]: box.value };
  if ((await make(offer, { ...args, ...words }, place, $("writing").querySelector(".alert"))) && draft) sessionStorage.removeItem(draft);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (target === $("trouble")) say(target, null);
  if (button?.dataset.do) tapped(button);
  if (button?.dataset.write) write(button);
  if (button?.dataset.opens) showSharing($("share").hidden);
  if (button?.hasAttribute("data-closes")) $("writing").close();
});

if (location.hash === "#share" && $("share")) showSharing(true);

// While the others make up their minds.
setInterval(async () => {
  const waiting = () => !busy && !document.hidden && !$("asking").open && document.querySelector("#share:not([hidden]) [data-waiting]");
  const fresh = waiting() && (await fetched());
  if (fresh && waiting() && fresh.getElementById("share").textContent !== $("share").textContent) renewDesk(fresh);
}, ASK_EVERY_MS);
