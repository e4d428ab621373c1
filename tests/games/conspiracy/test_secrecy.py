"""Two evenings with the same public record and different secrets, as one seat or the shared screen receives them."""

import re
from contextlib import ExitStack
from itertools import cycle, groupby
from random import Random

import httpx
import pytest
from websockets.sync.client import connect

from crosscut.engine.fields import check_all
from crosscut.errors import Problem
from crosscut.tables import bots
from crosscut.tables.draft import Draft
from tests.games.conspiracy.stacked import FACTS, GAME, LIBRARY, POST_ROOM, Evening, deal_faces
from tests.support.servers import drained
from tests.support.sitting import NAMES, A, B, C, D, E

SEATS = (A, B, C, D, E)
MODES = ("teams", "crossed", "beliefs")
WRONG = {"act": "strike!", "fact": "order!", "to": "nobody", "place": 99, "answer": "maybe"}


def history(mode, viewer, role, twin):
    """The deal, and each move as its seat, name, subject and arguments. It stops a night short of the reveal."""
    you = viewer or E
    w, x, y, z = (seat for seat in SEATS if seat != you)
    # A killer in teams knows the other, so there the same seat must strike both times.
    swapped = twin and not (mode == "teams" and role == "chauffeur")
    killer, loyal = (x, w) if swapped else (w, x)
    other = ("chambermaid" if twin else "chauffeur") if role == "nurse" else ("nephew" if twin else "schoolmaster")
    cast = {you: role, killer: "widow" if twin else "guide", loyal: "inspector" if twin else "porter", z: other}
    cast[y] = "manager" if twin else "pianist"
    facts = (FACTS[1], FACTS[0], *FACTS[2:]) if twin else FACTS
    stakes = ("life",) if mode == "teams" else ("life", "fortune")

    def everyone(move, **args):
        return [(seat, move, None, args) for seat in SEATS]

    def day(number):
        for seat in SEATS:
            yield seat, "search", None, {"place": POST_ROOM if seat == you else (LIBRARY if number == 1 else 2 + twin)}
            if twin and seat == w:
                yield w, "change", None, {"place": 4}
        for seat in SEATS:
            # In one history this turns the porter.
            yield seat, "show", None, {"fact": "order", "to": loyal} if seat == y and not twin else {}
        yield from everyone("ready")

    def night(leader, size):
        yield leader, "propose", None, dict.fromkeys(stakes, [w, x, you][:size])
        for seat in SEATS:
            yield seat, "ballot", None, {"answer": "no" if twin and seat == w else "yes"}
            if twin and seat == w:
                yield w, "change", None, {"answer": "yes"}
        for seat in [w, x, you][:size]:
            for stake in stakes:
                yield seat, "watch", stake, {"act": "strike" if (seat, stake) == (killer, "life") else "guard"}

    moves = everyone("ready")
    for number, leader in ((1, A), (2, B)):
        moves += day(number) if mode == "beliefs" else ()
        moves += night(leader, 2 if mode == "teams" else number + 1)
    return tuple(cast[seat] for seat in SEATS), facts, moves


def refusals(table, seat):
    for offer in table.offers(seat, "search", "show", "ballot", "watch", "change"):
        for field in offer.fields:
            with pytest.raises(Problem) as refusal:
                table.take(seat, offer.id, {field.name: WRONG[field.name]})
            yield str(refusal.value)
    with pytest.raises(Problem) as refusal:
        table.take(seat, "watch:life:0", {})
    yield str(refusal.value)


def received(mode, viewer, role, twin):
    """Each change in what the viewer can get, which is also each push that they are sent."""
    cast, facts, moves = history(mode, viewer, role, twin)
    table, seen = Evening(mode, cast, facts), []
    for seat, move, about, args in moves[len(SEATS) :]:
        table.dice.load(*[1] * len(SEATS))
        table.take(seat, table.offer(seat, move, about).id, args)
        table.dice.queued.clear()
        seen.append((table.output(viewer), viewer and list(refusals(table, viewer))))
    return [output for output, _ in groupby(seen)], table


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("viewer", "role"), [(None, "nurse"), *zip(SEATS, cycle(("chauffeur", "nurse")))])
def test_roles_searches_showings_turns_strikes_and_second_thoughts_do_not_show(mode, viewer, role):
    (one, first), (other, second) = (received(mode, viewer, role, twin) for twin in (False, True))
    assert one == other
    assert first.state.tallies[0].breaches == 2
    assert all(first.output(seat) != second.output(seat) for seat in SEATS if seat != (viewer or E))
    assert mode != "beliefs" or any(player.turns for player in first.state.players)


