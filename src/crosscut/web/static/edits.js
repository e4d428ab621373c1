// A form that edits: `data-edits` lists each subject that it can pick, with that subject's values today.

import { read, write } from "./controls.js";

const entries = (form) => JSON.parse(form.dataset.edits ?? "[]");
const same = (one, other) => String([...one].sort()) === String([...other].sort());

export const picksSubject = (form, name) => entries(form).some(([subject]) => name in subject);

export function today(form) {
  const fixed = [...form.querySelectorAll("[type=hidden]")].map(({ name }) => [name, new FormData(form).getAll(name)]);
  const given = { ...Object.fromEntries(fixed), ...read(form) };
  const picked = ([subject]) => Object.entries(subject).every(([name, values]) => same(values, given[name] ?? []));
  return entries(form).find(picked)?.[1] ?? {};
}

// Fills in today's values, except in the fields named, and returns them all.
export function fillIn(form, but = []) {
  const values = today(form);
  write(form, Object.fromEntries(Object.entries(values).filter(([name]) => !but.includes(name))));
  return values;
}
