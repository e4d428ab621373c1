// The Forms pane: one part of the game at a time, with each mistake beside the control that it is about.

import { $, all, make } from "./dom.js";
import { button, fit } from "./form_parts.js";
import { idOf, isTable, keysOf, plainKey } from "./workshop_controls.js";
import { actualKey, draw, opened, titleOf } from "./workshop_forms.js";
import { offerNames } from "./workshop_names.js";

const ORDER = ["sheet", "shared", "moves", "endings"];
const whole = JSON.parse(document.body.dataset.shape);
const rank = ({ key }) => (ORDER.includes(key) ? ORDER.indexOf(key) : ORDER.length);
const apart = whole.parts.filter((part) => ["list", "named"].includes(part.kind)).sort((a, b) => rank(a) - rank(b));
const general = { ...whole, key: "", label: "The game", known: whole.parts.map((part) => part.key), parts: whole.parts.filter((part) => !apart.includes(part)) };
const sectionOf = (path) => apart.find((part) => part.key === plainKey(path[0] ?? "")) ?? general;

export class Forms {
  content = null;
  notes = [];
  #section = general;

  // `edit` is for typing, which needs no drawing. `change` is for whatever adds, removes or moves a part.
  constructor(edit, change) {
    Object.assign(this, { edit, change });
    offerNames($("ws-form"), () => this.content);
    $("ws-form").addEventListener("input", ({ target }) => target.matches("textarea") && fit(target));
  }

  redraw(focus) {
    const [form, section, content, had] = [$("ws-form"), this.#section, this.content, document.activeElement.id];
    $("ws-no-forms").hidden = Boolean(content);
    $("ws-sections").replaceChildren();
    if (!content) return form.replaceChildren();
    for (const each of [general, ...apart]) {
      const held = content[actualKey(content, each.key)];
      const tab = button($("ws-sections"), each.label, "", () => this.#turnTo(each));
      const count = Array.isArray(held) ? held.length : keysOf(held).length;
      if (count) tab.append(make("small", { textContent: ` ${count}` }));
      tab.id = `section-${each.key}`;
      tab.setAttribute("aria-pressed", each === section);
    }
    const [pane, key] = [form.parentElement, actualKey(content, section.key)];
    const top = pane.scrollTop;
    form.replaceChildren(draw(this, { shape: section, ...(key ? { path: [key], value: content[key] } : { path: [], value: content }) }, section.label));
    all("textarea", form).forEach(fit);
    this.mark();
    pane.scrollTop = top;
    if (focus) this.#nearest(focus)?.querySelector("input, textarea, select, button")?.focus();
    else $(had)?.focus({ preventScroll: true });
  }

  #turnTo(section) {
    this.#section = section;
    this.redraw();
    $("ws-form").parentElement.scrollTop = 0;
  }

  #nearest(path) {
    const drawn = new Map(all("[data-at]", $("ws-form")).reverse().map((node) => [node.dataset.at, node]));
    for (let length = path.length; length; length--) if (drawn.has(idOf(path.slice(0, length)))) return drawn.get(idOf(path.slice(0, length)));
  }

  mark() {
    for (const old of all(".ws-said", $("ws-form"))) old.remove();
    for (const old of all("[data-note]", $("ws-form").parentElement)) old.removeAttribute("data-note");
    for (const { text, path, grave } of [...this.notes].reverse().filter((note) => note.path.length)) {
      const [node, kind] = [this.#nearest(path), grave ? "grave" : "doubt"];
      $(`section-${sectionOf(path).key}`)?.setAttribute("data-note", kind);
      node?.setAttribute("data-note", kind);
      const said = make("small", { className: `ws-said ws-${kind}`, textContent: text });
      if (node?.matches("details")) node.firstChild.after(said);
      else node?.append(said);
      for (let fold = node?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.setAttribute("data-note", kind);
    }
    // A fold's title follows what is typed inside it.
    for (const fold of all("details[open]", $("ws-form"))) {
      const name = $(`${fold.dataset.at}/name`)?.value;
      if (name) fold.querySelector("summary span").textContent = name;
    }
  }

  goTo(path) {
    path.forEach((_, at) => opened.add(idOf(path.slice(0, at + 1))));
    this.#section = sectionOf(path);
    this.redraw(path);
    this.#nearest(path)?.scrollIntoView({ block: "center" });
  }

  // A path as the forms name it.
  where(path) {
    let [shape, value] = [whole, this.content];
    return path.map((step) => {
      if (shape?.kind === "either") shape = shape.parts.find((side) => side.kind === (isTable(value) ? "group" : "list"));
      const isKey = shape?.kind === "group";
      shape = isKey ? shape.parts.find((part) => part.key === step) : shape?.parts?.[0];
      value = value?.[typeof step === "number" ? step : actualKey(value, step)];
      return isKey ? shape?.label ?? step : titleOf(step, value);
    }).join(" › ");
  }
}
