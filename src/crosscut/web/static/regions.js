// The regions of each area: as the server last gave them, and as they are drawn.

import { $ } from "./dom.js";
import { arrange, parse } from "./morph.js";

const SLOT = /<!--(r-.*?)-->/g;
// The latest HTML of every region, by its id, even once it has left the page.
const given = new Map();
const drawn = {};

const idOf = (html) => html.split('"', 2)[1];

// Each splice is new text, or the start and end of a stretch of the old. Both count in pieces, cut at each "<".
function spliced([id, ...splices]) {
  const old = given.get(id).split("<");
  return splices.map((each) => (Array.isArray(each) ? old.slice(...each).join("<") : each)).join("<");
}

// A region goes, without its wrapper, wherever another has a slot for it.
function nested(regions) {
  const byId = new Map(regions.map((html) => [idOf(html), html]));
  const inner = new Set();
  const filled = (html) => html.replace(SLOT, (_, id) => {
    inner.add(id);
    return byId.has(id) ? filled(byId.get(id).slice(byId.get(id).indexOf(">") + 1, -"</div>".length)) : "";
  });
  return regions.map(filled).filter((html) => !inner.has(idOf(html)));
}

// A region is sent whole, or as its id and splices, or as its id alone if it has not changed. Returns their HTML.
export function received(regions) {
  return nested(regions.map((each) => {
    const html = Array.isArray(each) ? spliced(each) : each.startsWith("<") ? each : given.get(each);
    given.set(idOf(html), html);
    return html;
  }));
}

export function draw(area, regions) {
  const wanted = regions.map((html) => (drawn[area]?.includes(html) ? idOf(html) : parse(html)));
  drawn[area] = regions;
  if ($(`a-${area}`)) arrange($(`a-${area}`), wanted);
}
