"""/rad, and the buttons for a R.A.D. that is owed."""

from enum import StrEnum

from bot.context import lookup
from bot.context.desk import Desk
from bot.context.request import Concealable, Text, Voice
from bot.rules.harm import rad
from bot.rules.model.vocabulary import RAD_TABLES, RadTable
from bot.text.names import series
from bot.text.refusal import Refusal


class Ruling(StrEnum):
    WAIVE = "waive"
    MARK = "marked for death"


class RollRad(Concealable):
    offers_undo = True

    character: Text = ""
    table: Text = ""
    ruling: Ruling | None = None
    dice: Text = ""

    async def run(self, desk: Desk) -> None:
        if self.ruling or self.secret:
            desk.require_gm("That ruling" if self.ruling else "A secret R.A.D.")
        character = await lookup.actor(desk, self.character or await self._who_owes(desk))
        desk.take_dice(self.dice, character)
        if self.ruling is Ruling.WAIVE:
            rad.waive(desk.play, character)
        elif self.ruling is Ruling.MARK:
            rad.mark_for_death(desk.play, character)
        else:
            rad.roll(desk.play, character, RAD_TABLES.pick(self.table) if self.table else None)

    async def _who_owes(self, desk: Desk) -> str:
        """The one who owes a roll, ahead of the usual default, which could kill the wrong one."""
        near = [entry for entry in lookup.known(desk) if desk.controls(entry) and entry.player]
        near = [entry for entry in near if entry.scene == desk.here] or near
        loaded = await desk.load(entry.id for entry in near[:100])
        marking = self.ruling is Ruling.MARK
        due = [one for one in loaded if (one.reprieve_open if marking else one.owed)]
        if len(due) > 1:
            raise Refusal(
                f"That could be {series([str(one) for one in due], 'or')}. Name the character."
            )
        return lookup.reference(due[0]) if due else ""


class RollOwed(RollRad):
    """The button under a wound. It must never roll for someone who no longer owes."""

    voice = Voice.STAGE
    continues = True

    async def run(self, desk: Desk) -> None:
        character = await lookup.actor(desk, self.character)
        if self.table and RadTable(self.table) not in character.owed:
            raise Refusal(f"{character} no longer owes that roll.")
        await super().run(desk)
