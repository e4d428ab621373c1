// Forms for the whole file, drawn from the description of its types. They change nothing themselves: they ask for edits.
// A key that the file leaves out stays behind "More", unless it is a usual one.

import { all, make } from "./dom.js";
import { add, button, fit } from "./form_parts.js";
import { among, field, idOf, inWords, isTable, keysOf, plainKey, suggest } from "./workshop_controls.js";

const HEADING = ["format", "game", "extends"];
const SIDES = { choice: "A kind of answer", list: "A list", group: "In detail" };
// Left-out keys that were asked for, and the folds that are open.
const asked = new Set();
export const opened = new Set();

const fits = (shape, value) =>
  value === undefined || (shape.kind === "list" ? Array.isArray(value) : ["group", "named"].includes(shape.kind) ? isTable(value) : typeof value !== "object");
const isSimple = (shape) => !shape.parts && !shape.long;
export const actualKey = (table, key) => keysOf(table).find((each) => plainKey(each) === plainKey(key)) ?? key;

export function titleOf(key, value) {
  const said = isTable(value) ? value.name || (typeof key === "number" && value.text) : typeof key === "number" && value;
  return String(said || (typeof key === "number" ? `Number ${key + 1}` : inWords(key))).slice(0, 80);
}

// What a closed fold says of its entry.
function gist(value) {
  if (!isTable(value)) return Array.isArray(value) ? `${value.length} entries` : "";
  if (isTable(value.dice)) return Object.values(value.dice).join("; ");
  if (Array.isArray(value.cards)) return `${value.cards.length} cards`;
  if ("min" in value && "max" in value) return `${value.min} to ${value.max}`;
  return String(value.when ?? value.equals ?? value.kind ?? "");
}

function group(bench, { shape, path, value = {} }) {
  const node = make("div", { className: "ws-group" });
  const more = make("select", { className: "ws-more", id: `${idOf(path)}-more` });
  more.append(new Option("More…", ""));
  more.setAttribute("aria-label", "More settings");
  // Only a number has limits.
  const numberless = ["choose", "deal", "equals"].some((key) => key in value) || (value.kind ?? "number") !== "number";
  for (const part of shape.parts) {
    const key = actualKey(value, part.key);
    const place = { shape: part, path: [...path, key], value: value[key], within: value };
    const usual = part.usual && !(numberless && ["start", "min", "max", "show"].includes(part.key));
    if (key in value || usual || part.required || asked.has(idOf(place.path))) node.append(draw(bench, place, part.label));
    else more.append(new Option(part.label, key));
  }
  const known = [...(shape.known ?? shape.parts.map((part) => part.key)), ...(path.length ? [] : HEADING)];
  for (const key of keysOf(value).filter((each) => !known.includes(plainKey(each)))) node.append(stray(bench, [...path, key]));
  more.addEventListener("change", () => {
    asked.add(idOf([...path, more.value]));
    bench.redraw([...path, more.value]);
  });
  if (more.length > 1) node.append(more);
  if (!shape.key || !path.length) return node;
  const framed = make("fieldset", { className: "field" });
  framed.append(make("legend", { textContent: shape.label }), node, make("small", { textContent: shape.help ?? "" }));
  return framed;
}

// Something in the text that no form fits.
function stray(bench, path) {
  const node = make("p", { className: "beside muted", textContent: `“${path.at(-1)}” is written in a way that the forms cannot show.` });
  node.dataset.at = idOf(path);
  button(node, "Remove it", "", () => bench.change([{ does: "remove", path }]));
  return node;
}

// The same thing, written the other way.
function turned(side, value, key) {
  if (side.kind === "group") return Array.isArray(value) ? { choose: value } : { [key === "ask" ? "kind" : "text"]: value ?? "" };
  if (side.kind === "list") return Array.isArray(value?.choose) ? value.choose : [];
  return side.kind === "choice" ? value?.kind ?? side.options[0][0] : value?.text ?? "";
}

function either(bench, place, label) {
  const { shape, path, value } = place;
  const side = shape.parts.find((each) => fits(each, value));
  if (!side) return stray(bench, path);
  const inner = draw(bench, { ...place, shape: { ...shape, parts: undefined, ...side } }, label);
  // A list is rare in these, and the text can have one.
  if (["set", "add", "remove", "start"].includes(path.at(-2)) || (shape.key === "start" && side.kind !== "list" && place.within?.kind !== "tags")) return inner;
  const node = make("div", { className: "ws-either" });
  const pick = add(node, "select", { className: "ws-more", id: `${idOf(path)}-way` });
  pick.setAttribute("aria-label", `${label}: how it is written`);
  const plain = shape.key === "choose" ? "By name" : "Plain";
  pick.append(...shape.parts.map((each, at) => new Option(SIDES[each.kind] ?? plain, at, false, each === side)));
  pick.addEventListener("change", () => bench.change([{ does: "set", path, value: turned(shape.parts[pick.value], value, path.at(-2)) }], path));
  node.prepend(inner);
  return node;
}

const keyFor = (typed) => typed.normalize("NFD").toLowerCase().replace(/\p{M}/gu, "").replace(/[^a-z0-9]+/g, "_").replace(/^[\d_]+|_$/g, "").slice(0, 40);

function keyBox(bench, holder, path) {
  const box = make("input", { id: `${idOf(path)}-key`, value: path.at(-1), className: "ws-rule", spellcheck: false, autocapitalize: "off", autocomplete: "off" });
  box.addEventListener("change", () => {
    const value = holder.among ? box.value.trim() : keyFor(box.value);
    const [from, to] = [idOf(path), idOf([...path.slice(0, -1), value])];
    for (const id of [...opened]) if (`${id}/`.startsWith(`${from}/`)) opened.add(to + id.slice(from.length));
    bench.change([{ does: "rename", path, value }]);
  });
  return box;
}

