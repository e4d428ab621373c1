// A form for any part of a pack, drawn from the description of its type.
// Each part has a node, `read()` for its value, and `inner()` for the parts within it by key or place.

import { make, newId } from "./dom.js";
import { add, button } from "./form_parts.js";

const SHORT = 80;
const IN_SIGHT = 5;
let drawn = 0;

const isEmpty = (value) => value === undefined || value === null || value === "";

// Its form hears of what it did, as it does of typing.
const changing = (act) => ({ target: { form } }) => {
  act();
  form?.dispatchEvent(new Event("change", { bubbles: true }));
};

// A label, any help, and room for a control. In a list, the label is only for screen readers.
function framed(blank, label, control) {
  const node = make(control ? "div" : "fieldset", { className: "field prep-part" });
  const caption = add(node, control ? "label" : "legend", { textContent: label, className: blank.key ? "" : "unseen" });
  if (control) caption.htmlFor = node.appendChild(control).id = `blank-${++drawn}`;
  const help = blank.help || (blank.kind === "list" && blank.parts[0].help);
  if (help && blank.key) add(node, "small", { textContent: help });
  return node;
}

function text(blank, value, label) {
  const long = !blank.suggestions && !(blank.max <= SHORT) || value?.includes("\n");
  const control = make(long ? "textarea" : "input", { value: value ?? "", dir: "auto", required: blank.min > 0 && !blank.optional });
  if (long) control.rows = 1;
  if (blank.example) control.placeholder = `As in: ${blank.example}`;
  const node = framed(blank, label, control);
  if (blank.suggestions) {
    const list = add(node, "datalist", { id: `${control.id}-list` });
    for (const each of blank.suggestions) add(list, "option", { value: each });
    control.setAttribute("list", list.id);
  }
  return { node, read: () => (blank.optional && !control.value ? null : control.value) };
}

function number(blank, value, label) {
  const start = value === undefined && !blank.optional ? Math.min(Math.max(0, blank.min ?? 0), blank.max ?? Infinity) : value;
  const control = make("input", { type: "number", value: start ?? "", step: blank.decimal ? "any" : 1, required: !blank.optional });
  for (const bound of ["min", "max"]) if (bound in blank) control[bound] = blank[bound];
  if (blank.min >= 0) control.inputMode = blank.decimal ? "decimal" : "numeric";
  const node = framed(blank, label, control);
  if (!blank.help && blank.key && "min" in blank && "max" in blank) add(node, "small", { textContent: `${blank.min.toLocaleString("en")} to ${blank.max.toLocaleString("en")}` });
  if (!(blank.help?.length > 40)) node.classList.add("prep-short");
  return { node, read: () => (control.value === "" ? null : Number(control.value)) };
}

function flag(blank, value, label) {
  const node = make("div", { className: "field prep-part" });
  const caption = add(node, "label", { className: "flag" });
  const control = add(caption, "input", { type: "checkbox", checked: Boolean(value) });
  const words = add(caption, "span", { textContent: label });
  if (blank.help) add(words, "small", { textContent: blank.help });
  return { node, read: () => control.checked };
}

// `offer(options, value)` draws its options afresh.
function choice(blank, value, label) {
  const control = make("select");
  let options = [];
  const offer = (given, wanted) => {
    options = blank.optional ? [[null, "None"], ...given] : given;
    if (!isEmpty(wanted) && !options.some(([each]) => each === wanted)) options = [...options, [wanted, String(wanted).replaceAll("-", " ")]];
    const at = options.findIndex(([each]) => each === wanted || (isEmpty(each) && isEmpty(wanted)));
    control.replaceChildren(...(at < 0 ? [new Option("Choose", "")] : []), ...options.map(([, name], n) => new Option(name, n)));
    control.value = at < 0 ? "" : at;
    control.required = at < 0;
  };
  offer(blank.options ?? [], value);
  const node = framed(blank, label, control);
  if (blank.written_in && blank.key) {
    const [section, title] = blank.written_in;
    add(add(node, "small"), "a", { href: `?${new URLSearchParams({ section, back: location.search })}`, textContent: `Write your own under ${title}` });
  } else if (!blank.among && !(blank.help?.length > 40) && options.every(([, name]) => name.length < 15)) node.classList.add("prep-short");
  return { node, offer, read: () => (control.value === "" ? "" : options[control.value][0]) };
}

