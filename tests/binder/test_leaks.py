"""What is not shown to a seat cannot be detected by it. Ana works in her binder, and only Cho is let in on it."""

from contextlib import ExitStack, closing
from random import Random

import httpx
import pytest
from websockets.sync.client import connect

from crosscut.games import GAMES
from crosscut.tables.search import search
from tests.binder.photos import pictured, plain, send, sent
from tests.support.servers import drained

# Shown cards and lists use these too, as links and in their text.
WORDS = "miller", "cellar", "wolves"
# Only what is hidden has this.
HUSHED = "poison"
# Each kind of work is done once, and then this many again.
REPEATS = 4
UNKNOWN = "0" * 12
# Each move that names a card or a list, with whatever else it needs.
NAMING = {
    "show_card": ("card", {}),
    "share_back": ("card", {}),
    "add_clock": ("card", {"clock": "miller", "size": 4}),
    "tick_clock": ("card", {"clock": "miller", "by": 1}),
    "remove_clock": ("card", {"clock": "miller"}),
    "lay_scene": ("card", {}),
    "cut_to": ("card", {}),
    "close_scene": ("card", {}),
    "show_list": ("list", {}),
    "roll_list": ("list", {}),
    "draw_list": ("list", {}),
    "shuffle_list": ("list", {}),
    "hand_over": ("id", {"seat": "s1"}),
    "throw_away": ("id", {}),
}


def answer(reply):
    return reply.status_code, reply.content, {name: value for name, value in reply.headers.items() if name != "date"}


def binder(seat):
    return seat.get("/binder").raise_for_status().json()


class Outsider:
    """A seat or a shared screen, with a page open and a program listening."""

    def __init__(self, server, stack, table, story, holder, secret):
        self.story = story
        self.server, self.table, self.viewer = server, table, None if holder == "screen" else holder
        self.api, self.page, cookie = f"/api/tables/{table}", f"/t/{table}/{holder}", {"cookie": f"crosscut={secret}"}
        self.http = stack.enter_context(httpx.Client(base_url=server.url, headers=cookie, trust_env=False, timeout=30))
        url, opening = server.url.replace("http", "ws"), {"origin": server.url, "proxy": None, "close_timeout": 0.2}
        self.sockets = [
            stack.enter_context(connect(url + path, additional_headers=cookie, max_queue=None, **opening))
            for path in (f"{self.api}/live", f"{self.api}/live?changes=true", f"{self.page}/socket")
        ]

    def pushes(self):
        """Since last asked."""
        return [frame for socket in self.sockets for frame in drained(socket)]

    def everything(self):
        api = (
            "",
            "/journal",
            "/binder",
            "/binder.file",
            "/chronicle",
            "/chronicle.html?dice=true",
            "/chronicle/link",
            "/archive",
        )
        page = "", "/table-tab", "/lines?before=999", "/chronicle", "/chronicle.md", "/sheets", "/pack.toml"
        paths = [self.api + part for part in api] + [self.page + part for part in page]
        paths += [f"{self.page}/chronicle?edit=true", self.story]
        tab, table = f"{self.page}/binder-tab", self.server.registry.rooms[self.table].table
        seen = table.state.binder.seen_by(self.viewer)
        paths += [tab, *(f"{tab}?open={each.id}" for each in (*seen.cards, *seen.lists))]
        paths += [f"{tab}?{asking}={word}" for asking in ("q", "title") for word in (*WORDS, HUSHED)]
        found = {word: list(search(table, self.viewer, word)) for word in (*WORDS, HUSHED)}
        return found | {path: answer(self.http.get(path)) for path in paths}

    def opening(self, id):
        """The reply may say which id was asked for."""
        reply = self.http.get(f"{self.page}/binder-tab?open={id}")
        return reply.status_code, reply.text.replace(id, UNKNOWN)

    def asking_for_picture(self, id):
        paths = f"{self.api}/pictures/{id}", f"{self.page}/pictures/{id}?small=true", f"{self.story}/{id}"
        return [answer(self.http.get(path)) for path in paths]


