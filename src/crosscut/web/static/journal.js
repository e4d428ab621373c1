// The journal: new lines, replaced lines, earlier lines, and what has not been read.

const $ = (id) => document.getElementById(id);
const here = document.body.dataset.here;
const KEPT = 300;
let read = Number(localStorage.getItem(here) ?? Infinity);

function item({ n, html }) {
  const li = Object.assign(document.createElement("li"), { id: `line-${n}`, innerHTML: html });
  li.dataset.n = n;
  return li;
}

const said = (li) => li?.querySelector(".said").textContent.trim() ?? "";
const offerEarlier = () => ($("earlier").hidden = !($("journal").firstElementChild?.dataset.n > 1));

export function markRead(toEnd = false) {
  const lines = [...$("journal").children];
  const showing = $("scroll").offsetParent !== null && !document.hidden;
  if (showing || read === Infinity) localStorage.setItem(here, (read = Number(lines.at(-1)?.dataset.n ?? 0)));
  if (toEnd) $("scroll").scrollTop = $("scroll").scrollHeight;
  const unread = lines.filter((li) => li.dataset.n > read && li.querySelector(".words")).length;
  Object.assign($("unread"), { textContent: unread, hidden: !unread });
}

export function showLines({ lines, afresh }) {
  const list = $("journal");
  const scroll = $("scroll");
  const atEnd = afresh || scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 80;
  if (afresh) list.replaceChildren();
  const added = [];
  for (const line of lines) {
    if (!line.replaces) added.push(list.appendChild(item(line)));
    else if ($(`line-${line.replaces}`)) $(`line-${line.replaces}`).innerHTML = line.html;
  }
  while (atEnd && list.children.length > KEPT) list.firstElementChild.remove();
  if (afresh) added.find((li) => li.dataset.n > read)?.classList.add("since");
  else $("announcer").textContent = added.map(said).join(" ");
  const recent = [...list.children].slice(-6).reverse();
  const shown = added.findLast((li) => li.querySelector(".as-moment, .hands")) ?? recent[0];
  // Whispers and secrets stay off the board, where a neighbour might glance.
  $("latest").textContent = shown?.querySelector(".as-private") ? "Something private is in your journal." : said(afresh ? recent[0] : shown);
  offerEarlier();
  markRead(atEnd);
}

$("earlier").addEventListener("click", async () => {
  const first = $("journal").firstElementChild;
  const lines = await (await fetch(`${here}/lines?before=${first.dataset.n}`)).json();
  if (first !== $("journal").firstElementChild) return;
  first.before(...lines.map(item));
  first.scrollIntoView();
  offerEarlier();
});

$("journal").addEventListener("click", ({ target }) => {
  if (!target.closest("[data-reword]")) return;
  const li = target.closest("li");
  for (const input of $("words-dialog").querySelectorAll("[name=line]")) input.value = li.dataset.n;
  $("words").value = li.querySelector(".words").textContent;
  $("words-dialog").showModal();
});
