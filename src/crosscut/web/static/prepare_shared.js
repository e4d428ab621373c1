// What the Prepare page and an entry's form share.

import { $ } from "./dom.js";

export const here = $("prepare").dataset.here;
const PATIENCE_MS = 20000;
const DRAFT = `${here} draft `;

// Preparing takes evenings, so what is typed outlasts the tab.
export const drafts = {
  all: () => Object.keys(localStorage).filter((key) => key.startsWith(DRAFT)).map((key) => JSON.parse(localStorage[key])),
  get: (key) => JSON.parse(localStorage.getItem(DRAFT + key)),
  drop: (key) => localStorage.removeItem(DRAFT + key),
  keep(key, draft) {
    try {
      localStorage.setItem(DRAFT + key, JSON.stringify(draft));
    } catch {
      // With the browser's storage full, the form still holds it, and can still be saved.
    }
  },
};

export const news = {
  leave: (said) => sessionStorage.setItem(`${here} news`, JSON.stringify(said)),
  take() {
    const said = JSON.parse(sessionStorage.getItem(`${here} news`));
    sessionStorage.removeItem(`${here} news`);
    return said;
  },
};

// Resolves to the reply's JSON, with its `status`. Whatever is sent this way counts once, however often it arrives.
export async function send(path, body, type = "application/json") {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await new Promise((go) => setTimeout(go, 1000))) {
    const reply = await fetch(`${here}/${path}`, { method: "POST", body, headers: { "content-type": type } }).catch(() => null);
    if (!reply || reply.status === 502 || reply.status === 504) continue;
    const said = await reply.json().catch(() => (reply.ok ? {} : { detail: "The server refused that." }));
    return { ...said, status: reply.status, ok: reply.ok };
  }
  return { detail: "The server did not answer, so that may not have counted. It is safe to try again.", status: 503 };
}
