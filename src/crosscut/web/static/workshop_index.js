// The workshop's door: your drafts, and the ways to begin another.

import { $, make } from "./dom.js";
import * as drafts from "./workshop_drafts.js";

const { root } = $("workshop").dataset;

function begin({ text, detail }) {
  const id = text !== undefined && drafts.begin(text);
  if (id) return location.assign(`${root}/draft#${id}`);
  $("trouble").textContent = detail ?? drafts.NO_ROOM;
  $("trouble").hidden = false;
  $("trouble").scrollIntoView({ block: "nearest" });
}

function row(draft) {
  const name = draft.name || "Untitled";
  const link = make("a", { href: `${root}/draft#${draft.id}` });
  const when = new Date(draft.saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  link.append(make("strong", { textContent: name }), make("span", { textContent: when }));
  const remove = make("button", { textContent: "Delete" });
  remove.setAttribute("aria-label", `Delete ${name}`);
  remove.addEventListener("click", () => {
    if (confirm(`Delete “${name}”? Unless you have downloaded it, it will be gone for good.`)) drafts.forget(draft.id);
    list();
  });
  const item = make("li");
  item.append(link, remove);
  return item;
}

function list() {
  const kept = drafts.every();
  $("drafts").hidden = !kept.length;
  $("drafts").querySelector("ul").replaceChildren(...kept.map(row));
}

document.addEventListener("click", async ({ target }) => {
  const key = target.closest("[data-starter]")?.dataset.starter;
  if (!key) return;
  const silent = { detail: "The server did not answer. Check your connection, and try again." };
  begin(await fetch(`${root}/starters/${key}`).then((reply) => reply.json()).catch(() => silent));
});

$("file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (file) begin(file.size > 2 ** 20 ? { detail: "A game’s file may be at most 1 MB." } : await drafts.post(`${root}/read`, file));
  target.value = "";
});

addEventListener("pageshow", list);
