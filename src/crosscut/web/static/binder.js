// The Binder tab: its shelf, its search, and the card or list that is open over them.

import "./binder_files.js";
import { $, all, here, recall, remember, reveal } from "./dom.js";
import { keepFetched } from "./fetched.js";
import { fetchWithin } from "./live.js";
import { showPreviews } from "./pictures.js";
import { showTab } from "./tabs.js";

const [panel, search] = [$("panel-binder"), $("binder-search")];
// What was opened on the way here, the one in view last.
let trail = recall("binder") ?? [];
let shelfTop = 0;
let arriving = false;
let outdate;

const current = () => trail.at(-1) ?? "";
const pages = () => all("#a-pages > .page");
const hasUnsentWords = () => Boolean(current() && document.querySelector(`[data-own-draft][data-form*="${current()}"]`));

function path() {
  // A page with unsent words in it stays, out of sight, so that they are there on its author's return.
  const held = pages().filter((page) => page.querySelector("[data-own-draft]") && page.id.startsWith("page-"));
  const ids = new Set([current(), ...held.map((page) => page.id.slice("page-".length))]);
  return `binder-tab?${new URLSearchParams([...[...ids].map((id) => ["open", id]), ["q", current() ? "" : search.value]])}`;
}

function arrangePages() {
  [$("binder-front").hidden, $("binder-open").hidden] = [Boolean(current()), !current()];
  for (const page of pages()) page.toggleAttribute("data-own-away", page.id.startsWith("page-") && page.id !== `page-${current()}`);
  panel.classList.toggle("searching", Boolean(search.value.trim()));
}

function go(to) {
  if (!current()) shelfTop = panel.scrollTop;
  remember("binder", (trail = to));
  arriving = true;
  arrangePages();
  panel.style.cssText = "";
  panel.scrollTop = current() ? 0 : shelfTop;
  showTab("binder");
  outdate();
}

function startCard(title, kind) {
  search.value = "";
  go([]);
  const form = document.querySelector("[data-move=write_card]");
  reveal(form);
  panel.scrollTop = 0;
  // A card that is half written is not written over.
  if (form.dataset.ownDraft) return;
  form.elements.title.value = title;
  form.elements.kind.value = kind;
  for (const control of [form.elements.title, form.querySelector("[name=kind]:checked")]) {
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

async function openByTitle({ card: title, kind }) {
  const reply = await fetchWithin(8000, `${here}/binder-tab?${new URLSearchParams({ title })}`);
  if (!reply?.ok) return;
  const { id } = await reply.json();
  if (id) go([id]);
  else startCard(title, kind);
}

document.addEventListener("click", (event) => {
  const [link, name] = [event.target.closest("[data-entry]"), event.target.closest("[data-card]")];
  if (name) openByTitle(name.dataset);
  if (!link) return;
  event.preventDefault();
  go([...(panel.contains(link) ? trail : []), link.dataset.entry].filter(Boolean));
});
$("binder-back").addEventListener("click", () => go(trail.slice(0, -1)));
// The tab itself always leads to the shelf, so that anything is two taps away.
document.querySelector(".tabs [data-tab=binder]").addEventListener("click", () => {
  if (!hasUnsentWords() && (current() || search.value)) {
    search.value = "";
    go([]);
  }
});
search.addEventListener("input", () => {
  arrangePages();
  outdate();
});

// After a reload, words that were being written on a card go back to it.
export const resumeBinder = () => hasUnsentWords() && go(trail);

// Returns the function to call when the binder has gone stale.
export function keepBinder(update, drawAll) {
  outdate = keepFetched(panel, path, (areas) => {
    update(() => {
      drawAll(areas);
      arrangePages();
    });
    showPreviews();
    const page = $(`page-${current()}`);
    if (arriving && page) {
      for (const form of all("[data-own-draft]", page)) reveal(form);
      page.querySelector("h2").focus({ preventScroll: true });
    }
    arriving = false;
    // It has been thrown away.
    if (current() && !page && !$("a-pages").querySelector("[data-own-left]")) go(trail.slice(0, -1));
  });
  arrangePages();
  return outdate;
}
