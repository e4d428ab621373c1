// After each change to the page: every draft is back in its form, or in that form's successor, or stays and says why.

import { showAudiences } from "./audience.js";
import { controlsOf } from "./controls.js";
import { $, SENDS, all, isShown, make, reveal } from "./dom.js";
import { drafts, dropDraft, putDraft, saveDrafts, savedDrafts } from "./drafts.js";
import { fillIn } from "./edits.js";
import { steadily } from "./steady.js";

const MOVED_ON = "The table has moved on since you began this. Check it before you send it.";
const CHOICE_GONE = "What you had chosen is no longer on offer. Choose again.";
let composing = false;

const isLeft = (form) => form.closest("[data-own-left]") !== null;
const onOffer = () => all("form[data-form]").filter((form) => !isLeft(form));

function say(form, text) {
  if (form.querySelector(".aside")?.firstChild.textContent === text) return null;
  form.querySelector(".aside")?.remove();
  const aside = make("p", { className: "aside" });
  aside.append(make("span", { textContent: text }));
  aside.setAttribute("role", "status");
  aside.dataset.ownNote = "";
  return form.appendChild(aside);
}

function successor(draft, among) {
  const fits = (form) => draft.words.every((name) => controlsOf(form, name).length);
  const kin = among.filter((form) => form.dataset.form === draft.kin && !drafts.has(form) && fits(form));
  return kin.find((form) => form.dataset.offer === draft.offer) ?? kin[0];
}

function take(form, draft, open) {
  if (!putDraft(form, draft)) say(form, CHOICE_GONE);
  else if (draft.offer !== form.dataset.offer && draft.changed.length) say(form, MOVED_ON);
  draft.offer = form.dataset.offer;
  if (open) for (const name of draft.changed) controlsOf(form, name).forEach((control) => reveal(control));
}

function whereFocusIs() {
  const control = document.activeElement;
  if (!drafts.has(control.form) || control.matches("button")) return null;
  const { form, name, value, selectionStart: from, selectionEnd: to, scrollTop } = control;
  return { draft: drafts.get(form), name, value, from, to, scrollTop, at: controlsOf(form, name).indexOf(control) };
}

function refocus(form, { name, value, from, to, scrollTop, at }) {
  const controls = controlsOf(form, name);
  const control = controls[at]?.value === value ? controls[at] : controls.find((each) => each.value === value);
  if (control === document.activeElement) return;
  if (!control) {
    // Its option has gone. On another, the next key would choose that one.
    form.tabIndex = -1;
    form.focus({ preventScroll: true });
    return;
  }
  reveal(control, true);
  control.focus({ preventScroll: true });
  if (typeof from === "number") control.setSelectionRange(from, to);
  control.scrollTop = scrollTop;
}

function strand(form, draft) {
  const sendable = onOffer().some((other) => other.dataset.offer === form.dataset.offer);
  for (const button of all(SENDS, form)) button.disabled = !sendable;
  if (sendable || form.querySelector("[data-discard]")) return;
  const kept = draft.words.length ? " Your words are kept here, unsent." : "";
  const aside = say(form, `“${draft.label}” is no longer on offer. ${$("latest").textContent}${kept}`);
  aside.appendChild(make("button", { type: "button", textContent: "Discard" })).dataset.discard = "";
  form.prepend(aside);
}

function settle(focus, inView) {
  for (const [form, draft] of [...drafts]) {
    let home = form;
    // One that is being sent, or whose author is halfway through composing a character, is left as it is.
    if (!isLeft(form)) take(form, draft, false);
    else if (!form.hasAttribute("aria-busy") && !(composing && focus?.draft === draft)) {
      home = successor(draft, onOffer()) ?? form;
      if (home === form) strand(form, draft);
      else {
        drafts.delete(form);
        take(home, draft, inView.has(draft));
      }
    }
    if (inView.has(draft) && !isShown(home)) reveal(home, true);
    if (focus?.draft === draft) refocus(home, focus);
  }
  for (const form of all("[data-own-left] form")) if (!drafts.has(form)) form.remove();
  for (const left of all("[data-own-left]")) if (!drafts.has(left) && !left.querySelector("form")) left.remove();
  for (const form of all("form[data-edits]:not([data-own-draft])")) {
    form.reset();
    fillIn(form);
  }
  for (const aside of all("form:not([data-own-draft]) > .aside")) aside.remove();
  showAudiences();
  saveDrafts();
}

export function keepingDrafts(change) {
  const focus = whereFocusIs();
  const inView = new Set([...drafts].filter(([form]) => isShown(form)).map(([, draft]) => draft));
  change?.();
  settle(focus, inView);
}

// Choices left in a form that has gone are not worth keeping once their author has played on.
export function dropStrandedChoices() {
  for (const [form, draft] of drafts) if (isLeft(form) && !draft.words.length) dropDraft(form);
}

// Words whose form did not come back with the page.
function shelter(draft) {
  const card = make("section", { className: "card" });
  const form = card.appendChild(make("form", { className: "stack" }));
  for (const name of draft.words) form.appendChild(make("textarea", { name, rows: 3 })).setAttribute("aria-label", draft.label);
  card.dataset.ownLeft = "";
  form.dataset.form = draft.kin;
  $("a-notices").append(card);
  return form;
}

export function restoreDrafts() {
  for (const draft of savedDrafts()) {
    const form = successor(draft, onOffer());
    if (form) take(form, draft, !form.closest("#a-talk"));
    else if (draft.words.length) putDraft(shelter(draft), draft);
  }
  keepingDrafts();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-discard]")) steadily(() => keepingDrafts(() => dropDraft(target.form)));
});
document.addEventListener("input", ({ target }) => {
  if (target.matches("[type=radio], [type=checkbox], select") && target.form && !isLeft(target.form)) {
    const aside = target.form.querySelector(".aside");
    if (aside) steadily(() => aside.remove());
  }
});
document.addEventListener("compositionstart", () => (composing = true));
document.addEventListener("compositionend", () => {
  composing = false;
  // Some browsers put in the composed text just after this.
  if (document.querySelector("[data-own-left]")) setTimeout(() => steadily(keepingDrafts));
});
document.addEventListener("invalid", ({ target }) => reveal(target, true), true);
