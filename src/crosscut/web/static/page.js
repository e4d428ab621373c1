// Controls that work on every page: steppers, copying a link, and printing.

// Shows how a spread of points stands, and returns whatever is wrong with it.
function weigh(spread) {
  const inputs = [...spread.querySelectorAll("input")];
  const total = inputs.reduce((sum, input) => sum + Number(input.value), 0);
  const { min, max, advised, warning } = spread.dataset;
  let problem = "";
  if (total > Number(max)) problem = `That is ${total - max} too many. Lower another.`;
  if (total < Number(min)) problem = min === max ? `${min - total} still to place.` : `Choose at least ${min}.`;
  spread.querySelector("output").textContent = problem || (advised && total > Number(advised) ? warning : "");
  return problem;
}

function step(button) {
  const input = button.parentElement.querySelector("input");
  const wanted = input.value === "" ? Number(input.min) : Number(input.value) + Number(button.dataset.step);
  input.value = Math.min(Math.max(wanted, Number(input.min)), Number(input.max));
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

async function copy(button) {
  const input = document.getElementById(button.dataset.copy);
  input.select();
  // Plain HTTP has no clipboard API.
  const copied = await (navigator.clipboard?.writeText(input.value).then(() => true, () => false) ?? false);
  button.textContent = copied || document.execCommand("copy") ? "Copied" : "Selected";
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.step) step(button);
  if (button?.dataset.copy) copy(button);
  if (button?.hasAttribute("data-print")) print();
});

document.addEventListener("submit", (event) => {
  if (![...event.target.querySelectorAll(".spread")].some(weigh)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, { capture: true });

document.addEventListener("input", ({ target }) => {
  const spread = target.closest(".spread");
  if (spread) weigh(spread);
});
