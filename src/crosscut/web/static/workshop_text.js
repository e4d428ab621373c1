// The file as text. A plain text box lies over a copy of itself, which has the line numbers, the colours and the marks.

import { $, make } from "./dom.js";

const box = $("ws-text");
const copy = $("ws-lines");
const TOKEN = /("(?:[^"\\]|\\.)*"?|'[^']*'?)|(#.*)|(^\s*\[.*?\]\]?(?=\s*(?:#|$)))|(\b\d+\b|\btrue\b|\bfalse\b)/g;
const CLASSES = ["", "ws-string", "ws-comment", "ws-heading", "ws-number"];
let shown = [];

function coloured(text) {
  const line = make("div");
  let done = 0;
  for (const found of text.length < 2000 ? text.matchAll(TOKEN) : []) {
    const className = CLASSES[found.findIndex((part, at) => at && part !== undefined)];
    line.append(text.slice(done, found.index), make("span", { className, textContent: found[0] }));
    done = found.index + found[0].length;
  }
  line.append(text.slice(done));
  return line;
}

// Only the lines that changed are drawn again.
function mirror() {
  const lines = box.value.split("\n");
  const most = Math.min(lines.length, shown.length);
  let [head, tail] = [0, 0];
  while (head < most && lines[head] === shown[head]) head++;
  while (head + tail < most && lines.at(-1 - tail) === shown.at(-1 - tail)) tail++;
  for (const old of [...copy.children].slice(head, shown.length - tail)) old.remove();
  const fresh = new DocumentFragment();
  for (const text of lines.slice(head, lines.length - tail)) fresh.append(coloured(text));
  copy.insertBefore(fresh, copy.children[head] ?? null);
  shown = lines;
}

export function show(text) {
  if (box.value !== text) box.value = text;
  mirror();
}

export function mark(notes) {
  for (const line of copy.querySelectorAll("[data-note]")) line.removeAttribute("data-note");
  for (const { line, grave } of [...notes].reverse()) copy.children[line - 1]?.setAttribute("data-note", grave ? "grave" : "doubt");
}

export function goTo(line) {
  const start = shown.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, start);
  copy.children[line - 1]?.scrollIntoView({ block: "center" });
}

export function onTyping(heard) {
  box.addEventListener("input", () => {
    mirror();
    heard(box.value);
  });
}
