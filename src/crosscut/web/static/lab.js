// Fetches a new answer as the numbers move. Without this, the form still works as a page of its own.
const form = document.querySelector("form[data-asks]");
const answer = document.getElementById("answer");
const status = document.getElementById("lab-status");
let asking = false;
let stale = false;
let timer;

async function answerAt(address, sent) {
  const reply = await fetch(address, { headers: { accept: "text/html" }, ...sent });
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  return page.getElementById("answer")?.childNodes ?? [page.querySelector(".alert") ?? trouble()];
}

function trouble() {
  const textContent = "The server did not answer. Check your connection, and try again.";
  return Object.assign(document.createElement("p"), { className: "alert", textContent });
}

function fit(box) {
  box.rows = 1;
  while (box.scrollHeight > box.clientHeight && box.rows < 16) box.rows += 1;
}

// One question at a time: changes made meanwhile are asked together when it is answered.
async function ask() {
  clearTimeout(timer);
  stale = asking;
  if (asking || !form.checkValidity()) return;
  // A form that holds someone's own pack is too large for an address.
  const body = new FormData(form);
  const posted = form.method === "post";
  const address = posted ? form.action : `?${new URLSearchParams(body)}`;
  asking = true;
  answer.setAttribute("aria-busy", "true");
  const parts = await answerAt(address, posted && { method: "POST", body }).catch(() => [trouble()]);
  // On a phone the answer may be above the form, which must stay under the finger.
  const before = form.getBoundingClientRect().top;
  answer.replaceChildren(...parts);
  scrollBy(0, form.getBoundingClientRect().top - before);
  answer.removeAttribute("aria-busy");
  if (!posted) history.replaceState(null, "", address);
  status.textContent = (answer.querySelector(".alert, figure") ?? answer).innerText.slice(0, 200);
  asking = false;
  if (stale) await ask();
}

form?.addEventListener("submit", async (event) => {
  if (event.submitter?.hasAttribute("formaction")) return;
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
  if (target.dataset.values) form.elements[target.dataset.values].value = "";
  if (target.type === "textarea") fit(target);
  document.querySelector(".lab-examples [aria-current]")?.removeAttribute("aria-current");
  clearTimeout(timer);
  if (form.dataset.asks === "live") timer = setTimeout(ask, target.type.startsWith("text") ? 500 : 120);
});

// A mistake inside a closed panel cannot be pointed at.
form?.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);

document.querySelector(".lab-upload input")?.addEventListener("change", ({ target }) => target.files.length && target.form.submit());
document.querySelectorAll("details[open] textarea, #dice.lab-lines").forEach(fit);
