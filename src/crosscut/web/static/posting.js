// Getting a move to the server. Each gets one id, so it can be retried until the server answers and still count once.

import { here, newId } from "./dom.js";
import { linesHeard } from "./journal.js";
import { fetchWithin, reasonIn } from "./live.js";

const PATIENCE_MS = 20000;
// Moves that got no answer keep their ids, so that tapping again cannot double them.
const unanswered = new Map();

// Resolves to why the move was refused, or to null.
export async function post(move) {
  const what = JSON.stringify([move.offer, move.form, move.words]);
  if (!unanswered.has(what)) unanswered.set(what, newId());
  const [id, heard] = [unanswered.get(what), linesHeard()];
  let again = {};
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await new Promise((go) => setTimeout(go, 1000))) {
    const body = JSON.stringify({ id, ...move, ...again });
    const reply = await fetchWithin(6000, `${here}/move`, { method: "POST", body, headers: { "content-type": "application/json" } });
    again = { first_sent_after: heard };
    if (!reply || reply.status === 502 || reply.status === 504) continue;
    // A server that lost its database may have saved the move all the same.
    if (reply.status < 500) unanswered.delete(what);
    return reply.ok ? null : (await reasonIn(reply)) ?? "The server refused that.";
  }
  return "The server did not answer, so that may not have counted. It is safe to try again.";
}
