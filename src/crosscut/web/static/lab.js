// Fetches a new answer as the numbers move. Without this, the form still works as a page of its own.
const form = document.querySelector("form[data-asks]");
const answer = document.getElementById("answer");
const status = document.getElementById("lab-status");
let asking = false;
let stale = false;
let timer;

async function answerAt(address) {
  const reply = await fetch(address, { headers: { accept: "text/html" } });
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  return page.getElementById("answer")?.childNodes ?? [page.querySelector(".alert") ?? trouble()];
}

function trouble() {
  const textContent = "The server did not answer. Check your connection, and try again.";
  return Object.assign(document.createElement("p"), { className: "alert", textContent });
}

// One question at a time: changes made meanwhile are asked together when it is answered.
async function ask() {
  clearTimeout(timer);
  stale = asking;
  if (asking || !form.checkValidity()) return;
  const address = `?${new URLSearchParams(new FormData(form))}`;
  asking = true;
  answer.setAttribute("aria-busy", "true");
  answer.replaceChildren(...(await answerAt(address).catch(() => [trouble()])));
  answer.removeAttribute("aria-busy");
  history.replaceState(null, "", address);
  status.textContent = (answer.querySelector(".alert, figure") ?? answer).innerText.slice(0, 200);
  asking = false;
  if (stale) await ask();
}

form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = form.querySelector(".primary");
  const label = button.textContent;
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  button.textContent = status.textContent = "Working it out…";
  await ask();
  button.textContent = label;
  form.removeAttribute("aria-busy");
  const { top } = answer.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) answer.scrollIntoView();
});

form?.addEventListener("input", ({ target }) => {
  if (target.name === "vary") form.elements.values.value = "";
  clearTimeout(timer);
  if (form.dataset.asks === "live") timer = setTimeout(ask, target.type === "text" ? 500 : 120);
});

// A mistake inside a closed panel cannot be pointed at.
form?.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
