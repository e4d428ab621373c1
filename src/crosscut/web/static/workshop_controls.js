// The forms' single controls. Each is given a place: its shape, its path in the file, and the value that is there.

import { make } from "./dom.js";
import { add } from "./form_parts.js";

export const isTable = (value) => Boolean(value) && typeof value === "object" && !Array.isArray(value);
export const plainKey = (key) => String(key).trim().toLowerCase().replace(/[\s-]+/g, "_");
export const inWords = (key) => String(key).replace(/[_-]+/g, " ").replace(/^./, (first) => first.toUpperCase());
export const idOf = (path) => `at-${path.map(plainKey).join("/")}`;
export const keysOf = (table) => (isTable(table) ? Object.keys(table) : []);

// The keys of these tables. "values" is every value that an effect can change.
export function among(content, tables = []) {
  return tables.flatMap((table) => {
    if (table === "values") return [...keysOf(content.shared), ...keysOf(content.sheet).map((key) => `me.${key}`)];
    return Array.isArray(content[table]) ? content[table].map((each) => each?.name).filter(Boolean) : keysOf(content[table]);
  });
}

export function suggest(parent, control, names) {
  if (!names.length) return;
  const list = add(parent, "datalist", { id: `${control.id}-list` });
  for (const value of names) add(list, "option", { value });
  control.setAttribute("list", list.id);
}

// What was typed, as the number or the truth that it is, where the file takes those.
function meant(shape, typed) {
  const [bare, word] = [shape.kind === "number" ? ["number"] : shape.bare ?? [], typed.trim().replace("−", "-")];
  if (bare.includes("number") && /^[-+]?\d{1,15}$/.test(word)) return Number(word);
  return bare.includes("flag") && /^(true|false)$/.test(word) ? word === "true" : typed;
}

function write(bench, { shape, path }, value) {
  bench.edit(value === "" && shape.key && !shape.required ? { does: "remove", path } : { does: "set", path, value });
}

// These need no explaining once they are filled in.
const isPlain = (shape) => ["name", "text"].includes(shape.key);

function typed(bench, place) {
  const { shape, value } = place;
  const text = value === undefined ? "" : typeof value === "object" ? JSON.stringify(value) : String(value);
  const long = shape.long || shape.kind === "rule" || text.includes("\n");
  const control = make(long ? "textarea" : "input", { value: text, dir: "auto", autocomplete: "off" });
  if (long) control.rows = 1;
  if (shape.kind === "number") Object.assign(control, { type: "number", dir: "ltr" });
  if (shape.kind === "rule") {
    Object.assign(control, { className: "ws-rule", dir: "ltr", spellcheck: false, autocapitalize: "off" });
    control.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  }
  if (shape.kind === "rule" || shape.kind === "prose") control.dataset.reads = shape.kind;
  if (shape.default === true) control.placeholder = "Always";
  else if (isPlain(shape)) control.placeholder = shape.help ?? "";
  else if (shape.default) control.placeholder = shape.default;
  control.addEventListener("input", () => control.validity.badInput || write(bench, place, meant(shape, control.value)));
  return control;
}

function choice(bench, place) {
  const { shape, value = shape.default } = place;
  const options = [...(shape.key && shape.default === undefined ? [["", "As usual"]] : []), ...shape.options];
  if (value !== undefined && !options.some(([each]) => each === value)) options.push([value, String(value)]);
  const control = make("select");
  control.append(...options.map(([each, name], at) => new Option(name, at, false, each === value)));
  control.addEventListener("change", () => write(bench, place, options[control.value][0]));
  return control;
}

// Names and short texts are quicker to type, and to paste, one to a line.
function lines(bench, place) {
  const control = make("textarea", { value: (place.value ?? []).join("\n"), dir: "auto", rows: 2, placeholder: "One to a line" });
  control.addEventListener("input", () => {
    const entries = control.value.split("\n").map((line) => line.trim()).filter(Boolean);
    bench.edit({ does: "set", path: place.path, value: entries.map((line) => meant(place.shape.parts[0], line)) });
  });
  return control;
}

function ticks(bench, { shape, path, value = [] }, label) {
  const node = make("fieldset", { className: "field" });
  add(node, "legend", { textContent: label });
  const chips = add(node, "div", { className: "chips" });
  let ticked = [...value];
  for (const key of new Set([...among(bench.content, shape.among), ...value])) {
    const chip = add(chips, "label", { className: "chip" });
    add(chip, "input", { type: "checkbox", id: idOf([...path, key]), checked: ticked.includes(key) }).addEventListener("change", ({ target }) => {
      ticked = target.checked ? [...ticked, key] : ticked.filter((each) => each !== key);
      bench.edit({ does: "set", path, value: ticked });
    });
    add(chip, "span", { textContent: bench.content[shape.among[0]]?.[key]?.name || inWords(key) });
  }
  return node;
}

function flag(bench, { shape, path, value = shape.default }, label) {
  const node = make("div", { className: "field" });
  const caption = add(node, "label", { className: "flag" });
  add(caption, "input", { type: "checkbox", id: idOf(path), checked: Boolean(value) }).addEventListener("change", ({ target }) => {
    bench.edit(target.checked === shape.default ? { does: "remove", path } : { does: "set", path, value: target.checked });
  });
  add(add(caption, "span", { textContent: label }), "small", { textContent: shape.help ?? "" });
  return node;
}

// A control with its label and its help. In a row of a list, the label is only for screen readers.
export function field(bench, place, label) {
  const { shape, path } = place;
  if (shape.kind === "flag") return flag(bench, place, label);
  const isList = shape.kind === "list";
  const node = isList && shape.among ? ticks(bench, place, label) : make("div", { className: "field" });
  if (!node.firstChild) {
    const control = (isList ? lines : shape.kind === "choice" ? choice : typed)(bench, place);
    control.id = idOf(path);
    add(node, "label", { textContent: label, htmlFor: control.id, className: shape.key ? "" : "unseen" });
    node.append(control);
    if (control.matches("input")) suggest(node, control, among(bench.content, shape.among));
  }
  if (shape.help && shape.key && !isPlain(shape)) add(node, "small", { textContent: shape.help });
  if (["number", "choice"].includes(shape.kind) || shape.key === "start") node.classList.add("ws-short");
  return node;
}
