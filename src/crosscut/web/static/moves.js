// From a deliberate act to a move. A form hears "sending" as it goes, and the document "answered" when it is over.

import { inWords } from "./controls.js";
import { $, SENDS, all, isShown, make } from "./dom.js";
import { drafts, reopen, sent } from "./drafts.js";
import { today } from "./edits.js";
import { keepingDrafts } from "./forms.js";
import { post } from "./posting.js";
import { deafen, steadily } from "./steady.js";
import { withWords, wordsSent } from "./words.js";

// How web/posted.py begins its refusal of an edit that someone else has overtaken.
const OVERTAKEN = "That has changed";
const TOAST_MS = 12000;

function confirmed(form, button) {
  const { label, whom, confirm } = form.dataset;
  const dialog = $("confirm-dialog");
  const person = whom && inWords(form, whom, button);
  const yes = dialog.querySelector(".primary");
  Object.assign($("confirm-whom"), { textContent: `${label}: ${person}`, hidden: !person });
  $("confirm-text").textContent = confirm;
  yes.textContent = label ?? button?.textContent ?? "Yes";
  dialog.returnValue = "";
  dialog.showModal();
  $("confirm-text").focus();
  deafen(yes);
  return new Promise((done) => dialog.addEventListener("close", () => done(dialog.returnValue === "yes"), { once: true }));
}

function refuse(form, message) {
  const note = make("p", { className: "alert refusal", textContent: message });
  note.setAttribute("role", "alert");
  note.dataset.ownNote = "";
  if (form.isConnected && all("button", form).some(isShown) && !form.closest(".top, .latest")) {
    form.appendChild(note).scrollIntoView({ block: "nearest" });
    if (drafts.has(form)) return;
  } else $("toast").append(note);
  setTimeout(() => steadily(() => note.remove()), TOAST_MS);
}

function moveIn(form, button) {
  const values = {};
  for (const [name, value] of new FormData(form)) (values[name] ??= []).push(value.replaceAll("\r\n", "\n"));
  if (button?.name) (values[button.name] ??= []).push(button.value);
  return withWords(form, { offer: form.dataset.offer, form: values, opened: drafts.get(form)?.opened ?? today(form) });
}

async function send(form, move) {
  form.setAttribute("aria-busy", "true");
  form.dispatchEvent(new Event("sending", { bubbles: true }));
  const refusal = await post(move);
  steadily(() => keepingDrafts(() => {
    form.removeAttribute("aria-busy");
    for (const note of all(".refusal")) note.remove();
    if (refusal?.startsWith(OVERTAKEN)) reopen(form);
    if (refusal) return;
    sent(form, move.form);
    wordsSent(form, move);
    form.closest("dialog")?.close();
    if (form.parentElement?.matches("details.fold:not(.small)") && !drafts.has(form)) form.parentElement.open = false;
  }), () => refusal && refuse(form, refusal));
  document.dispatchEvent(new Event("answered"));
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.offer) return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  // The second half of a double tap.
  all(SENDS, form).forEach(deafen);
  // What is confirmed is what was there when the question was asked.
  const move = moveIn(form, event.submitter);
  if (!form.dataset.confirm || (await confirmed(form, event.submitter))) await send(form, move);
});

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.key !== "Enter" || !target.form?.dataset.offer) return;
  // Safari ends a composition before the Enter that confirms it, and only the key code tells.
  const composing = event.isComposing || event.keyCode === 229;
  const buttons = all(SENDS, target.form);
  if (target.matches("textarea")) {
    if (composing || event.shiftKey || !target.hasAttribute("data-enter")) return;
    event.preventDefault();
    if (!event.repeat) buttons[0].click();
  } else if (event.repeat || (target.matches("input") && (composing || buttons.length > 1))) {
    // With several buttons, the browser would choose the first.
    event.preventDefault();
  }
});

$("toast").addEventListener("click", () => $("toast").replaceChildren());
