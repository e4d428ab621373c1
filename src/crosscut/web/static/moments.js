// Bots do not wait for a reader. So a board that would take away an unread `data-moment` waits for "Go on".

import { $, all, recall, remember } from "./dom.js";
import { draw } from "./regions.js";

const MOST_WAITING = 8;
const waiting = [];
// The forms of a board that is being kept for its reader, which are out of date.
let stilled = [];
// Each moment that has been read, and how often its reader has gone on since it was last on the board. One that is
// back at once is the same moment, and one that is back much later has happened again.
const read = recall("moments") ?? {};

const onBoard = () => all("[data-moment]", $("a-board")).map((node) => node.dataset.moment);
const within = (regions) => [...regions.join("").matchAll(/ data-moment="([^"]*)"/g)].map((found) => found[1]);
const keeps = (regions, moments) => moments.every((moment) => within(regions).includes(moment));

function advance() {
  const withBots = document.querySelector("#a-status [data-bots]");
  const unread = () => (withBots ? onBoard().filter((moment) => !(moment in read)) : []);
  for (const fields of stilled) fields.disabled = false;
  while (waiting.length && keeps(waiting[0], unread())) draw("board", waiting.shift());
  for (const moment of onBoard()) if (moment in read) read[moment] = 0;
  stilled = waiting.length ? all("form:not([data-own-draft]) > fieldset:enabled", $("a-board")) : [];
  for (const fields of stilled) fields.disabled = true;
  $("go-on").hidden = !waiting.length;
}

export function showBoard(regions) {
  // A board in the queue is worth a stop only for a moment that the next one lacks.
  if (waiting.length && keeps(regions, within(waiting.at(-1)))) waiting.pop();
  waiting.push(regions);
  waiting.splice(0, waiting.length - MOST_WAITING);
  advance();
}

// Making a move is going on, too.
export function goOn() {
  for (const moment in read) if (++read[moment] > 1) delete read[moment];
  for (const moment of onBoard()) read[moment] = 0;
  remember("moments", read);
  advance();
}
