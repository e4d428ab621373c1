"""The Prepare page, and the forms that it makes from a pack's types."""

import tomllib

import pytest
from playwright.sync_api import expect

from crosscut.engine import packs
from crosscut.engine.pack_forms import content_of, every, sections, whole
from crosscut.engine.pack_references import form_of
from crosscut.games import GAMES
from tests.support.phone import LAPTOP
from tests.support.plug_ins import installed
from tests.support.preparing import opened, save, saved_pack
from tests.support.servers import Process

WITH_FORMS = [id for id, game in GAMES.items() if not game.pack_is_rules]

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


@pytest.mark.parametrize("game", WITH_FORMS)
def test_each_built_in_entry_drawn_as_a_form_and_posted_back_is_the_same_entry(server, phone, game):
    seat, gm = preparing(server, phone, game)
    pack = packs.built_in(GAMES[game])
    entries = sum(len(each.entries(content_of(GAMES[game], pack))) for each in sections(whole(GAMES[game])))
    outcomes = gm.page.evaluate(_POST_BACK)
    assert len(outcomes) == entries > 0
    assert [each for each in outcomes if each[1:] != [True, 200, {"at": None}]] == []
    assert server.registry.rooms[seat.table].table.pack == pack


@pytest.mark.parametrize("game", [GAMES[id] for id in WITH_FORMS], ids=WITH_FORMS)
def test_every_reference_has_something_to_pick_and_every_key_a_control(game):
    content = content_of(game, packs.built_in(game))
    for section in sections(whole(game)):
        for blank in every(form_of(game, section, content)):
            assert blank.kind != "kept" and (blank.options or blank.kind != "choice"), blank.trail
            assert not blank.refers or blank.options or blank.among, blank.trail


def field(guest, label, within=None):
    return (within or guest.page).get_by_label(label, exact=True).locator("visible=true").last


def saves(guest):
    with guest.page.expect_navigation():
        guest.tap("Save")


def test_a_gm_writes_a_foe_and_a_mission_in_the_lobby_and_the_table_plays_them(server, phone):
    gm = phone().host(server.url, "team-play", "Ana")
    ben = phone(LAPTOP).join(gm.invite(), "Ben")
    expect(ben.page.get_by_role("link", name="Prepare your own story")).to_have_count(0)
    gm.inspect("prepare-lobby")
    gm.follow("Prepare your own story")
    gm.unfold("Foes")
    gm.follow("Write a new one: Foes")
    field(gm, "Name").fill("Wasp keeper")
    saves(gm)
    gm.sees("Saved: Wasp keeper.")

    gm.follow("Write a new one: Missions")
    field(gm, "Briefing").fill("The bees of the glasshouse have learnt to pick locks.")
    gm.tap("Save")
    gm.sees("3 things are marked")
    gm.inspect("prepare-unfilled")
    gm.page.get_by_label("Name", exact=True).first.fill("The Glasshouse")
    field(gm, "Name").fill("The potting shed")
    field(gm, "Goal").fill("Find the queen")
    gm.tap("Add to Foes")
    field(gm, "Foes 1").select_option(label="Wasp keeper")
    gm.tap("Add to A line for each step")
    field(gm, "A line for each step 1").fill("{name} lifted the lid.")
    gm.tap("Save")
    expect(gm.page.locator("fieldset > .warning")).to_have_text("Give at most one for each step.")

    gm.page.reload()
    gm.sees("It is not saved yet")
    gm.unfold("1. The potting shed")
    expect(field(gm, "A line for each step 1")).to_have_value("{name} lifted the lid.")
    field(gm, "Steps to the goal").fill("1")
    gm.inspect("prepare-mission")
    # The first answer is lost, so the page sends it again.
    gm.page.route("**/change?*", lambda route: (route.fetch(), route.abort()), times=1)
    saves(gm)
    expect(gm.page.get_by_role("link", name="The Glasshouse", exact=True)).to_have_count(1)
    expect(gm.page.locator("#prep-drafts")).to_be_hidden()
    gm.tap("Playtest")
    gm.page.wait_for_selector("#prep-playtest figure", timeout=60_000)
    gm.inspect("prepare-index")

    gm.follow("Back to the table")
    gm.move("Start the game")
    ben.move("Medic!")
    assert "Glasshouse" not in ben.page.content()
    gm.move("The Glasshouse")
    for text in ("The potting shed", "Find the queen", "Wasp keeper"):
        ben.sees(text)