function folded(bench, holder, place, first) {
  const [{ path, value }, key] = [place, place.path.at(-1)];
  const [title, id] = [titleOf(key, value), idOf(path)];
  const node = make("details", { className: "fold ws-fold" });
  node.dataset.at = id;
  add(node, "summary", { id: `${id}-fold` }).append(make("span", { textContent: title, dir: "auto" }), make("code", { textContent: gist(value) }));
  // Drawn when it is opened, as a deck may have thousands of cards.
  const fill = () => {
    node.append(draw(bench, place, title));
    const tools = add(node, "div", { className: "ws-tools" });
    if (typeof key === "string") add(tools, "label", { textContent: "Name in rules" }).append(keyBox(bench, holder, path));
    const close = () => opened.delete(id);
    if (!first) button(tools, "Move up", `Move up: ${title}`, () => (close(), bench.change([{ does: "raise", path }])));
    button(tools, "Remove", `Remove: ${title}`, () => (close(), bench.change([{ does: "remove", path }])));
  };
  if ((node.open = opened.has(id))) fill();
  node.addEventListener("toggle", () => {
    opened[node.open ? "add" : "delete"](id);
    if (node.open && node.children.length === 1) fill();
    if (node.open) all("textarea", node).forEach(fit);
    bench.mark();
  });
  return node;
}

function row(bench, holder, place) {
  const [node, key] = [make("div", { className: "ws-row" }), place.path.at(-1)];
  if (typeof key === "string") {
    const box = node.appendChild(keyBox(bench, holder, place.path));
    box.setAttribute("aria-label", `${holder.label}: which`);
    suggest(node, box, among(bench.content, holder.among));
  }
  node.append(draw(bench, place, `${holder.label}: ${typeof key === "string" ? key : key + 1}`));
  button(node, "×", `Remove from ${holder.label}: ${titleOf(key, place.value)}`, () => bench.change([{ does: "remove", path: place.path }]));
  return node;
}

function newEntry(bench, { shape, path, value }, typed) {
  const hasName = shape.parts[0].parts?.some((part) => part.key === "name");
  let key = shape.kind === "list" ? value?.length ?? 0 : shape.among ? typed : keyFor(typed) || "new";
  for (let n = 2, stem = key; !shape.among && shape.kind === "named" && key in (value ?? {}); n++) key = `${stem}_${n}`;
  const edits = [{ does: "set", path: [...path, key], value: hasName ? { name: typed, ...shape.fresh } : shape.fresh }];
  // An outcome after the one that always holds could never happen.
  if (shape.key === "outcomes" && key && value.at(-1)?.when === undefined) edits.push({ does: "raise", path: [...path, key--] });
  opened.add(idOf([...path, key]));
  bench.change(edits, [...path, key]);
}

function adder(bench, place) {
  const { shape, path, value } = place;
  const [id, words] = [`${idOf(path)}-add`, `+ Add ${shape.noun}`];
  const node = make("form", { className: "ws-add" });
  if (shape.among) {
    const pick = add(node, "select", { id, className: "ws-more" });
    pick.setAttribute("aria-label", `${shape.label}: add ${shape.noun}`);
    pick.append(new Option(words, ""), ...among(bench.content, shape.among).filter((key) => !(key in (value ?? {}))).map((key) => new Option(key)));
    pick.addEventListener("change", () => newEntry(bench, place, pick.value));
    return node;
  }
  const needsName = shape.kind === "named" || shape.parts[0].kind === "group";
  const open = button(node, words, "", () => {
    if (!needsName) return newEntry(bench, place, "");
    const box = make("input", { required: true, maxLength: 80, dir: "auto", placeholder: "What is it called?", autocomplete: "off" });
    box.setAttribute("aria-label", `A name for ${shape.noun}`);
    node.replaceChildren(box, make("button", { textContent: "Add", className: "primary" }));
    box.focus();
  });
  open.id = id;
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    const name = node.firstChild.value.trim();
    if (name) newEntry(bench, place, name);
  });
  return node;
}

function entries(bench, place, label) {
  const { shape, path, value = [] } = place;
  const [node, [entry]] = [make("fieldset", { className: "field ws-entries" }), shape.parts];
  add(node, "legend", { textContent: label });
  const held = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  if (shape.help && (held.length || path.length === 1)) add(node, "small", { textContent: shape.help });
  const folds = path.length === 1 || entry.kind === "group" || shape.key === "cards";
  held.forEach(([key, each], at) => {
    const inner = { shape: entry, path: [...path, key], value: each };
    node.append(folds ? folded(bench, shape, inner, at === 0) : row(bench, shape, inner));
  });
  node.append(adder(bench, place));
  return node;
}

export function draw(bench, place, label) {
  const { shape, path, value } = place;
  let node;
  if (shape.kind === "either") node = either(bench, place, label);
  else if (!fits(shape, value)) node = stray(bench, path);
  else if (shape.kind === "group") node = group(bench, place);
  else if (shape.kind === "list" && isSimple(shape.parts[0]) && !value?.some((each) => typeof each === "object" || String(each).includes("\n"))) node = field(bench, place, label);
  else node = (shape.parts ? entries : field)(bench, place, label);
  node.dataset.at = idOf(path);
  return node;
}
