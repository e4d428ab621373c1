// Sending moves. Each gets one id, so it can be retried until the server answers and still count once.

import { dropDrafts } from "./drafts.js";

const PATIENCE_MS = 20000;
// Moves that got no answer keep their ids, so that tapping again cannot double them.
const unanswered = new Map();

// crypto.randomUUID is missing over plain HTTP.
const newId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");

function confirmed(form, button) {
  const dialog = document.getElementById("confirm-dialog");
  dialog.querySelector("p").textContent = form.dataset.confirm;
  dialog.querySelector(".primary").textContent = button?.firstChild?.textContent ?? "Yes";
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((done) => dialog.addEventListener("close", () => done(dialog.returnValue === "yes"), { once: true }));
}

function refuse(form, message) {
  const note = Object.assign(document.createElement("p"), { className: "alert refusal", textContent: message });
  note.setAttribute("role", "alert");
  const roomy = form.isConnected && !form.closest(".top, .latest");
  (roomy ? form : document.getElementById("a-notices")).append(note);
  note.scrollIntoView({ block: "nearest" });
  setTimeout(() => note.remove(), 12000);
}

async function post(offer, form) {
  const what = JSON.stringify([offer, form]);
  if (!unanswered.has(what)) unanswered.set(what, newId());
  const body = JSON.stringify({ id: unanswered.get(what), offer, form });
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await new Promise((go) => setTimeout(go, 1000))) {
    const request = { method: "POST", body, headers: { "content-type": "application/json" }, signal: AbortSignal.timeout(6000) };
    const reply = await fetch(`${document.body.dataset.here}/move`, request).catch(() => null);
    if (!reply || reply.status === 502 || reply.status === 504) continue;
    // A server that lost its database may have saved the move all the same.
    if (reply.status < 500) unanswered.delete(what);
    return reply.ok ? null : (await reply.json().catch(() => ({}))).detail ?? "The server refused that.";
  }
  return "The server did not answer, so that may not have counted. It is safe to try again.";
}

async function send(form, button) {
  const values = {};
  for (const [name, value] of new FormData(form)) (values[name] ??= []).push(value);
  if (button?.name) (values[button.name] ??= []).push(button.value);
  form.setAttribute("aria-busy", "true");
  const refusal = await post(form.dataset.offer, values);
  form.removeAttribute("aria-busy");
  if (refusal) {
    refuse(form, refusal);
    return;
  }
  dropDrafts(form);
  // Someone who has typed on while the move was in flight keeps what they typed.
  const typedOn = [...form.querySelectorAll("textarea")].some((box) => !values[box.name]?.includes(box.value));
  if (!typedOn) form.reset();
  form.closest("dialog")?.close();
  if (form.parentElement?.matches("details.fold:not(.small)")) form.parentElement.open = false;
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.offer) return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  for (const note of document.querySelectorAll(".refusal")) note.remove();
  if (form.dataset.confirm && !(await confirmed(form, event.submitter))) return;
  // A line that was typed but not sent goes first, rather than being left behind.
  if (form.closest("#a-board")) {
    for (const other of document.querySelectorAll("form[data-flush]:not([aria-busy])")) {
      if (other !== form && other.querySelector("textarea")?.value.trim()) await send(other);
    }
  }
  if (!form.hasAttribute("aria-busy")) await send(form, event.submitter);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.target.hasAttribute("data-enter")) {
    event.preventDefault();
    event.target.form.requestSubmit();
  }
});
