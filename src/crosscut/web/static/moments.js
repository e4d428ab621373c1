// Bots do not wait for a reader. So a board that would take away an unread `data-moment` waits for "Go on".

import { $, all } from "./dom.js";
import { draw } from "./regions.js";

const MOST_WAITING = 8;
const waiting = [];
let read = [];

const onBoard = () => all("[data-moment]", $("a-board")).map((node) => node.dataset.moment);
const within = (regions) => [...regions.join("").matchAll(/ data-moment="([^"]*)"/g)].map((found) => found[1]);
const keeps = (regions, moments) => moments.every((moment) => within(regions).includes(moment));

function advance() {
  const withBots = document.querySelector("#a-status [data-bots]");
  const unread = () => (withBots ? onBoard().filter((moment) => !read.includes(moment)) : []);
  while (waiting.length && keeps(waiting[0], unread())) draw("board", waiting.shift());
  read = read.filter((moment) => onBoard().includes(moment));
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
  read = onBoard();
  advance();
}
