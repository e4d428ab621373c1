// Drafts are kept in this browser, each under a key of its own, and nowhere else.

import { newId } from "./dom.js";

const PREFIX = "crosscut workshop draft ";

export const keyOf = (id) => PREFIX + id;

export function read(id) {
  try {
    const draft = JSON.parse(localStorage.getItem(keyOf(id)));
    return typeof draft?.text === "string" ? draft : null;
  } catch {
    return null;
  }
}

// False if the browser's storage is full, or switched off.
export function keep(id, draft) {
  try {
    localStorage.setItem(keyOf(id), JSON.stringify({ ...draft, saved: Date.now() }));
    return true;
  } catch {
    return false;
  }
}

export const forget = (id) => localStorage.removeItem(keyOf(id));

// The latest first.
export function every() {
  try {
    const ids = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    return ids.map((id) => ({ ...read(id), id })).filter((each) => "text" in each).sort((a, b) => b.saved - a.saved);
  } catch {
    return [];
  }
}

// Gives the id of a draft with this text, or nothing if there is no room. One that is here already is not kept twice.
export function begin(text) {
  const id = every().find((each) => each.text === text)?.id ?? newId();
  return keep(id, { ...read(id), text }) && id;
}

export const NO_ROOM = "This browser has no room to keep a draft. Delete one, or allow this site to store data.";

export const fileName = ({ name }) => `${name.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "game"}.toml`;

export function download(draft) {
  const href = URL.createObjectURL(new Blob([draft.text], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: fileName(draft) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Gives the reply, or `{detail}` with what went wrong. `silent` is set if sending it again may work.
export async function post(address, body) {
  const sent = body instanceof Blob ? { body } : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  try {
    const reply = await fetch(address, { method: "POST", ...sent });
    return { ...(await reply.json()), silent: [429, 503].includes(reply.status) };
  } catch {
    return { detail: "The server did not answer. Your draft is safe in this browser.", silent: true };
  }
}
