// The line that changes come down: a socket, or an event stream where a socket will not open.
// It notices when it has died, and comes back by itself.

import { $, here } from "./dom.js";

const PING_MS = 10000;
const ANSWER_MS = 4000;
const OFFLINE = "No connection. Trying again; nothing is lost.";

// Resolves to null if there is no answer in time. AbortSignal.timeout is too new to count on.
export function fetchWithin(milliseconds, url, request) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), milliseconds);
  return fetch(url, { ...request, signal: giveUp.signal }).catch(() => null);
}

export const reasonIn = async (reply) => (await reply.json().catch(() => ({}))).detail;

let line;
let streaming = false;

// A word for the server that needs no answer, and may be lost.
export function sayUp(word) {
  if (streaming) fetch(`${here}/looking?word=${word}`, { method: "POST", keepalive: true }).catch(() => {});
  else if (line?.readyState === 1) line.send(word);
}

export function stayConnected(onFrame) {
  let after, deadline, retry;
  let answered = false;
  let failures = 0;

  function expectWithin(milliseconds) {
    clearTimeout(deadline);
    deadline = setTimeout(lost, milliseconds);
  }

  function heard({ data }) {
    clearTimeout(deadline);
    // A stream cannot be pinged, so the server speaks up by itself.
    if (streaming) expectWithin(PING_MS + ANSWER_MS);
    if (!answered) dispatchEvent(new Event("connected"));
    [answered, failures, $("offline").hidden] = [true, 0, true];
    if (data === "pong") return;
    const frame = JSON.parse(data);
    after = frame.after ?? after;
    if (frame.ended) hangUp();
    onFrame(frame);
  }

  function open() {
    const url = new URL(`${here}/${streaming ? "events" : "socket"}${after === undefined ? "" : `?after=${after}`}`, location);
    answered = false;
    expectWithin(streaming ? 2 * ANSWER_MS : ANSWER_MS);
    try {
      line = streaming ? new EventSource(url) : new WebSocket(url.href.replace("http", "ws"));
      Object.assign(line, { onmessage: heard, onerror: lost, onclose: lost });
    } catch {
      lost();
    }
  }

  function hangUp() {
    clearTimeout(deadline);
    clearTimeout(retry);
    if (line) Object.assign(line, { onmessage: null, onerror: null, onclose: null }).close();
    line = retry = null;
  }

  function later(reason = OFFLINE) {
    Object.assign($("offline"), { textContent: reason, hidden: failures === 0 });
    retry = setTimeout(knock, Math.min(2000, 200 * 2 ** failures++) * (0.5 + Math.random() / 2));
  }

  function lost() {
    hangUp();
    if (!answered) streaming = !streaming;
    later();
  }

  // Firefox makes each socket wait longer after one that failed, so none is tried until the server has answered.
  async function knock() {
    const reply = await fetchWithin(ANSWER_MS, `${here}/ready`);
    if (reply?.ok) open();
    else if (reply?.status === 404) onFrame({ ended: "unknown" });
    else later(reply?.status === 422 ? `${await reasonIn(reply)} Close another tab, and this one will carry on.` : OFFLINE);
  }

  function check() {
    if (streaming && document.hidden && line) {
      // A browser allows six plain connections to a server, and tabs left in the background would use them up.
      hangUp();
    } else if (document.hidden) return;
    else if (!line && !retry) open();
    else if (line && !streaming && line.readyState === WebSocket.OPEN) {
      expectWithin(ANSWER_MS);
      line.send("ping");
    }
  }

  open();
  setInterval(check, PING_MS);
  document.addEventListener("visibilitychange", check);
  for (const change of ["online", "offline"]) addEventListener(change, check);
}
