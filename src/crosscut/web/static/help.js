// Help with the rules: one rule on tap, and the primer until this browser has made a few moves in the game.

import { $ } from "./dom.js";

function showRule(number) {
  const rule = $(`rule-${number}`).cloneNode(true);
  rule.removeAttribute("id");
  $("rule-text").replaceChildren(rule);
  $("rule-dialog").showModal();
  $("rule-text").focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-rule]");
  if (button) showRule(button.dataset.rule);
  if (target === $("rule-dialog")) target.close();
});

export function offerPrimer(moves) {
  const primer = $("primer");
  if (!primer) return;
  const key = `moves in ${primer.dataset.game}`;
  localStorage.setItem(key, Number(localStorage.getItem(key)) + moves);
  primer.hidden = localStorage.getItem(key) >= 3;
}
