// The Table tab is seldom looked at, so it is not pushed. It is said to be stale, and fetched while it is showing.

import { $, here, isShown } from "./dom.js";
import { fetchWithin } from "./live.js";

const ANSWER_MS = 8000;
const RETRY_MS = 2000;
const panel = $("panel-people");

// `show` is given the areas. Returns the function to call when they have gone stale.
export function keepFetched(show) {
  let stale = false;
  let fetching = false;

  async function refresh() {
    if (!stale || fetching || !isShown(panel)) return;
    [stale, fetching] = [false, true];
    const reply = await fetchWithin(ANSWER_MS, `${here}/table-tab`);
    const areas = reply?.ok && (await reply.json().catch(() => null));
    fetching = false;
    // With no connection, an old tab is better than none.
    if (isShown(panel) || (areas && !stale)) delete panel.dataset.ownStale;
    if (areas) show(areas);
    else stale = true;
    setTimeout(refresh, areas ? 0 : RETRY_MS);
  }

  document.addEventListener("tabshown", refresh);
  return () => {
    stale = true;
    // So that it never opens on yesterday's values.
    if (!isShown(panel)) panel.dataset.ownStale = "";
    refresh();
  };
}