// A choice among things that are named in this same form, and that may be added, renamed or removed meanwhile.
function reference(blank, value, label) {
  const part = choice(blank, value, label);
  let last;
  part.follow = (named) => {
    const now = named(blank.among);
    if (last && JSON.stringify(now) === JSON.stringify(last)) return;
    let wanted = part.read();
    const at = last?.findIndex(([each]) => each === wanted) ?? -1;
    if (at >= 0 && !now.some(([each]) => each === wanted)) wanted = now.length === last.length && blank.among.length === 1 ? now[at][0] : "";
    part.offer([...(blank.options ?? []), ...now], wanted);
    last = now;
  };
  return part;
}

function fold(title, inside, open) {
  const node = make("details", { className: "fold prep-fold", open });
  add(add(node, "summary"), "span", { textContent: title, dir: "auto" });
  node.append(inside);
  return node;
}

function group(blank, value, label) {
  const parts = new Map();
  const grid = make("div", { className: "prep-group" });
  const kept = { ...value };
  // A mission's briefing comes before its scenes.
  const listsEntries = (each) => each.kind === "list" && each.parts[0].kind === "group";
  const ordered = [...(blank.parts ?? [])].sort((a, b) => listsEntries(a) - listsEntries(b));
  // An entry opens on what it needs, and on its words. The rest of a long form waits in a fold.
  const isSpare = (each) => "default" in each && each.kind !== "text" && !(each.kind === "list" && each.min > 0);
  const spare = ordered.filter((each) => !["id", "kept"].includes(each.kind)).slice(IN_SIGHT).filter(isSpare);
  const more = !label && spare.length > 3 && make("div", { className: "prep-group" });
  for (const each of ordered) {
    const held = kept[each.key] === undefined ? each.default : kept[each.key];
    if (each.kind === "id") kept.id ||= `own-${newId()}`;
    else if (each.kind !== "kept") (more && spare.includes(each) ? more : grid).append(parts.set(each.key, draw(each, held, each.label)).get(each.key).node);
  }
  if (more) add(grid, "div", { className: "prep-part" }).append(fold("More, all of it optional", more, false));
  const read = () => ({ ...kept, ...Object.fromEntries([...parts].map(([key, part]) => [key, part.read()])) });
  const node = make("div", { className: "prep-part" });
  if (blank.key && label) {
    if (blank.help) grid.prepend(make("p", { className: "muted", textContent: blank.help }));
    node.append(fold(label, grid, false));
  } else node.append(grid);
  return { node, read, inner: () => parts };
}

// A table or a list that may be left out altogether.
function optional(blank, value, label) {
  const [wanted, part] = [flag(blank, !isEmpty(value), label), draw({ ...blank, optional: false, key: "" }, value ?? undefined, label)];
  const node = make("div", { className: "prep-part" });
  node.append(wanted.node, part.node);
  const show = () => (part.node.hidden = !wanted.read());
  wanted.node.addEventListener("change", show);
  show();
  return { node, read: () => (wanted.read() ? part.read() : null), inner: () => (wanted.read() && part.inner?.()) || new Map() };
}

function row(blank, value, label) {
  const node = framed(blank, label);
  const parts = blank.parts.map((each, at) => draw(each, value?.[at], `${label}, part ${at + 1}`));
  add(node, "div", { className: "prep-row" }).append(...parts.map((part) => part.node));
  return { node, read: () => parts.map((part) => part.read()), inner: () => new Map(parts.entries()) };
}

// Names are quicker to type, and to paste, one to a line.
function lines(blank, value, label) {
  const control = make("textarea", { value: (value ?? []).join("\n"), dir: "auto", rows: 1, required: blank.min > 0 });
  if (blank.parts[0].example) control.placeholder = `As in: ${blank.parts[0].example}`;
  const node = framed(blank, label, control);
  add(node, "small", { textContent: `One to a line${blank.min > 1 && blank.min === blank.max ? `, ${blank.min} in all` : ""}.` });
  return { node, read: () => control.value.split("\n").map((line) => line.trim()).filter(Boolean) };
}

function titleOf(part, number) {
  const { name, title } = part.read();
  if ((name ?? title) !== undefined) return `${number}. ${name || title || "New"}`;
  const typed = [...part.node.querySelectorAll("textarea, input:not([type])")].find((each) => each.value)?.value;
  const picked = [...part.node.querySelectorAll("select")].filter((each) => each.value).map((each) => each.selectedOptions[0].text);
  return `${number}. ${(picked.length > 1 && !typed ? picked.join(", ") : typed || picked[0]) || "New"}`;
}

