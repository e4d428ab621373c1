// The catch-up. The server knows when this seat last did anything, and this device knows what it has shown since.

import { $, here } from "./dom.js";
import { linesHeard } from "./journal.js";
import { fetchWithin } from "./live.js";
import { steadily } from "./steady.js";
import { localTimes } from "./times.js";

const ANSWER_MS = 8000;
// Lines this old were not watched as they came, though the page may have been open: the device was asleep.
const STALE_MINUTES = 5;
const KEY = `${here} seen`;
const card = $("missed");
let seen = Number(localStorage.getItem(KEY) ?? 0);
// The latest request, while it is unanswered.
let asking = null;

function markSeen() {
  if (card.hidden && !asking && !document.hidden) localStorage.setItem(KEY, (seen = linesHeard()));
}

function show(html) {
  if (!html && card.hidden) return;
  steadily(() => {
    Object.assign(card, { innerHTML: html, hidden: !html });
    localTimes();
  });
}

async function look() {
  if (document.hidden || !(linesHeard() > seen)) return;
  const asked = (asking = fetchWithin(ANSWER_MS, `${here}/missed?after=${seen}`));
  const reply = await asked;
  const found = reply?.ok && (await reply.json().catch(() => null));
  if (asking !== asked) return;
  asking = null;
  if (!found) return;
  show(found.html);
  markSeen();
}

function putAway() {
  asking = null;
  show("");
  markSeen();
}

export function catchUp({ lines, afresh, after }) {
  if (!card) return;
  // A table that was restored from a backup has fewer lines.
  if (after < seen) seen = 0;
  const stale = lines.some(({ at, replaces }) => (replaces ? !card.hidden : at && at < Date.now() / 60000 - STALE_MINUTES));
  if (afresh || stale) look();
  markSeen();
}

if (card) {
  document.addEventListener("visibilitychange", look);
  $("a-board").addEventListener("sending", putAway);
  card.addEventListener("sending", () => document.addEventListener("answered", putAway, { once: true }));
}
