"""The Prepare page, and the forms that it makes from a pack's types."""

import pytest

from crosscut.engine import packs
from crosscut.engine.pack_forms import sections, whole
from crosscut.games import GAMES

# Draws each entry's form as its own page does, reads the controls, and posts what they hold.
_POST_BACK = """async () => {
  const { draw, follow } = await import(document.querySelector("script").src.replace("page.js", "pack_form.js"));
  const links = [...document.querySelectorAll(".prep-sections li > a:first-child, .prep-single")];
  const outcomes = [];
  for (const link of links) {
    const page = new DOMParser().parseFromString(await (await fetch(link.href)).text(), "text/html");
    const { section, form, value, opened } = JSON.parse(page.getElementById("prep-entry").dataset.sheet);
    const drawn = draw(form, value);
    follow(drawn);
    const body = JSON.stringify({ section, opened, value: drawn.read() });
    const reply = await fetch(`prepare/change?id=${outcomes.length}`, { method: "POST", body });
    const controls = drawn.node.querySelectorAll("input, select, textarea").length;
    outcomes.push([link.textContent, controls > 0, reply.status, await reply.json()]);
  }
  return outcomes;
}"""


def preparing(server, phone, game, **more):
    seat = server.host(game, **more)
    gm = phone().sit(server, seat)
    gm.follow("Prepare your own story")
    return seat, gm


@pytest.mark.parametrize("game", GAMES)
def test_each_built_in_entry_drawn_as_a_form_and_posted_back_is_the_same_entry(server, phone, game):
    seat, gm = preparing(server, phone, game)
    pack = packs.built_in(GAMES[game])
    entries = sum(len(each.entries(packs.content_of(pack))) for each in sections(whole(GAMES[game])))
    outcomes = gm.page.evaluate(_POST_BACK)
    assert len(outcomes) == entries > 0
    assert [each for each in outcomes if each[1:] != [True, 200, {"at": None}]] == []
    assert server.registry.rooms[seat.table].table.pack == pack
