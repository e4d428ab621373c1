"""The stage: one house from morning to night, and the ballots and watches that its people cannot see into."""

from collections.abc import Iterator, Sequence

from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.staging import Fact, Moment, Stage, Tile, Tone, all_as_told, drawn
from crosscut.engine.text import counted, listed, shortened
from crosscut.games.conspiracy.rules import day, deal, dusk, night, phases, rounds, slips, stakes, winning
from crosscut.games.conspiracy.rules.stakes import TO_SETTLE
from crosscut.games.conspiracy.state import State, Watch
from crosscut.games.conspiracy.view import Post, View
from crosscut.games.conspiracy.wording import day_name, verdict

# Each step's hour, and what the house is doing.
_STEPS = {
    "brief": ("dusk", "Read your dossier"),
    "search": ("day", "The house is searched"),
    "show": ("day", "What will you show?"),
    "dusk": ("dusk", "Dusk"),
    "plan": ("dusk", "Who will keep watch?"),
    "ballot": ("dusk", "The vote"),
    "night": ("night", "The night watch"),
}
_REJECTIONS = 3
# As much of a name as a row of them has room for.
_NAME = 20


def stage(view: View) -> Stage:
    scenario, tiles = view.billing.scenario, tuple(map(_tile, view.posts))
    if view.unmasked:
        all_of = list(zip(view.names, view.unmasked, strict=True))
        cast = tuple((name, it.dossier.character, len(it.dossier.strikes), it.won) for name, it in all_of)
        return Stage("Who was who", scenario, tiles=tiles, tableau=drawn("unmasked", cast), mood="day")
    mood, doing = _STEPS.get(view.phase, ("night", ""))
    if view.phase == "brief":
        return Stage(scenario, doing, tiles=tiles, text=view.billing.opening, mood=mood)
    planning = view.phase in ("plan", "ballot")
    facts = (Fact("Plans rejected", view.rejections, _REJECTIONS, "bad"),) * planning
    watches = view.plans[-1].watches if view.phase in ("ballot", "night") else ()
    posts = tuple((view.post(each.stake).post, _named(view.names, each.players)) for each in watches)
    people = tuple(
        (person.name, person.character or "leads" * (at == view.leader), at not in view.undecided)
        for at, person in enumerate(view.people)
    )
    return Stage(
        day_name(view.day), scenario, facts, tiles, tableau=drawn("household", (doing, people, posts)), mood=mood
    )


def _tile(post: Post) -> Tile:
    if post.fate:
        return Tile(post.name, (Fact("Fallen", tone="bad") if post.fate == "fell" else Fact("Safe", tone="good"),))
    tally = Fact("Quiet nights", post.quiet, TO_SETTLE, "good"), Fact("Breaches", post.breaches, TO_SETTLE, "bad")
    return Tile(post.name, tally)


def _named(names: Sequence[str], players: Sequence[int]) -> tuple[tuple[int, str], ...]:
    """Each with their place, which picks their silhouette."""
    return tuple((at, names[at]) for at in players)


def _names(state: State) -> list[str]:
    return [state.name(at) for at in range(len(state.players))]


def _post(state: State, watch: Watch) -> tuple[str, tuple[tuple[int, str], ...]]:
    return state.scenario.stake(watch.stake).post, _named(_names(state), watch.players)


def _night(event: night.WatchEnded, state: State, line: Line) -> Moment:
    """Only how many struck is public, so the cards are laid out with the strikes last."""
    watch = next(each for each in state.plans[-1].watches if each.stake == event.stake)
    strikes, post = len(event.strikers), state.scenario.stake(event.stake).post
    watchers = listed(shortened(state.name(at), _NAME) for at in watch.players)
    art = drawn("watch", (f"{post}: {watchers}", len(watch.players) - strikes, strikes))
    title = f"A breach, with {counted(strikes, 'strike')}" if strikes else "A quiet night"
    return Moment("great", title, line.story, tone="bad" if strikes else "good", art=art, look="sealed")


def moments(event: GameEvent, state: State, lines: Sequence[Line]) -> Iterator[Moment]:
    line = lines[0]
    match event:
        case deal.Dealt():
            yield Moment("cut", line.text, lines[-1].text, art=drawn("dossier"))
        case rounds.DayBroke():
            yield Moment("cut", line.text, art=drawn("hour", "sun"))
        case phases.PhaseBegan(phase="dusk"):
            yield Moment("cut", "Dusk", "Look at your dossier again.", art=drawn("hour", "moon"))
        case day.Showed():
            clue = state.clues[event.fact]
            yield Moment("card", clue.name, clue.text, f"{state.name(event.player)} shows everyone", look="evidence")
        case dusk.Proposed():
            title = f"{state.name(state.leader)} {'gives orders' if event.imposed else 'proposes'}"
            art = drawn("postings", tuple(_post(state, watch) for watch in event.watches))
            yield Moment("news", title, "Three plans were rejected." * event.imposed, art=art, look="under")
        case dusk.Counted():
            art = drawn("ballots", tuple((name, at in event.ayes) for at, name in enumerate(_names(state))))
            title, count = "Approved" if event.passed else "Rejected", f"{len(event.ayes)} to {len(event.noes)}"
            yield Moment("great", title, count, tone="good" if event.passed else "bad", art=art, look="sealed stamp")
        case night.WatchEnded():
            yield _night(event, state, line)
        case stakes.StakeSettled():
            stake = state.scenario.stake(event.stake)
            tone: Tone = "bad" if event.fate == "fell" else "good"
            art = drawn("candle", event.fate == "safe")
            yield Moment("great", line.text, over=stake.name, tone=tone, art=art, look="beside")
        case slips.WentPublic():
            who = state.character(event.player).name
            over = f"{state.name(event.player)} goes public"
            art = drawn("cameo", event.player)
            yield Moment("great", who, line.text, over, art=art, look="beside", about=who)
        case winning.Scored():
            winners = [shortened(state.name(at), _NAME) for at in event.winners]
            art = drawn("winners", _named(_names(state), event.winners))
            yield Moment("ending", verdict(winners), over="The masks come off", art=art)
        case _:
            yield from all_as_told(lines)
