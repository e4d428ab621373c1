// Who will hear. The fields named in `data-lasting` outlive sending and reloading, and an output puts them in words.

import { inWords, read, write } from "./controls.js";
import { all, recall, remember } from "./dom.js";

const WHISPER = /^\s*\/(w|whisper|msg|tell|pm|dm)\s/i;
const chosen = recall("audience") ?? {};

export const lasts = (control) => (control.form.dataset.lasting ?? "").split(" ").includes(control.name);

function tell(form) {
  for (const output of all("output.audience", form)) {
    const { field, given, otherwise } = output.dataset;
    const words = inWords(form, field) || form.elements[field]?.placeholder;
    const whispers = ["say", "narrate"].includes(form.dataset.move) && WHISPER.test(form.elements.text.value);
    const text = whispers ? "A whisper" : words ? given.replace("{}", () => `\u2068${words}\u2069`) : otherwise;
    if (output.textContent !== text) output.textContent = text;
  }
}

export function showAudiences() {
  for (const form of all("form[data-lasting]")) write(form, chosen[form.dataset.form] ?? {});
  for (const output of all("output.audience")) tell(output.form);
}

document.addEventListener("input", ({ target }) => {
  const form = target.form;
  if (!form) return;
  if (lasts(target)) {
    (chosen[form.dataset.form] ??= {})[target.name] = read(form)[target.name];
    remember("audience", chosen);
  }
  tell(form);
});

// One way of talking is open at a time, and a reload does not turn a whisper back into the open box.
const folds = () => all("details[name=talk]");
for (const fold of folds()) fold.open = fold.id === recall("talk");
document.addEventListener("toggle", ({ target }) => {
  if (!target.matches("[name=talk]")) return;
  if (target.open) for (const other of folds()) other.open = other === target;
  remember("talk", folds().find((fold) => fold.open)?.id ?? null);
}, true);
