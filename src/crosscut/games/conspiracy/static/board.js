// The dossier is a <details>, which works by itself. This opens it for only as long as a finger or a key is down.

let held = null;
let lastY = 0;

const holdButton = (event) => event.target.closest?.("[data-hold]");
const folderOf = (button) => button.parentElement.querySelector("details");
const isHoldKey = (event) => event.key === " " || event.key === "Enter";

function hold(button) {
  held = folderOf(button);
  held.open = true;
  held.dataset.ownHeld = "";
  markSeen(held.parentElement);
  held.querySelector(".papers").scrollTop = 0;
}

function release() {
  if (!held) return;
  held.open = false;
  delete held.dataset.ownHeld;
  held = null;
}

function scroll(by) {
  held?.querySelector(".papers").scrollBy(0, by);
}

document.addEventListener("pointerdown", (event) => {
  const button = holdButton(event);
  if (!button || event.button) return;
  lastY = event.clientY;
  hold(button);
});
// The finger starts near the top of the screen, so sliding it down reads on.
document.addEventListener("pointermove", (event) => {
  scroll((event.clientY - lastY) * 2);
  lastY = event.clientY;
});

document.addEventListener("keydown", (event) => {
  const button = holdButton(event);
  const lines = held && { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (lines) scroll(lines * 80);
  else if (button && isHoldKey(event)) held || hold(button);
  else return;
  event.preventDefault();
});
document.addEventListener("keyup", (event) => {
  if (!held || !isHoldKey(event)) return;
  event.preventDefault();
  release();
});

// A screen reader or a switch clicks without holding anything, so for them the button opens and shuts.
document.addEventListener("click", (event) => {
  const button = holdButton(event);
  if (!button || event.detail || event.pointerType === "touch") return;
  const folder = folderOf(button);
  folder.open = !folder.open;
  if (folder.open) folder.querySelector("summary").focus();
});

// At the deal and at dusk, the big button opens the folder, and then gives way to the one that plays on.
document.addEventListener("click", ({ target }) => {
  const folder = target.closest("[data-open]")?.closest(".folder");
  if (!folder) return;
  folder.querySelector("details").open = true;
  folder.querySelector(".papers").focus({ preventScroll: true });
  folder.scrollIntoView();
});

// By post a page is read on one visit, and its reader may move on the next.
const READ = `${document.body.dataset.here} dossier`;
const pageIn = (folder) => folder.querySelector("[data-page]")?.dataset.page;

function markSeen(folder) {
  folder.dataset.ownSeen = "";
  if (pageIn(folder)) localStorage.setItem(READ, pageIn(folder));
}

function recallSeen() {
  const folder = document.querySelector(".folder");
  if (folder && pageIn(folder) === localStorage.getItem(READ)) folder.dataset.ownSeen = "";
}

recallSeen();
new MutationObserver(recallSeen).observe(document.querySelector("main"), { childList: true, subtree: true });
document.addEventListener("toggle", ({ target }) => target.matches(".folder > [open]") && markSeen(target.parentElement), true);
// Shut at once, without waiting for the server.
document.addEventListener("submit", ({ target }) => {
  if (!target.matches(".folder form")) return;
  target.parentElement.querySelector("details").open = false;
  target.closest(".panel").scrollTop = 0;
});

document.addEventListener("contextmenu", (event) => holdButton(event) && event.preventDefault());
for (const name of ["pointerup", "pointercancel", "blur"]) addEventListener(name, release);
// A phone that is put down or passed on should not wake up showing it.
document.addEventListener("visibilitychange", () => {
  release();
  document.querySelector(".folder details")?.removeAttribute("open");
});

// Ticking one name too many for a watch unticks the one that was ticked first.
let ticks = 0;
document.addEventListener("input", ({ target }) => {
  const watch = target.closest("[data-pick]");
  if (!watch) return;
  target.dataset.ownTick = ++ticks;
  const ticked = [...watch.querySelectorAll(":checked")].sort((a, b) => (b.dataset.ownTick ?? 0) - (a.dataset.ownTick ?? 0));
  for (const box of ticked.slice(Number(watch.dataset.pick))) box.checked = false;
}, true);
