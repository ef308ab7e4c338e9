"""What release 1 offered that has since been renamed, or takes other arguments."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bot.context.context import Context
from bot.context.views import reference
from bot.dispatch.dispatcher import Dispatcher
from bot.formats import format_1
from bot.rules.actions.book import catalog, chokes, control
from bot.rules.actions.book.catalog import BOOK
from bot.rules.actions.parts.action import Act
from bot.rules.core import play as core
from bot.rules.core import states
from bot.rules.core.tracks import outward
from bot.rules.model.character import Character, Scene
from bot.rules.model.conditions import Grip, Kind, Limbs
from bot.rules.model.dice import Dice
from bot.rules.model.sheet import Condition, Sheet
from bot.rules.model.tables import Tables
from bot.rules.model.tags import Tags
from bot.rules.model.vocabulary import Track


class Play(core.Play):
    """It had no rulebook, and could be given a way to fetch a scene's fighters late."""

    def __init__(
        self,
        tables: Tables,
        dice: Dice,
        new_id: Callable[[], int],
        characters: dict[int, Character] | None = None,
        scenes: dict[int, Scene] | None = None,
        muster: Callable[[Scene], None] = lambda _: None,
        *rest: Any,
        **named: Any,
    ) -> None:
        present = ({} if given is None else given for given in (characters, scenes))
        arguments: list[Any] = [tables, dice, new_id, *present, *rest]
        named.setdefault("rulebook", BOOK)
        super().__init__(*arguments, **named)
        self.muster = muster

    def fighters(self, scene: Scene | None) -> list[Character]:
        if scene:
            self.muster(scene)
        return super().fighters(scene)


def gain(
    play: core.Play, bearer: Character, kind: Kind, other: Character | None = None, **named: Any
) -> Condition:
    details = format_1.details_in(kind.id, named.get("note", ""))
    return states.gain(play, bearer, kind, other, **details | named)


def forbidding(character: Character, action_tags: Tags) -> Condition | None:
    return states.forbidding(BOOK, character, action_tags)


def seize(act: Act, note: str = "") -> None:
    control.seize(act, Grip(note) if note else None)


def choke(act: Act, note: str = "", *, rounds: int | None = None) -> None:
    chokes.choke(act, Grip(note) if note else None, rounds=rounds)


BY_MODULE: dict[str, dict[str, object]] = {
    "bot.rules.actions.catalog": {
        "ALL": BOOK.actions,
        "FAMILIES": BOOK.families,
        "INDEX": BOOK.action_index,
        "find": BOOK.action,
        "meant": partial(catalog.meant, rulebook=BOOK),
    },
    "bot.rules.actions.chokes": {"choke": choke},
    "bot.rules.actions.control": {"NECK": Grip.NECK, "seize": seize},
    "bot.rules.actions.model": {"REAR": Grip.REAR},
    "bot.rules.conditions": {
        "CONDITIONS": BOOK.condition_index,
        "KINDS": {kind.id: kind for kind in BOOK.kinds},
    },
    "bot.rules.play": {"Play": Play},
    "bot.rules.reference": {"index": partial(reference.index, rulebook=BOOK)},
    "bot.rules.states": {
        "HANDS": Limbs.HANDS,
        "LEGS": Limbs.LEGS,
        "forbidding": forbidding,
        "gain": gain,
    },
    "bot.rules.tracks": {"UNMARKED": {outward(Sheet(name="Unhurt"), one).words for one in Track}},
    "bot.table.desk": {"Desk": Context},
    "bot.table.table": {"Table": Dispatcher},
}
