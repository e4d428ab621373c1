// A secret is covered again when its owner looks elsewhere, or puts the phone down.

import { all, isShown } from "./dom.js";

function cover(which) {
  for (const each of all(".cover[open]").filter(which)) each.open = false;
}

document.addEventListener("tabshown", () => cover((each) => !isShown(each)));
document.addEventListener("visibilitychange", () => cover(() => true));

// Private lines in a row share one cover, or a neighbour could count them.
document.addEventListener("click", ({ target }) => {
  const first = target.closest("#journal .cover > summary")?.parentElement;
  for (let li = first?.closest("li").nextElementSibling; li?.querySelector(".cover"); li = li.nextElementSibling) {
    li.querySelector(".cover").open = !first.open;
  }
});
