"""/heal, and the changes to a recorded wound or to armor that share its frame."""

from typing import Annotated, ClassVar

from pydantic import Field

from bot.context import lookup
from bot.context.desk import Desk
from bot.context.request import Concealable, Text
from bot.rules.harm import healing
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.vocabulary import DAMAGE_TYPES, LEVELS, LOCATIONS
from bot.text.names import index_of, series
from bot.text.refusal import Refusal


class Mend(Concealable):
    """The frame of every /heal. It refuses if there was nothing to mend."""

    offers_undo = True

    restores: ClassVar[bool] = True
    """Whether it is to the target's gain, which in mid-fight takes an action or the GM."""

    target: Text = ""

    def heading(self) -> str:
        return "Healing"

    def mend(self, desk: Desk, target: Character) -> None:
        raise NotImplementedError

    async def run(self, desk: Desk) -> None:
        if self.secret:
            desk.require_gm("Secret healing")
        targets = await lookup.subjects(desk, self.target)
        desk.play.begin(
            f"{targets[0]}: {self.heading().lower()}" if len(targets) == 1 else self.heading()
        )
        for target in targets:
            if self.restores and not desk.is_gm and (desk.play.turns_of(target) or target.owed):
                raise Refusal(
                    "While turns are running or a R.A.D. is owed, only the GM can use /heal. "
                    "Try an action such as First Aid, or ask them."
                )
            self.mend(desk, target)
        if len(desk.play.events) == 1:
            who = series([str(target) for target in targets[:4]], "or")
            raise Refusal(f"There is nothing of that kind to mend on {who}. See /sheet show.")


class HealWound(Mend):
    wound: Text = ""
    levels: Annotated[int, Field(ge=1, le=4)] | None = None

    def mend(self, desk: Desk, target: Character) -> None:
        healing.mend(desk.play, target, self.wound, self.levels)


class ClearLevel(Mend):
    level: Text = ""

    def mend(self, desk: Desk, target: Character) -> None:
        level = None if self.level in {"", "all"} else LEVELS.pick(self.level)
        healing.clear(desk.play, target, level)


class StopBleeding(Mend):
    def mend(self, desk: Desk, target: Character) -> None:
        shock = [condition.name for condition in target.conditions if condition.until_treated]
        healing.end_conditions(desk.play, target, c.BLEEDING.name, c.FATAL_BLEEDING.name, *shock)


class Wake(Mend):
    def mend(self, desk: Desk, target: Character) -> None:
        healing.end_conditions(desk.play, target, c.UNCONSCIOUS.name, c.COLLAPSED.name)


class ClearCondition(Mend):
    condition: Text

    def mend(self, desk: Desk, target: Character) -> None:
        held = healing.conditions_of(target)
        if self.condition == "all":
            healing.end_conditions(desk.play, target, *held.search(""))
        elif held.candidates(self.condition) or not c.CONDITIONS.candidates(self.condition):
            healing.end_conditions(desk.play, target, held.pick(self.condition))


class RemoveInjury(Mend):
    injury: Text

    def mend(self, desk: Desk, target: Character) -> None:
        names = [injury.name for injury in target.injuries]
        name = index_of("injury on that sheet", names).pick(self.injury)
        del target.injuries[names.index(name)]
        desk.play.note_on_sheet(target, f"{target} no longer bears {name}.", "restored")


class Repair(Mend):
    piece: Text = ""

    def heading(self) -> str:
        return "Armor"

    def mend(self, desk: Desk, target: Character) -> None:
        pieces = [healing.piece_of(target, self.piece)] if self.piece else target.armor
        healing.repair(desk.play, target, pieces)


class AnnotateWound(Mend):
    gm_only = True

    wound: Text = ""
    permanent: bool | None = None

    def heading(self) -> str:
        return "Wound record"

    def mend(self, desk: Desk, target: Character) -> None:
        if self.permanent is None and not self.note:
            raise Refusal("Give permanent, a note, or both.")
        healing.annotate(desk.play, target, self.wound, self.permanent, self.note)


class DamageArmor(Mend):
    restores = False

    piece: Text
    location: Text = ""
    type: Text = ""
    broken: bool = False

    def heading(self) -> str:
        return "Armor"

    def mend(self, desk: Desk, target: Character) -> None:
        piece = healing.piece_of(target, self.piece)
        places = LOCATIONS.pick_many(self.location) if self.location else []
        if self.broken:
            healing.break_armor(desk.play, target, piece, places)
        else:
            types = DAMAGE_TYPES.pick_many(self.type) if self.type else []
            healing.compromise(desk.play, target, piece, places, types)
