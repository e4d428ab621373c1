// Brings part of the page in line with new HTML, reusing nodes. Whatever is named `data-own-…` is the page's own.
// A form with a draft is never removed: it is left where it stood, marked `data-own-left`, for forms.js to settle.

import { all } from "./dom.js";

const DRAFT = "[data-own-draft]";

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep")) return;
  // Disabling a form would throw its author out of it. The server refuses it all the same.
  if (old.matches(`${DRAFT} > fieldset`)) fresh.removeAttribute("disabled");
  const theirs = (name) => !["open", "aria-busy", "tabindex"].includes(name) && !name.startsWith("data-own");
  for (const { name } of [...old.attributes]) if (theirs(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if ((theirs(name) || name === "tabindex") && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  arrange(old, [...fresh.childNodes]);
}

// Two nodes of one kind are the same thing. A button or a field never turns into another under someone's hand.
function kindOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  if (node.id) return `${node.nodeName} ${node.id}`;
  if (node.nodeName === "BUTTON") return `BUTTON ${node.type} ${node.name} ${node.value}`;
  const control = node.matches(".field, .chip, .blank") ? node.querySelector("[name]") : null;
  return `${node.nodeName} ${node.classList[0]} ${control?.name} ${node.matches(".chip") && control?.value}`;
}

function wouldLoseWords(old, fresh) {
  const names = old.dataset?.ownDraft?.split(" ").filter(Boolean) ?? [];
  return names.some((name) => !fresh.querySelector(`[name="${name}"]`));
}

// Strips a node down to its drafts and what names them, and frees its ids for whatever comes next.
function leave(node) {
  const prune = (part) => {
    if (part.matches(DRAFT)) return;
    for (const child of [...part.children]) {
      if (child.matches(DRAFT) || child.querySelector(DRAFT)) prune(child);
      else if (!child.matches("summary, .ask")) child.remove();
    }
    part.removeAttribute("data-urgent");
  };
  prune(node);
  for (const each of [node, ...all("[id], [for]", node)]) {
    for (const name of ["id", "for"]) if (each.hasAttribute(name)) each.setAttribute(name, `left-${each.getAttribute(name)}`);
  }
  node.dataset.ownLeft = "";
}

// Each of `wanted` is a new node, or the id of a child to keep as it is.
export function arrange(parent, wanted) {
  const children = [...parent.childNodes].filter((node) => !node.matches?.("[data-own-left], [data-own-note]"));
  const spare = new Map(children.map((node) => [node, kindOf(node)]));
  const nodes = wanted.map((each) => {
    const kept = typeof each === "string";
    const kind = kept ? `DIV ${each}` : kindOf(each);
    const old = children.find((node) => spare.get(node) === kind);
    if (!old || (!kept && wouldLoseWords(old, each))) return each;
    spare.delete(old);
    if (!kept) morph(old, each);
    return old;
  });
  for (const node of spare.keys()) {
    if (node.matches?.(DRAFT) || node.querySelector?.(DRAFT)) leave(node);
    else node.remove();
  }
  // Moving a node drops its focus, so the others move around the one that has it.
  let next = parent.firstChild;
  for (const node of nodes) {
    while (next?.matches?.("[data-own-left]") && node.parentNode === parent) next = next.nextSibling;
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}
