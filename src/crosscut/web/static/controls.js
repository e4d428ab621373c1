// A form's values, as lists of strings by name.

const isTicked = (control) => control.type === "radio" || control.type === "checkbox";

export const controlsOf = (form, name) =>
  [...form.querySelectorAll("input[name]:not([type=hidden]), select, textarea")].filter((each) => !name || each.name === name);

export function read(form) {
  const values = {};
  for (const control of controlsOf(form)) {
    values[control.name] ??= [];
    if (!isTicked(control) || control.checked) values[control.name].push(control.value);
  }
  return values;
}

// Returns whether every choice could be made. One that has gone is left unmade, and never passes to another.
export function write(form, values) {
  let whole = true;
  for (const [name, wanted] of Object.entries(values)) {
    const controls = controlsOf(form, name);
    controls.forEach((control, at) => {
      if (isTicked(control)) control.checked = wanted.includes(control.value);
      else if (control.value !== (wanted[at] ?? "")) control.value = wanted[at] ?? "";
    });
    const choices = controls.flatMap((control) => [...(control.options ?? (isTicked(control) ? [control] : []))]);
    if (!choices.length || wanted.every((value) => choices.some((each) => each.value === value))) continue;
    whole = false;
    if (controls[0].type !== "checkbox") controls[0].required = true;
  }
  return whole;
}

// What a field holds, in the words that its reader sees.
export function inWords(form, name, button) {
  const text = (node) => (node.querySelector("span") ?? node).textContent.trim();
  if (button?.name === name) return text(button);
  const words = controlsOf(form, name).flatMap((control) => {
    if (isTicked(control)) return control.checked ? text(control.closest("label")) : [];
    return control.options && control.value ? text(control.selectedOptions[0]) : control.value.trim();
  });
  return words.join(", ");
}
