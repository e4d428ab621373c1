// What the Prepare page's forms and the workshop's are both built from.

import { make } from "./dom.js";

export const add = (parent, tag, properties) => parent.appendChild(make(tag, properties));

export function button(parent, text, label, act, className = "") {
  const made = add(parent, "button", { type: "button", textContent: text, className });
  if (label) made.setAttribute("aria-label", label);
  made.addEventListener("click", act);
  return made;
}

export function fit(area) {
  if (!area.getClientRects().length) return;
  area.style.height = "0";
  area.style.height = `${area.scrollHeight + 2}px`;
}