def test_links_follow_a_renamed_place_and_a_clash_shows_what_was_saved_meanwhile(server, phone):
    seat, gm = preparing(server, phone, "earth-resists")
    first = saved_pack(seat).maps[0]
    linked = first.places[0].links[0]
    gm.page.goto(
        server.url + gm.page.get_by_role("link", name=first.name, exact=True, include_hidden=True).get_attribute("href")
    )
    gm.unfold(f". {linked}")
    field(gm, "Name").fill("Ice house")
    save(seat, opened(seat, "maps", first.id), goal="Free the owls").raise_for_status()
    gm.tap("Save")
    gm.sees("Now saved as: Free the owls")
    gm.inspect("prepare-overtaken")
    saves(gm)
    now = saved_pack(seat).maps[0]
    assert now.places[0].links[0] == "Ice house" and now.goal == first.goal


def test_a_copied_scenario_gains_a_fact_that_is_picked_by_name_and_is_then_chosen(server, phone):
    seat, host = preparing(server, phone, "conspiracy")
    host.follow(f"Copy {saved_pack(seat).scenarios[0].name}")
    host.page.locator("#prep-fields input").first.fill("Fog at the Lido")
    host.tap("Add to Facts")
    fact = host.page.locator(".prep-fold[open]")
    for control, text in zip(
        fact.locator("input, textarea").all(), ("The wet towel", "It smells of ether."), strict=True
    ):
        control.fill(text)
    host.unfold("The wet towel")
    host.unfold(f". {saved_pack(seat).scenarios[0].facts[-1].name}")
    last = host.page.locator(".prep-fold[open]")
    last.get_by_role("button", name="Add to").tap()
    last.locator("select").last.select_option(label="The wet towel")
    host.inspect("prepare-scenario")
    saves(host)
    *_, forged, towel = saved_pack(seat).scenarios[-1].facts
    assert towel.name == "The wet towel" and forged.discredits[-1] == towel.id
    with host.page.expect_navigation():
        host.tap("Play this: Fog at the Lido")
    host.sees("Fog at the Lido is chosen")
    assert seat.offer("change_options")["default"]["scenario"] == "own-fog-at-the-lido"


def test_a_file_asks_before_it_replaces(server, phone):
    seat, gm = preparing(server, phone, "far-apart")
    save(seat, opened(seat, "settings", "ypres"), name="Mine").raise_for_status()
    text = b'format = 1\ngame = "far-apart"\nextends = true\n[[settings]]\nid = "ypres"\nname = "Theirs"\n'
    gm.page.get_by_label("Load a pack").set_input_files({"name": "a.toml", "mimeType": "text/plain", "buffer": text})
    gm.sees("That would replace what was made for this table")
    with gm.page.expect_navigation():
        gm.tap("Replace mine")
    gm.sees("Loaded a.toml.")
    assert saved_pack(seat).settings[0].name == "Theirs"


_ODD_PACK = """
import enum
from typing import Literal
from msgspec import Meta, Struct


class Season(enum.Enum):
    EARLY = "e"
    LATE = "l"


class Tree(Struct, frozen=True, rename="camel"):
    id: str
    common_name: Annotated[str, Meta(title="Known as")]
    height: float = 2.5
    season: Season = Season.LATE
    rung: Literal[1, 2] = 2
    spot: tuple[int, int] | None = None
    crops: dict[str, int] = {}
    anything: int | str = "kept"
    grafts: tuple["Tree", ...] = ()


class Pack(Struct, frozen=True, omit_defaults=True):
    trees: tuple[Tree, ...] = (Tree("cox", "Cox"), Tree("russet", "Russet", spot=(1, 2), crops={"1912": 40}))
    favourite: Annotated[str, Meta(extra={"refers": "trees"})] = "cox"


class Orchard(Game):
    pack_type = Pack
"""


def test_a_plug_in_gets_forms_for_its_own_types(tmp_path, phone):
    with Process(tmp_path / "db", env=installed(tmp_path, ("class Orchard(Game):\n", _ODD_PACK))) as server:
        seat, host = preparing(server, phone, "orchard")
        assert [each[1:] for each in host.page.evaluate(_POST_BACK)] == [[True, 200, {"at": None}]] * 3
        host.follow("Write a new one: Trees")
        field(host, "Known as").fill("Pippin")
        field(host, "Height").fill("3.25")
        saves(host)
        host.follow("General")
        field(host, "Favourite").select_option(label="Pippin")
        saves(host)
        saved = tomllib.loads(seat.get("/pack").text)
        assert saved["favourite"] == saved["trees"][2]["id"] and saved["trees"][2]["height"] == 3.25
