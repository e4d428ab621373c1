// Under a rule that is being written, the names that it can read, each a tap away.

import { make } from "./dom.js";
import { button } from "./form_parts.js";
import { among, isTable, keysOf } from "./workshop_controls.js";

const SIGNS = [">=", "<", "==", "+", "-", "and", "or"];
const tray = make("div", { className: "ws-names" });
// A tap on a name must leave the caret where it is.
tray.addEventListener("mousedown", (event) => event.preventDefault());

function namesFor(content, control) {
  const [section, key] = control.id.slice(3).split("/");
  const owner = ["moves", "phases"].includes(section) && content[section]?.[key];
  const own = isTable(owner) ? ["dice", "ask", "draw"].flatMap((table) => keysOf(owner[table])) : [];
  const values = among(content, ["values"]);
  if (control.dataset.reads === "prose") return [...(section === "moves" ? ["me"] : []), ...own, ...values].map((name) => `{${name}}`);
  const everyone = control.id.endsWith("/when") && section !== "moves";
  return [...own, ...values.map((name) => (everyone ? name.replace(/^me\.(.*)/, "any(each.$1 > 0)") : name)), "round", ...SIGNS];
}

function insert(control, name) {
  const before = control.value.slice(0, control.selectionStart);
  control.setRangeText(/(^|[\s(])$/.test(before) ? `${name} ` : ` ${name} `, control.selectionStart, control.selectionEnd, "end");
  control.dispatchEvent(new Event("input", { bubbles: true }));
  control.focus();
}

function putAway() {
  if (!document.activeElement.dataset.reads && !tray.contains(document.activeElement)) tray.remove();
}

// It lies over whatever is below, so that nothing moves under a finger as it comes and goes.
export function offerNames(form, content) {
  form.addEventListener("focusin", ({ target }) => {
    if (!target.dataset.reads) return;
    tray.replaceChildren();
    for (const name of namesFor(content(), target).slice(0, 60)) button(tray, name, "", () => insert(target, name));
    form.after(tray);
  });
  for (const part of [form, tray]) part.addEventListener("focusout", ({ relatedTarget }) => tray.contains(relatedTarget) || setTimeout(putAway));
}