def over_the_wire(server, mode, viewer, role, twin):
    """All that one seat and a shared screen are sent by a real server."""
    cast, facts, moves = history(mode, viewer, role, twin)
    seats = server.table(*NAMES[:5], game="conspiracy", options={"mode": mode})
    host, you, replies = seats[0], seats[SEATS.index(viewer)], []
    with httpx.Client(base_url=server.url, trust_env=False) as browser:
        browser.post(f"/join/{host.invite}", data={"screen": "1"}, headers={"origin": server.url})
        keys = {you.id: you.token, "screen": browser.cookies["crosscut"]}
    pages = {f"/t/{host.table}/{holder}": {"cookie": f"crosscut={key}"} for holder, key in keys.items()}
    server.dice.queued.clear()
    server.dice.load(*deal_faces(mode, cast, facts))
    host.do("start")
    with ExitStack() as stack:
        sockets = [stack.enter_context(you.live())]
        for page, cookie in pages.items():
            url = f"{server.url.replace('http', 'ws', 1)}{page}/socket"
            sockets.append(stack.enter_context(connect(url, origin=server.url, additional_headers=cookie, proxy=None)))
        frames = [[live.recv(30)] for live in sockets]
        for seat, move, about, args in moves:
            mover = seats[SEATS.index(seat)]
            offer = next(o for o in mover.view()["offers"] if o["id"].startswith(f"{move}:{about or ''}"))
            server.dice.queued.clear()
            server.dice.load(*[1] * len(SEATS))
            if mover is you:
                replies.append(
                    you.post(offer["id"], {f["name"]: WRONG.get(f["name"]) for f in offer["fields"]} or {"x": 1})
                )
                replies.append(you.post("watch:life:0"))
                assert [reply.status_code for reply in replies[-2:]] == [400, 409]
            reply = mover.post(offer["id"], args).raise_for_status()
            replies += [reply, you.get()] if mover is you else []
            for live, pushed in zip(sockets, frames, strict=True):
                pushed += drained(live)
    replies += [you.get(part) for part in ("/journal", "/chronicle", "/archive")]
    for page, cookie in pages.items():
        for part in ("", "/chronicle", "/sheets"):
            replies.append(server.http.get(page + part, headers=cookie).raise_for_status())
    assert all(len(pushed) > 15 for pushed in frames)

    def anonymous(text):
        # A table's id and its invite are random, and so is the picture of the invite.
        text = re.sub(r'<svg[^>]*class=\\?"qr.*?</svg>', "", text)
        return text.replace(host.table, "TABLE").replace(host.invite, "INVITE")

    said = [(reply.status_code, list(reply.headers), anonymous(reply.text)) for reply in replies]
    others = [seat.view()["board"] for seat in seats if seat is not you]
    return said, [list(map(anonymous, pushed)) for pushed in frames], others


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("viewer", "role"), list(zip(SEATS, cycle(("nurse", "chauffeur")))))
def test_a_real_server_sends_the_same_replies_errors_pages_and_frames(server, mode, viewer, role):
    """The first seat hosts. Each seat has the other side from the one that it has without a server, above."""
    one, other = (over_the_wire(server, mode, viewer, role, twin) for twin in (False, True))
    assert one[0] == other[0]
    assert one[1] == other[1]
    assert all(first != second for first, second in zip(one[2], other[2], strict=True))


@pytest.mark.parametrize("mode", MODES)
def test_a_bot_makes_the_same_choices_whoever_the_others_are(mode):
    policy, chosen = GAME.policy("sensible", check_all(GAME.bot_settings, {})), []
    for twin in (False, True):
        table = received(mode, C, "chauffeur", twin)[1]
        chosen.append([policy(table.view(C), table.offers(C, "propose"), Random(seed)) for seed in range(10)])
    assert chosen[0] == chosen[1]


@pytest.mark.parametrize("mode", MODES)
def test_a_bot_takes_as_many_pauses_whatever_its_role(mode):
    """A room pauses for a fixed time, and then makes one move for each bot that is due."""
    pauses = []
    for cast in (("porter", "nurse", "advocate"), ("porter", "advocate", "nurse")):
        table, due = Evening(mode, (*cast, "pianist", "chauffeur")), []
        table.do(B, "step_away", lend_to="bot")
        while not table.state.tallies[0].quiet + table.state.tallies[0].breaches:
            due.append((table.state.phase, bots.due(table.table)))
            if B in table.waiting():
                draft = Draft(table.table, B, table.dice)
                bots.move(draft)
                table.commit(draft)
            elif table.state.phase == "plan":
                table.propose(A, B)
            else:
                seat = table.waiting()[0]
                table.do(seat, table.offers(seat, kind="play")[0].move)
        pauses.append([each for each in due if each[1]])
    assert pauses[0] == pauses[1]
    assert pauses[0].count(("night", [B])) == len(table.state.tallies)


def test_someone_who_plays_for_an_absent_seat_learns_nothing_of_it():
    seen = []
    for cast in (("porter", "nurse", "advocate"), ("advocate", "nurse", "porter")):
        table = Evening("crossed", (*cast, "pianist", "chauffeur"))
        table.do(A, "step_away", lend_to=B)
        leading = table.output(B)
        table.do(B, "propose")
        for seat in (B, C, D, E):
            table.do(seat, "ballot")
        table.run_bots()
        seen.append((leading, table.output(B)))
        assert table.waiting() == [B]
    assert seen[0] == seen[1]


def test_outside_the_dossier_a_plotter_and_a_protector_see_the_same_words():
    seen = []
    for cast in (("porter", "nurse", "advocate"), ("advocate", "nurse", "porter")):
        shut = []
        table = Evening(cast=(*cast, "pianist", "chauffeur"), after=lambda table, shut=shut: shut.append(table.html(A)))
        table.day({A: LIBRARY})
        table.night()
        assert table.dossier(A).changes
        seen.append([re.sub(r'(?s)<article class="papers".*?</article>|<[^>]*>', "", html) for html in shut])
    assert seen[0] == seen[1]
