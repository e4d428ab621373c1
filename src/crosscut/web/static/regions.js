// The regions of each area: as the server last gave them, and as they are drawn.

import { $ } from "./dom.js";
import { arrange, parse } from "./morph.js";

const given = {};
const drawn = {};

const idOf = (html) => html.split('"', 2)[1];

// A region that has not changed is sent as its id alone. Returns the HTML of each.
export function received(area, regions) {
  const before = given[area] ?? [];
  given[area] = regions.map((each) => (each.startsWith("<") ? each : before.find((html) => idOf(html) === each)));
  return given[area];
}

export function draw(area, regions) {
  const wanted = regions.map((html) => (drawn[area]?.includes(html) ? idOf(html) : parse(html)));
  drawn[area] = regions;
  if ($(`a-${area}`)) arrange($(`a-${area}`), wanted);
}
