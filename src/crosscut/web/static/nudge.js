// At a table that is played by post, offers notifications until they are set up or turned down.

import { $, here } from "./dom.js";

const key = `${here} no notifications`;

$("nudge").hidden = key in localStorage;
$("nudge").querySelector("button").addEventListener("click", () => {
  localStorage.setItem(key, "");
  $("nudge").hidden = true;
});
