// Half-written text outlives a reload, and a form that leaves the page and comes back.

const key = (control) => `${document.body.dataset.here} ${control.id}`;
const TEXT = "form[id] :is(textarea, input:not([type], [readonly]))[id]";

export function restoreDrafts() {
  for (const control of document.querySelectorAll(TEXT)) {
    const draft = sessionStorage.getItem(key(control));
    if (draft !== null && control.value === control.defaultValue) control.value = draft;
  }
}

export function dropDrafts(form) {
  for (const control of form.querySelectorAll("[id]")) sessionStorage.removeItem(key(control));
}

document.addEventListener("input", ({ target }) => {
  if (target.matches(TEXT)) sessionStorage.setItem(key(target), target.value);
});
