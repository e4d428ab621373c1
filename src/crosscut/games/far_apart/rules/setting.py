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
from crosscut.games.far_apart.pack import Pack, Setting
from crosscut.games.far_apart.state import Billing, Options, State
from crosscut.games.far_apart.view import View


def billing(pack: Pack, setting: Setting, options: Options) -> Billing:
    titles = setting.front.title, setting.home.title
    others = tuple([(each.id, each.name) for each in pack.settings if each.id != setting.id])
    return Billing(setting.name, setting.opening, options.bond, titles, options.die, options.periods, others)


def _set_in(state: State, pack: Pack, id: str) -> State:
    setting = by_id(pack.settings, id)
    return replace(state, pack=pack, setting=setting, billing=billing(pack, setting, state.options))


def with_pack(state: State, pack: Pack) -> State:
    """A setting that is added before anyone has a couple was made for this war."""
    known = {each.id for each in state.pack.settings}
    added = [each.id for each in pack.settings if each.id not in known]
    return _set_in(state, pack, added[0] if added and not state.couples else state.setting.id)


class ChangeSetting(Move, tag="change_setting"):
    setting: str

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        if view.phase in ("muster", "war") and (others := view.billing.others):
            which = Choice("setting", "To", tuple([Option(*each) for each in others]))
            yield cls.offer("Change the setting", which, hint="Couples keep their names, friends and numbers.")

    def decide(self, step: Step[State]) -> None:
        step.emit(SettingChanged(self.setting))


class SettingChanged(GameEvent, frozen=True, tag="setting-changed.1"):
    setting: str

    def apply(self, state: State) -> State:
        return _set_in(state, state.pack, self.setting)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"The setting is now {state.setting.name}.", "note")
