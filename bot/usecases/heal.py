"""/heal, and the changes to a recorded wound or to armor that share its frame."""

from functools import partial
from typing import Annotated, ClassVar

from pydantic import Field

from bot.context import lookup, several
from bot.context.context import Context
from bot.context.request import Concealable, Sender, Text, Whom
from bot.rules.harm import healing, injuries
from bot.rules.model import conditions as c
from bot.rules.model.bodies import locations_named
from bot.rules.model.character import Character
from bot.rules.model.vocabulary import DAMAGE_TYPES, LEVELS
from bot.text.names import fold
from bot.text.refusal import Refusal
from bot.usecases import unused
from bot.views import projection


class Mend(Concealable):
    """The frame of every /heal. It refuses if there was nothing to mend."""

    sender = Sender.PLAYER
    offers_undo = True

    restores: ClassVar[bool] = True
    """Whether it is to the target's gain, which in mid-fight takes an action or the GM."""

    target: Whom = ""

    def heading(self) -> str:
        return "Healing"

    def mend(self, ctx: Context, target: Character) -> None:
        raise NotImplementedError

    async def run(self, ctx: Context) -> None:
        if self.secret:
            ctx.asker.require_gm("Secret healing")
        targets = await lookup.subjects(ctx, self.target)
        ctx.response.in_scene_of(*targets)
        ctx.play.begin(
            f"{targets[0]}: {self.heading().lower()}" if len(targets) == 1 else self.heading()
        )
        for target in targets:
            if self.restores and target.marked_for_death:
                ctx.asker.require_gm("Healing someone who is Marked for Death")
            if self.restores and not ctx.asker.is_gm and (ctx.play.turns_of(target) or target.owed):
                raise Refusal(
                    "While turns are running or a R.A.D. is owed, only the GM can use /heal. "
                    "Try an action such as First Aid, or ask them."
                )
        several.to_each(ctx.play, targets, partial(self._mend_or_refuse, ctx))

    def _mend_or_refuse(self, ctx: Context, target: Character) -> None:
        reported = len(ctx.play.events)
        self.mend(ctx, target)
        if len(ctx.play.events) == reported:
            raise Refusal(f"There is nothing of that kind to mend on {target}. See /sheet show.")


class HealWound(Mend):
    wound: Text = ""
    levels: Annotated[int, Field(ge=1, le=4)] | None = None

    def mend(self, ctx: Context, target: Character) -> None:
        healing.mend(ctx.play, target, self.wound, self.levels)


class ClearLevel(Mend):
    level: Text = ""

    def mend(self, ctx: Context, target: Character) -> None:
        level = None if fold(self.level) in {"", "all"} else LEVELS.pick(self.level)
        healing.clear(ctx.play, target, level)


class StopBleeding(Mend):
    def mend(self, ctx: Context, target: Character) -> None:
        healing.end_conditions(ctx.play, target, c.BLEEDING.name, c.FATAL_BLEEDING.name)


class Wake(Mend):
    def mend(self, ctx: Context, target: Character) -> None:
        healing.end_conditions(ctx.play, target, c.UNCONSCIOUS.name, c.COLLAPSED.name)


class ClearCondition(Mend):
    condition: Text

    def mend(self, ctx: Context, target: Character) -> None:
        held = healing.conditions_of(projection.sheet(target, ctx.viewer))
        listed = ctx.rulebook.condition_index
        if fold(self.condition) == "all":
            healing.end_conditions(ctx.play, target, *held.search(""))
        elif held.candidates(self.condition) or not listed.candidates(self.condition):
            healing.end_conditions(ctx.play, target, held.pick(self.condition))


class RemoveInjury(Mend):
    injury: Text

    def mend(self, ctx: Context, target: Character) -> None:
        injuries.remove(ctx.play, target, self.injury)


class Repair(Mend):
    piece: Text = ""

    def heading(self) -> str:
        return "Armor"

    def mend(self, ctx: Context, target: Character) -> None:
        pieces = [healing.piece_of(target, self.piece)] if self.piece else target.armor
        healing.repair(ctx.play, target, pieces)


class AnnotateWound(Mend):
    sender = Sender.GM

    wound: Text = ""
    permanent: bool | None = None

    def heading(self) -> str:
        return "Wound record"

    def mend(self, ctx: Context, target: Character) -> None:
        if self.permanent is None and not self.note:
            raise Refusal("Give permanent, a note, or both.")
        healing.annotate(ctx.play, target, self.wound, self.permanent, self.note)


class DamageArmor(Mend):
    restores = False

    piece: Text
    location: Text = ""
    type: Text = ""
    broken: bool = False

    def heading(self) -> str:
        return "Armor"

    def mend(self, ctx: Context, target: Character) -> None:
        piece = healing.piece_of(target, self.piece)
        places = locations_named(self.location) if self.location else []
        if self.broken:
            unused.refuse(ctx, self, "type", why="Broken armor stops no type of damage")
            healing.break_armor(ctx.play, target, piece, places)
        else:
            types = DAMAGE_TYPES.pick_many(self.type) if self.type else []
            healing.compromise(ctx.play, target, piece, places, types)
