// The Prepare page: what is not saved yet, choosing what to play, a pack coming in, and a playtest.

import { $, all, make, newId } from "./dom.js";
import { drafts, here, news, send } from "./prepare_shared.js";
import * as workshop from "./workshop_drafts.js";

function tell(node, text, refused = false) {
  Object.assign(node, { textContent: text, hidden: false, className: refused ? "alert" : "prep-news" });
}

function again(text, section) {
  news.leave({ text, section });
  location.reload();
}

const said = news.take();
if (said) {
  const section = all("details[data-section]").find((each) => each.dataset.section === said.section);
  if (section) {
    section.open = true;
    section.querySelector(".stack").prepend($("prep-news"));
  }
  tell($("prep-news"), said.text);
  history.scrollRestoration = "manual";
  $("prep-news").scrollIntoView({ block: "center" });
}

for (const { title, address } of drafts.all()) {
  $("prep-drafts").hidden = false;
  $("prep-drafts").querySelector("ul").appendChild(make("li")).append(make("a", { href: address, textContent: title, dir: "auto" }));
}

for (const button of all("[data-option]")) {
  button.addEventListener("click", async () => {
    const reply = await send("move", JSON.stringify({ id: newId(), offer: "change_options", form: { [button.dataset.option]: [button.value] } }));
    const name = button.dataset.name ?? button.closest("li").firstElementChild.textContent;
    if (reply.ok) return again(`${name} is chosen. Go back to the table to start.`, button.closest("details").dataset.section);
    tell($("prep-news"), reply.detail, true);
    $("prep-news").scrollIntoView({ block: "center" });
  });
}

$("prep-workshop")?.addEventListener("click", async ({ target }) => {
  const text = await fetch(`${here}/pack.toml`).then((reply) => reply.ok && reply.text()).catch(() => false);
  const id = text && workshop.begin(text);
  if (id) location.assign(`${target.value}#${id}`);
  else tell($("prep-news"), text ? workshop.NO_ROOM : "The server did not send the rules. Try again.", true);
});

async function load(existing) {
  const [file] = $("prep-file").files;
  $("prep-clash").hidden = true;
  if (!file) return;
  tell($("prep-loaded"), `Reading ${file.name}…`);
  const reply = await send(`prepare/pack?existing=${existing}`, file, "application/octet-stream");
  const asks = reply.status === 409 && existing === "ask";
  $("prep-clash").hidden = !asks;
  if (!asks) $("prep-file").value = "";
  if (reply.changed) again(`Loaded ${file.name}.`);
  else tell($("prep-loaded"), reply.ok ? `${file.name} has nothing that this table lacks.` : reply.detail, !reply.ok);
}

$("prep-file")?.addEventListener("change", () => load("ask"));
$("prep-clash")?.addEventListener("click", ({ target }) => target.value && load(target.value));

$("prep-playtest").addEventListener("submit", async (event) => {
  event.preventDefault();
  const [button, answer] = [event.target.querySelector(":scope > button"), event.target.querySelector("[role=status]")];
  button.disabled = true;
  answer.replaceChildren(make("p", { className: "muted", textContent: "The bots are playing…" }));
  const reply = await send(`prepare/playtest?seats=${$("seats").valueAsNumber}`);
  button.disabled = false;
  if (reply.ok) answer.innerHTML = reply.html;
  else answer.replaceChildren(make("p", { className: "alert", textContent: reply.detail }));
});

fetch(`${here}/prepare/notes`).then((reply) => (reply.ok ? reply.json() : [])).catch(() => []).then((notes) => {
  $("prep-notes").hidden = !notes.length;
  $("prep-notes").querySelector("ul").append(...notes.map((text) => make("li", { textContent: text })));
});
