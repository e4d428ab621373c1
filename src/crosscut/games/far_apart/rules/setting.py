"""Which war it is: the setting, as it is chosen and as the GM prepares more."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Option
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.records import by_id
from crosscut.engine.step import Step
from crosscut.games.far_apart.pack import Pack
from crosscut.games.far_apart.state import Billing, Options, State
from crosscut.games.far_apart.view import View


def initial(options: Options, pack: Pack, id: str) -> State:
    setting = by_id(pack.settings, id)
    titles = setting.front.title, setting.home.title
    billing = Billing(setting.name, setting.opening, options.bond, titles, options.die, options.periods)
    return State(options, pack, setting, billing, tuple([(e.id, e.name) for e in pack.settings if e.id != id]))


def set_in(state: State, pack: Pack, id: str) -> State:
    """Only what is yet to be drawn changes: a line that is on the table holds its own words."""
    new = initial(state.options, pack, id)
    return replace(state, pack=pack, setting=new.setting, billing=new.billing, other_settings=new.other_settings)


class ChangeSetting(Move, tag="change_setting"):
    setting: str

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        if view.phase in ("muster", "war") and (others := view.other_settings):
            which = Choice("setting", "To", tuple([Option(*each) for each in others]))
            yield cls.offer("Change the setting", which, hint="Couples keep their names, friends and numbers.")

    def decide(self, step: Step[State]) -> None:
        step.emit(SettingChanged(self.setting))


class SettingChanged(GameEvent, frozen=True, tag="setting-changed.1"):
    setting: str

    def apply(self, state: State) -> State:
        return set_in(state, state.pack, self.setting)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"The setting is now {state.setting.name}.", "note")
