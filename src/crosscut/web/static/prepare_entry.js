// The form for one entry of a pack: keeping what is typed, saving it, and showing why it was refused.

import { $, all, make, newId, reveal } from "./dom.js";
import { fit } from "./form_parts.js";
import { draw, follow, partsOf } from "./pack_form.js";
import { drafts, here, news, send } from "./prepare_shared.js";

const element = $("prep-entry");
const sheet = JSON.parse(element.dataset.sheet);
const asked = new URLSearchParams(location.search);
const key = JSON.stringify([sheet.section, asked.get("name"), asked.has("copy")]);
const heading = document.querySelector("h1").textContent;

const named = ["name", "title"].find((each) => typeof sheet.value[each] === "string");
const copied = asked.has("copy") && named ? { ...sheet.value, [named]: `${sheet.value[named].slice(0, 73)} (copy)` } : sheet.value;
const restored = drafts.get(key);
// `before` is the entry as it was when `opened`, and `sent` is the last save that has had no answer.
const draft = restored ?? { opened: sheet.opened, before: sheet.value, value: copied, address: location.href };
const form = draw(sheet.form, draft.value);
$("prep-fields").append(form.node);
follow(form);
const untouched = restored ? null : JSON.stringify(form.read());
let done = false;

const fitAll = () => all("textarea").forEach(fit);
fitAll();
addEventListener("resize", fitAll);
element.addEventListener("toggle", ({ target }) => all("textarea", target).forEach(fit), true);

function keep() {
  if (done) return;
  draft.value = form.read();
  draft.title = draft.value.name || draft.value.title || heading;
  if (JSON.stringify(draft.value) === untouched && !draft.sent) drafts.drop(key);
  else drafts.keep(key, draft);
}

element.addEventListener("input", ({ target }) => {
  if (target.matches("textarea")) fit(target);
  target.removeAttribute("aria-invalid");
  keep();
});
element.addEventListener("change", () => {
  follow(form);
  keep();
});
// Enter in a name would save half a scenario.
element.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("input") && !event.isComposing && event.preventDefault());

$("prep-restored").hidden = !restored;
$("prep-restored").querySelector("button").addEventListener("click", () => {
  if (!confirm("Discard what you had typed here?")) return;
  done = true;
  drafts.drop(key);
  location.reload();
});

function note(part, text, className) {
  const said = make("p", { className: `prep-said ${className}`, textContent: text, id: `said-${newId()}` });
  const control = part.inner ? null : part.node.querySelector("input, select, textarea");
  if (control) part.node.append(said);
  else (part.node.querySelector(":scope > legend, :scope > details > summary") ?? part.node.insertBefore(make("span", { className: "prep-said" }), part.node.firstChild)).after(said);
  control?.setAttribute("aria-describedby", said.id);
  if (className === "warning") control?.setAttribute("aria-invalid", "true");
  reveal(said);
}

function refuse(...sentences) {
  $("prep-refusal").replaceChildren(...sentences.map((text) => make("p", { textContent: text })));
  $("prep-refusal").hidden = false;
  document.querySelector("p.prep-said")?.scrollIntoView({ block: "center" });
}

function partAt(path) {
  let part = form;
  for (const step of path) {
    if (!part.inner?.().has(step)) break;
    part = part.inner().get(step);
  }
  return part;
}

function inWords(blank, value) {
  if (Array.isArray(value)) return value.map((each, at) => inWords(blank.parts[blank.kind === "row" ? at : 0], each)).join("; ") || "none";
  if (blank.kind === "pairs") return Object.entries(value ?? {}).map((pair) => inWords({ ...blank, kind: "row" }, pair)).join("; ") || "none";
  if (blank.kind === "group" && value) return value.name || value.title || value.text || "one with no name";
  if (blank.kind === "flag") return value ? "yes" : "no";
  if (blank.among?.length > 1 && value) return "another choice";
  return blank.options?.find(([each]) => each === value)?.[1] ?? (String(value ?? "") || "blank");
}

// Beside each field that has changed meanwhile, what it holds now.
function showChanges(blank, before, now, path = []) {
  if (JSON.stringify(before) === JSON.stringify(now)) return;
  if (blank.kind === "group" && before && now) {
    for (const part of blank.parts) showChanges(part, before[part.key] ?? part.default, now[part.key] ?? part.default, [...path, part.key]);
  } else if (blank.kind === "list" && blank.parts[0].kind === "group" && before?.length === now?.length) {
    now.forEach((each, at) => showChanges(blank.parts[0], before[at], each, [...path, at]));
  } else if (blank.kind !== "id" && blank.kind !== "kept") note(partAt(path), `Now saved as: ${inWords(blank, now)}`, "prep-now");
}

function unfilled() {
  const leaves = [...partsOf(form)].filter((part) => !part.inner);
  const wrong = leaves.map((part) => [part, part.node.querySelector(":invalid")]).filter(([, control]) => control);
  for (const [part, control] of wrong) note(part, !control.validity.valueMissing ? control.validationMessage : control.options ? "Choose one." : "Fill this in.", "warning");
  return wrong.length;
}

const marked = (count) => `Not saved yet. ${count === 1 ? "One thing is" : `${count} things are`} marked.`;

async function change(does) {
  if (element.hasAttribute("aria-busy")) return;
  for (const each of all(".prep-said")) each.remove();
  for (const each of all("[aria-describedby]", element)) for (const name of ["aria-invalid", "aria-describedby"]) each.removeAttribute(name);
  $("prep-refusal").hidden = true;
  follow(form);
  const blanks = does === "write" && unfilled();
  if (blanks) return refuse(marked(blanks));
  const body = JSON.stringify({ section: sheet.section, opened: draft.opened, does, value: does === "write" ? form.read() : {} });
  if (draft.sent?.body !== body) draft.sent = { body, id: newId() };
  keep();
  element.setAttribute("aria-busy", "true");
  const reply = await send(`prepare/change?id=${draft.sent.id}`, body);
  element.removeAttribute("aria-busy");
  if (reply.status < 500) delete draft.sent;
  keep();
  if (reply.ok) {
    done = true;
    if (does !== "raise") drafts.drop(key);
    // It was written for another entry's form, which is waiting.
    if (asked.has("back")) return location.assign(`${here}/prepare/entry?${new URLSearchParams(asked.get("back"))}`);
    news.leave({ section: sheet.section, text: `${{ write: "Saved", remove: "Removed", raise: "Moved up" }[does]}: ${does === "write" ? draft.title : heading}.` });
    return location.assign(`${here}/prepare`);
  }
  if (reply.overtaken) {
    if (reply.now) showChanges(sheet.form, draft.before, reply.now);
    Object.assign(draft, { opened: reply.opened, before: reply.now });
    keep();
  }
  const mistakes = reply.mistakes ?? [];
  const beside = mistakes.filter(({ path }) => path?.length);
  for (const { path, text } of beside) note(partAt(path), text, "warning");
  const others = mistakes.filter((each) => !beside.includes(each)).map(({ text }) => text);
  refuse(...(mistakes.length ? [beside.length ? marked(beside.length) : "Nothing was changed.", ...others] : [reply.detail]));
}

element.addEventListener("submit", (event) => {
  event.preventDefault();
  change("write");
});
for (const button of all("[data-does]")) {
  button.addEventListener("click", () => (button.dataset.does !== "remove" || confirm(`Remove “${heading}” from this table, for good?`)) && change(button.dataset.does));
}
