// What someone has begun to fill in. A form with a draft is marked `data-own-draft`, with the names that hold words,
// and `data-own-changed` once anything in it is.

import { lasts } from "./audience.js";
import { controlsOf, read, write } from "./controls.js";
import { isTyped, recall, remember } from "./dom.js";
import { fillIn, picksSubject, today } from "./edits.js";

// By form: its `values`, the names that its author `changed`, those of them that hold `words`, and for a form that
// edits, the values that it was `opened` with.
export const drafts = new Map();

export const savedDrafts = () => recall("drafts") ?? [];
export const saveDrafts = () => remember("drafts", [...drafts.values()].filter((draft) => draft.changed.length));

// Returns whether every choice in the draft could still be made.
export function putDraft(form, draft) {
  drafts.set(form, draft);
  form.dataset.ownDraft = draft.words.join(" ");
  form.toggleAttribute("data-own-changed", draft.changed.length > 0);
  form.querySelector("fieldset")?.removeAttribute("disabled");
  return write(form, draft.values);
}

export function dropDraft(form) {
  drafts.delete(form);
  delete form.dataset.ownDraft;
  delete form.dataset.ownChanged;
  saveDrafts();
}

function draftOf(form) {
  if (!drafts.has(form)) {
    const { form: kin, offer, label } = form.dataset;
    putDraft(form, { kin, offer, label, values: read(form), changed: [], words: [], opened: today(form) });
  }
  return drafts.get(form);
}

function note(form, draft) {
  Object.assign(draft.values, read(form));
  const isWords = (control) => isTyped(control) && control.type !== "number" && control.value.trim();
  draft.words = draft.changed.filter((name) => controlsOf(form, name).some(isWords));
  putDraft(form, draft);
  saveDrafts();
}

// Once its author has been told what changed, an edit stands against today's values.
export function reopen(form) {
  const draft = drafts.get(form);
  if (!draft) return;
  draft.opened = fillIn(form, draft.changed);
  note(form, draft);
}

// After sending, only what was typed while the move was on its way is left.
export function sent(form, values) {
  const draft = drafts.get(form);
  const typedOn = draft?.words.filter((name) => draft.values[name][0] !== values[name]?.[0]) ?? [];
  if (!typedOn.length) {
    dropDraft(form);
    form.reset();
    return;
  }
  for (const name of typedOn) {
    const [box] = controlsOf(form, name);
    const before = values[name]?.[0] ?? "";
    if (!form.dataset.edits && box.value.startsWith(before)) box.value = box.value.slice(before.length).trimStart();
  }
  if (draft.opened) for (const name in draft.opened) draft.opened[name] = values[name] ?? [];
  note(form, draft);
}

const inOffer = (control) => control.name && control.form?.dataset.form;

document.addEventListener("input", ({ target }) => {
  if (!inOffer(target) || (lasts(target) && !drafts.has(target.form))) return;
  const { form, name } = target;
  const draft = draftOf(form);
  if (!draft.changed.includes(name) && !lasts(target)) draft.changed.push(name);
  if (picksSubject(form, name)) {
    draft.opened = fillIn(form, draft.words);
    draft.changed = draft.changed.filter((each) => draft.words.includes(each) || !(each in draft.opened));
  }
  note(form, draft);
});

// A form is someone's from the moment that they are in one of its fields.
document.addEventListener("focusin", ({ target }) => inOffer(target) && !target.matches("button") && draftOf(target.form));
document.addEventListener("focusout", ({ target: { form }, relatedTarget }) => {
  if (drafts.get(form)?.changed.length === 0 && !form.contains(relatedTarget)) dropDraft(form);
});
