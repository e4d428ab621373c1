// The home page: deadlines in the reader's zone, and a list that stays true.

import "./page.js";
import { localTimes } from "./times.js";

const LOOK_MS = 20_000;

async function refresh() {
  const list = document.getElementById("your-tables");
  if (!list || document.hidden) return;
  const reply = await fetch(location.href, { cache: "no-store" }).catch(() => null);
  const fresh = reply?.ok && new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("your-tables");
  if (fresh && fresh.dataset.as !== list.dataset.as) list.replaceWith(fresh);
  localTimes();
}

localTimes();
document.addEventListener("visibilitychange", refresh);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
setInterval(refresh, LOOK_MS);