class Keeper:
    """Each method is a piece of hidden work."""

    def __init__(self, ana, cho, chance, pictures):
        self.ana, self.cho, self.chance, self.pictures = ana, cho, chance, pictures
        (self.shown_card,), (self.shown_list,) = binder(ana)["cards"], binder(ana)["lists"]
        self.ids, self.unused = set(), iter(pictures)

    def words(self):
        return f"[[{self.chance.choice(WORDS)}]] {HUSHED} {self.chance.randrange(10**6)}"

    def hidden(self, kind):
        """One that Cho has not been shown either."""
        known = {each["id"] for each in binder(self.cho)[kind]}
        if not (own := [each for each in binder(self.ana)[kind] if each["id"] not in known]):
            self.write_card() if kind == "cards" else self.write_list()
            return self.hidden(kind)
        self.ids.add((one := self.chance.choice(own))["id"])
        return one

    def do(self, offer, mover=None, /, **args):
        reply = (mover or self.ana).post(offer, args)
        assert reply.status_code == 200, reply.text

    def write_card(self):
        self.do("write_card", title=self.chance.choice(WORDS), face=self.words(), back=self.words())

    def write_list(self):
        self.do("write_list", title=self.chance.choice(WORDS), text=f"miller\n{HUSHED}\n1d6 wolves")

    def bring_file(self):
        send(self.ana, f"# miller\n\n{self.words()}\n".encode(), "/binder?name=notes.md").raise_for_status()

    def add_picture(self):
        self.do("write_card", title="cellar", picture=next(self.unused), alt=self.words())

    def edit(self):
        self.do(self.hidden("cards")["edit"], face=self.words())
        self.do(self.hidden("lists")["edit"], text=f"miller\nwolves {self.chance.random()}")

    def keep_a_clock(self):
        clock = {"card": self.hidden("cards")["id"], "clock": f"miller {self.chance.randrange(10**6)}"}
        self.do("add_clock", **clock, size=self.chance.choice([None, 4]))
        self.do("tick_clock", **clock, by=1)
        if self.chance.random() < 0.5:
            self.do("remove_clock", **clock)

    def roll_and_draw(self):
        id = self.hidden("lists")["id"]
        self.do("roll_list", list=id, private=True)
        self.do("draw_list", list=id, private=True)
        self.do("shuffle_list", list=id)

    def roll_on_the_shown_list(self):
        self.do("roll_list", self.chance.choice([self.ana, self.cho]), list=self.shown_list["id"], private=True)

    def write_behind_the_shown_card(self):
        self.do(self.shown_card["edit"], back=self.words())
        if binder(self.cho)["cards"][0]["back"] is None:
            self.do("share_back", card=self.shown_card["id"], seat=self.cho.id)

    def confide(self):
        self.do("show_card", card=self.hidden("cards")["id"], seat=self.cho.id)
        self.do("share_back", card=self.hidden("cards")["id"], seat=self.cho.id)
        self.do("show_list", list=self.hidden("lists")["id"], seat=self.cho.id)

    def hand_over(self):
        self.do("hand_over", id=self.hidden(self.chance.choice(["cards", "lists"]))["id"], seat=self.cho.id)

    def throw_away(self):
        self.do("write_card", title="miller", face=self.words())
        self.ids.add(id := binder(self.ana)["cards"][-1]["id"])
        self.do("throw_away", id=id)
        self.do("throw_away", id=self.hidden("lists")["id"])

    WORK = (
        *(write_card, write_list, bring_file, add_picture, edit, keep_a_clock, roll_and_draw),
        *(roll_on_the_shown_list, write_behind_the_shown_card, confide, hand_over, throw_away),
    )


def refusals(seat, id):
    replies = [seat.post(move, {name: id, **more}) for move, (name, more) in NAMING.items()]
    replies += [seat.post(f"{move}:{id}:", {"title": "Mine"}) for move in ("edit_card", "edit_list")]
    assert all(reply.is_client_error for reply in replies)
    return list(map(answer, replies))


@pytest.mark.parametrize(("seed", "game"), list(enumerate([None, *GAMES])))
def test_hidden_work_changes_nothing_that_another_seat_or_a_shared_screen_can_get(server, seed, game):
    """With no game, the table stays in its lobby."""
    chance, count = Random(seed), max(3, GAMES[game].trial.seats if game else 0)
    ana, ben, cho, *others = server.table(*(f"Player {n}" for n in range(count)), game=game or "far-apart")
    links = " ".join(f"[[{word}]]" for word in WORDS)
    shown = pictured(ana, "The mill", plain(), face=links, back="Hush.")
    ana.post("lay_scene", {"card": shown["id"]}).raise_for_status()
    ana.post("write_list", {"title": "Rumours", "text": "The miller\nThe cellar"}).raise_for_status()
    ana.post("show_list", {"list": binder(ana)["lists"][0]["id"]}).raise_for_status()
    # A game with hidden roles takes no pictures once it has started.
    keeper = Keeper(ana, cho, chance, [sent(ana, plain()) for _ in range(1 + REPEATS)])
    ben.post("write_card", {"title": "My notes", "face": links}).raise_for_status()
    if game:
        ana.do("start")
    for seat in ana, ben, cho, *others:
        seat.post("share_chronicle").raise_for_status()
    story = httpx.URL(ana.get("/chronicle/link").json()["link"]).path
    for seat in ana, cho, *others:
        seat.post("agree_archive").raise_for_status()
    with closing(httpx.Client(base_url=server.url, trust_env=False)) as browser:
        browser.post(f"/join/{ana.invite}", data={"screen": "1"})
        secrets = {ben.id: ben.token, "screen": browser.cookies["crosscut"]}

    with ExitStack() as stack:
        outsiders = [Outsider(server, stack, ana.table, story, *each) for each in secrets.items()]
        before, lines = [each.everything() for each in outsiders], ben.journal()
        assert all(each.pushes() for each in outsiders) and before[0][f"{ben.path}/archive"][0] == 200
        assert before[0][f"{outsiders[0].page}/binder-tab?q=miller"][0] == 200
        assert shown["picture"].encode() in before[1][story][1]
        for work in chance.sample(Keeper.WORK, len(Keeper.WORK)) + chance.choices(Keeper.WORK, k=REPEATS):
            work(keeper)
            assert [each.pushes() for each in outsiders] == [[], []], work.__name__
        if not (game and GAMES[game].hidden_roles):
            keeper.pictures.append(sent(ana, plain()))

        for id in keeper.pictures:
            assert ana.get(f"/pictures/{id}").status_code == 200
            assert all(each.asking_for_picture(id) == each.asking_for_picture("0" * 32) for each in outsiders)
        unknown = refusals(ben, UNKNOWN)
        for id in chance.sample(sorted(keeper.ids), 4):
            assert refusals(ben, id) == unknown
            assert all(each.opening(id) == each.opening(UNKNOWN) for each in outsiders)
        for outsider, was in zip(outsiders, before, strict=True):
            for asked, got in outsider.everything().items():
                assert got == was[asked], asked
            assert not outsider.pushes()

        # Nor does the next line's number tell of any between.
        ana.do("say", text="Done.")
        assert ben.journal()[-1]["n"] == lines[-1]["n"] + 1 and all(each.pushes() for each in outsiders)
