// Files brought into the binder, one after another, each with its own answer.

import { $, make } from "./dom.js";
import { upload } from "./pictures.js";

const counted = (count, thing) => (count ? `${count} ${thing}${count === 1 ? "" : "s"}` : []);

document.addEventListener("change", async ({ target }) => {
  if (!target.matches("[data-bring]")) return;
  const files = [...target.files];
  $("brought").replaceChildren();
  for (const file of files) {
    const note = $("brought").appendChild(make("p", { textContent: `Reading ${file.name}…` }));
    const { cards, lists, refusal } = await upload(`binder?${new URLSearchParams({ name: file.name })}`, file);
    const added = [counted(cards, "card"), counted(lists, "list")].flat().join(" and ");
    note.textContent = `${file.name}: ${refusal ?? (added ? `added ${added}.` : "you have all of it already.")}`;
    note.className = refusal ? "alert" : "";
  }
  target.value = "";
});