function list(blank, value, label) {
  const [entry] = blank.parts;
  const isTable = entry.kind === "group";
  const node = framed(blank, label);
  const holder = add(node, "div", { className: "prep-rows" });
  const rows = [];
  const fixed = blank.min !== undefined && blank.min === blank.max;
  const retitle = () => rows.forEach(({ part, box }, at) => isTable && (box.querySelector("summary span").textContent = titleOf(part, at + 1)));
  const settle = () => {
    more.hidden = rows.length >= blank.max;
    rows.forEach(({ up }, at) => up && (up.hidden = at === 0));
    retitle();
  };
  const append = (held, open) => {
    const part = draw(rows.length ? { ...entry, example: undefined } : entry, held, `${label} ${rows.length + 1}`);
    const box = holder.appendChild(isTable ? fold("", part.node, open) : make("div", { className: "prep-row" }));
    const own = { part, box };
    const remove = () => {
      if (isTable && !confirm(`Remove “${box.querySelector("summary").textContent}” from ${label}?`)) return;
      rows.splice(rows.indexOf(own), 1);
      box.remove();
      settle();
    };
    const raise = () => {
      const at = rows.indexOf(own);
      box.after(rows[at - 1].box);
      rows.splice(at - 1, 2, own, rows[at - 1]);
      settle();
    };
    if (isTable) {
      const tools = add(box, "p", { className: "row" });
      own.up = button(tools, "Move up", `Move up in ${label}`, changing(raise));
      if (!fixed) button(tools, "Remove", `Remove from ${label}`, changing(remove));
    } else {
      box.append(part.node);
      if (!fixed) button(box, "×", `Remove from ${label}`, changing(remove));
    }
    rows.push(own);
    return box;
  };
  const more = button(node, "+ Add", `Add to ${label}`, changing(() => {
    append(undefined, true).querySelector("input, select, textarea")?.focus();
    settle();
  }), "prep-add");
  for (const held of value ?? []) append(held, false);
  while (rows.length < (blank.min ?? 0)) append(undefined, !rows.length);
  settle();
  holder.addEventListener("change", retitle);
  // A row that was added and left blank is not meant.
  const mayDrop = !fixed && !isTable && entry.kind !== "number" && !(value ?? []).some(isEmpty);
  const filled = () => rows.map(({ part }) => part).filter((part, at) => !mayDrop || at < blank.min || !isEmpty(part.read()));
  const all = () => rows.map(({ part }) => part);
  return { node, all, retitle, read: () => filled().map((part) => part.read()), inner: () => new Map(filled().entries()) };
}

function pairs(blank, value, label) {
  const part = list({ ...blank, parts: [{ kind: "row", parts: blank.parts }] }, Object.entries(value ?? {}), label);
  return { ...part, inner: () => new Map(), read: () => Object.fromEntries(part.read().filter(([key]) => !isEmpty(key))) };
}

export function draw(blank, value, label = "") {
  if (blank.optional && blank.parts) return optional(blank, value, label);
  if (blank.kind === "kept") return { node: make("span"), read: () => value };
  if (blank.among) return reference(blank, value, label);
  const entry = blank.kind === "list" && blank.parts[0];
  const names = entry?.kind === "text" && !entry.among && entry.min > 0 && entry.max <= SHORT;
  if (names && !value?.some((each) => each.includes("\n"))) return lines(blank, value, label);
  return { text, number, flag, choice, group, list, row, pairs }[blank.kind](blank, value, label);
}

export function* partsOf(part, blanksToo = false) {
  yield part;
  for (const each of (blanksToo && part.all?.()) || (part.inner?.().values() ?? [])) yield* partsOf(each, blanksToo);
}

const along = (value, trail) =>
  Array.isArray(value) ? value.flatMap((each) => along(each, trail)) : trail.length ? along(value?.[trail[0]] ?? [], trail.slice(1)) : [value];

// Brings every reference up to date with the names in the form.
export function follow(form) {
  const [value, found] = [form.read(), new Map()];
  const pairsFor = ([values, entries]) => {
    const names = entries && along(value, entries).map((each, at) => each.name || each.title || each.text || `Number ${at + 1}`);
    return along(value, values).map((each, at) => [each, names?.[at] ?? each]).filter(([each]) => each);
  };
  const named = (among) => found.get(`${among}`) ?? found.set(`${among}`, pairsFor(among)).get(`${among}`);
  const parts = [...partsOf(form, true)];
  for (const part of parts) part.follow?.(named);
  for (const part of parts) part.retitle?.();
}
