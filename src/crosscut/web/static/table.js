// The table's page: each frame from the server, put on screen without disturbing whoever is using it.

import "./page.js";
import "./covers.js";
import "./looking.js";
import "./moves.js";
import "./replay_link.js";
import { watching } from "./attention.js";
import { keepBinder, resumeBinder } from "./binder.js";
import { $, here, remember } from "./dom.js";
import { keepFetched } from "./fetched.js";
import { dropStrandedChoices, keepingDrafts, restoreDrafts } from "./forms.js";
import { offerPrimer } from "./help.js";
import { showLines } from "./journal.js";
import { stayConnected } from "./live.js";
import { catchUp } from "./missed.js";
import { goOn, showBoard } from "./moments.js";
import { draw, received } from "./regions.js";
import { keepShownCard, showCard } from "./shown.js";
import { signpost } from "./signpost.js";
import { deafen, steadily } from "./steady.js";
import { showTab } from "./tabs.js";
import { localTimes } from "./times.js";
import { showWriting } from "./words.js";

const title = document.title;
let lastMove;

// Every change to the board goes through here.
function update(change) {
  steadily(() => {
    keepingDrafts(change);
    showWriting();
    showCard();
    localTimes();
  }, watching());
  signpost();
}

const drawAll = (areas) => Object.entries(areas).forEach((each) => draw(...each));
const outdateTable = keepFetched($("panel-people"), () => "table-tab", (areas) => update(() => drawAll(areas)));
const outdateBinder = keepBinder(update, drawAll);

function show(frame) {
  if (frame.stale) outdateTable();
  // Its forms name the people at the table, and its lists show their latest rolls.
  if (frame.stale || frame.binder || frame.lines?.some(({ html }) => html.includes("data-entry"))) outdateBinder();
  if (frame.lines) showLines(frame);
  const { board, ...others } = frame.areas ?? {};
  for (const [area, regions] of Object.entries(others)) draw(area, received(regions));
  if (board) showBoard(received(board));
  const has = (mark) => document.querySelector(`#a-status [${mark}]`);
  document.title = has("data-x-card") ? `X-card · ${title}` : has("data-yours") ? `Your move · ${title}` : title;
}

function end(why) {
  if (why !== "moved") remember("drafts", []);
  location.replace(`${here}?ended=${{ leave: "left", delete_table: "deleted" }[lastMove] ?? why}`);
}

document.addEventListener("sending", ({ target }) => {
  lastMove = target.dataset.move;
  if (!target.closest("#a-board, #a-undo")) return;
  update(() => {
    offerPrimer(target.closest(".lobby") ? 0 : 1);
    dropStrandedChoices();
    goOn();
  });
});
$("go-on").querySelector("button").addEventListener("click", ({ currentTarget }) => {
  deafen(currentTarget);
  update(goOn);
});

offerPrimer(0);
showTab("board");
restoreDrafts();
resumeBinder();
keepShownCard(update);
stayConnected((frame) => {
  if (frame.ended) end(frame.ended);
  else update(() => show(frame));
  if (frame.lines) catchUp(frame);
  document.body.dataset.live = "";
});
