// What is beside the draft: a board that can be played, the odds, and the playtest.

import { $, all } from "./dom.js";

const MOST_MOVES = 300;
const RESULT_MARGIN = 40;
const drawn = new Map();
let [made, tapped] = [0, false];

export const play = { seed: 1, as_gm: false, makes_character: false, moves: [], bots: [] };
export const trying = {};

function typedIn(form, submitter) {
  const typed = {};
  for (const [name, value] of [...new FormData(form), ...(submitter?.name ? [[submitter.name, submitter.value]] : [])]) (typed[name] ??= []).push(value);
  return typed;
}

// Folds stay open, and the focus and the scroll stay where they were.
function replace(holder, html) {
  if (drawn.get(holder) === html) return;
  drawn.set(holder, html);
  const open = all("details[id][open]", holder).map((each) => each.id);
  const focused = holder.contains(document.activeElement) && document.activeElement.id;
  const top = holder.querySelector(".ws-phone-board")?.scrollTop ?? 0;
  holder.innerHTML = html;
  for (const id of open) $(id)?.setAttribute("open", "");
  const board = holder.querySelector(".ws-phone-board");
  board?.scrollTo(0, tapped ? (board.querySelector("[data-result]")?.offsetTop ?? 0) - RESULT_MARGIN : top);
  if (focused) $(focused)?.focus({ preventScroll: true });
}

export function show(checked, sent) {
  document.body.classList.toggle("ws-broken", !checked.board);
  $("ws-phone").inert = !checked.board;
  if (!checked.board) return;
  replace($("ws-phone"), checked.board);
  replace($("ws-odds"), checked.odds);
  if (sent.play.moves === play.moves) {
    // A move from before the rules changed may have become impossible, which is no news.
    $("ws-move-refusal").textContent = checked.move_refusal;
    $("ws-move-refusal").hidden = !(tapped && checked.move_refusal);
    [made, tapped, play.bots] = [checked.made, false, checked.bots];
  }
  $("ws-seat").hidden = !checked.has_gm;
  $("ws-seat").textContent = play.as_gm ? "Be a player" : "Be the GM";
  const [seats, [min, usual, max]] = [$("ws-seats"), checked.seats];
  Object.assign(seats, { min, max, value: "chosen" in seats.dataset ? Math.min(Math.max(seats.value, min), max) : usual });
}

export function listen(ask) {
  const restart = (changes) => {
    Object.assign(play, { moves: [], bots: [] }, changes);
    ask();
  };
  $("ws-again").addEventListener("click", () => restart({ seed: play.seed + 1, makes_character: true }));
  $("ws-seat").addEventListener("click", () => restart({ as_gm: !play.as_gm }));
  $("ws-phone").addEventListener("submit", (event) => {
    event.preventDefault();
    if (tapped) return;
    if (made >= MOST_MOVES) return Object.assign($("ws-move-refusal"), { hidden: false, textContent: `A try here stops at ${MOST_MOVES} moves. Start again, or open a table.` });
    play.moves = [...play.moves.slice(0, made), { offer: event.target.dataset.offer, form: typedIn(event.target, event.submitter) }];
    tapped = true;
    ask();
  });
  const tryWith = (form) => {
    // The latest to be tried comes last, and is worked out first.
    const { move } = form.dataset;
    const before = trying[move];
    delete trying[move];
    trying[move] = { ...before, ...typedIn(form) };
    ask();
  };
  $("ws-odds").addEventListener("input", ({ target }) => target.form.checkValidity() && tryWith(target.form));
  $("ws-odds").addEventListener("submit", (event) => (event.preventDefault(), tryWith(event.target)));
  $("ws-seats").addEventListener("input", ({ target }) => (target.dataset.chosen = ""));
}
