// Tapping a journal line offers to replay the game from there.

import { $, here, make } from "./dom.js";

const link = make("a", { className: "button replay-from", textContent: "Replay from here" });

$("journal").addEventListener("click", ({ target }) => {
  const li = target.closest("li[data-n]");
  if (!li || target.closest("a, button, summary") || !getSelection().isCollapsed) return;
  if (li.contains(link)) return link.remove();
  link.href = `${here}/replay?line=${li.dataset.n}`;
  li.append(link);
});
