// The writing box. Its words go alone, with any move whose button says that they will, or to the GM as an attempt.

import { showAudiences } from "./audience.js";
import { $, all } from "./dom.js";
import { drafts, sent } from "./drafts.js";
import { steadily } from "./steady.js";

const box = () => $("box-text");
const typed = () => box()?.value.replaceAll("\r\n", "\n") ?? "";
const isAttempt = (form) => form.matches("#a-words .attempt");
const carries = (form) => form.matches("#a-board [data-carries]");
let open = false;

export function showWriting() {
  const writing = Boolean(typed().trim());
  document.body.toggleAttribute("data-own-writing", writing);
  const panel = $("panel-board");
  const height = panel.clientHeight;
  $("a-words")?.toggleAttribute("data-own-open", open || writing);
  // The move that the words are for is likely just above the box, and must not go under it.
  if (panel.clientHeight < height) panel.scrollTop += height - panel.clientHeight;
  if (!box()) return;
  const voice = $("box-voice").value.trim() || $("box-voice").placeholder;
  box().placeholder = open === "attempt" ? "What do you try?" : `Your words, as ${voice}`;
}

export function withWords(form, move) {
  if (!typed().trim()) return move;
  const voice = $("box-voice").value.trim();
  if (carries(form)) return { ...move, words: typed(), voice };
  if (!isAttempt(form)) return move;
  const able = all("[data-name]", form);
  const who = able.find((each) => each.dataset.name === (voice || $("box-voice").placeholder)) ?? able[0];
  return { ...move, form: { text: [typed()], who: [who.value] } };
}

export function wordsSent(form, move) {
  const words = isAttempt(form) ? move.form.text[0] : move.words;
  if (!box() || (words === undefined && form !== box().form)) return;
  if (words !== undefined && drafts.has(box().form)) sent(box().form, { text: [words] });
  open = box().form.contains(document.activeElement) && !document.activeElement.matches("button");
  showAudiences();
  showWriting();
}

function setOpen(now) {
  if (open === now) return;
  open = now;
  steadily(showWriting);
}

document.addEventListener("input", ({ target }) => target.closest("#a-words") && steadily(showWriting));
document.addEventListener("focusin", ({ target }) => target === box() && setOpen(open || true));
// Not on losing the focus, which would move the board between a finger's landing and its lifting.
document.addEventListener("click", (event) => {
  const { target } = event;
  const chip = target.closest("[data-voice]");
  if (chip) {
    $("box-voice").value = chip.dataset.voice;
    $("box-voice").dispatchEvent(new Event("input", { bubbles: true }));
    box().focus();
  } else if (target.closest("#a-words .attempt") && !typed().trim()) {
    event.preventDefault();
    setOpen("attempt");
    box().focus();
  } else if (!target.closest("#a-words") && open) {
    open = false;
    showWriting();
  }
});
