// A tab that is not pushed. It is said to be stale, and fetched while it is showing.

import { here, isShown } from "./dom.js";
import { fetchWithin } from "./live.js";

const ANSWER_MS = 8000;
const RETRY_MS = 2000;

// `show` is given what is found at `path()`. Returns the function to call when that has gone stale.
export function keepFetched(panel, path, show) {
  let stale = false;
  let fetching = false;

  async function refresh() {
    if (!stale || fetching || !isShown(panel)) return;
    [stale, fetching] = [false, true];
    const asked = path();
    const reply = await fetchWithin(ANSWER_MS, `${here}/${asked}`);
    const areas = reply?.ok && (await reply.json().catch(() => null));
    fetching = false;
    // With no connection, an old tab is better than none.
    if (isShown(panel) || (areas && !stale)) delete panel.dataset.ownStale;
    if (areas && asked === path()) show(areas);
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
