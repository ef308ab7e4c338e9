"""/rad, and the buttons for a R.A.D. that is owed."""

from enum import StrEnum

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Posts, reply
from bot.context.request import Concealable, Sender, Text, Voice, Who
from bot.rules.harm import rad
from bot.rules.model.vocabulary import RAD_TABLES, RadTable
from bot.store.offer import Offer, Tone
from bot.text.names import series
from bot.text.refusal import Refusal
from bot.usecases import unused
from bot.views.reports import Page


class Ruling(StrEnum):
    WAIVE = "waive"
    MARK = "marked for death"


class RollRad(Concealable):
    sender = Sender.PLAYER
    offers_undo = True

    character: Who = ""
    table: Text = ""
    ruling: Ruling | None = None
    dice: Text = ""
    confirmed: bool = False

    async def run(self, ctx: Context) -> Posts:
        if self.ruling or self.secret:
            ctx.asker.require_gm("That ruling" if self.ruling else "A secret R.A.D.")
        character = await lookup.actor(ctx, self.character or await self._who_owes(ctx))
        ctx.response.in_scene_of(character)
        unasked = not (character.owed or self.table or self.confirmed or ctx.asker.is_gm)
        if unasked and character.alive:
            sure = self.model_copy(update={"character": character.id, "confirmed": True})
            warning = Page(f"{character.name} owes no roll", ["A Roll Against Death can kill."])
            return reply(warning, Offer.of("Roll it anyway", sure, Tone.DANGER))
        if self.ruling:
            unused.refuse(ctx, self, "dice", why="a ruling takes the place of the roll")
        if self.ruling and self.table and RAD_TABLES.pick(self.table) is not RadTable.DEATH:
            unused.refuse(ctx, self, "table", why="a ruling is always on the Roll Against Death")
        ctx.take_dice(self.dice, character)
        if not (character.owed or self.ruling):
            ctx.follow_the_card()
        if self.ruling is Ruling.WAIVE:
            rad.waive(ctx.play, character)
        elif self.ruling is Ruling.MARK:
            rad.mark_for_death(ctx.play, character)
        else:
            rad.roll(ctx.play, character, RAD_TABLES.pick(self.table) if self.table else None)
        return None

    async def _who_owes(self, ctx: Context) -> Who:
        """The one who owes a roll, ahead of the usual default, which could kill the wrong one."""
        near = [entry for entry in lookup.known(ctx) if ctx.asker.controls(entry) and entry.player]
        near = [entry for entry in near if entry.scene == ctx.asker.current_scene] or near
        loaded = await ctx.work.load(entry.id for entry in near[:100])
        marking = self.ruling is Ruling.MARK
        due = [one for one in loaded if (one.reprieve_open if marking else one.owed)]
        if len(due) > 1:
            raise Refusal(
                f"That could be {series([str(one) for one in due], 'or')}. Name the character."
            )
        return due[0].id if due else ""


class RollOwed(RollRad):
    """The button under a wound. It must never roll for someone who no longer owes."""

    voice = Voice.SCENE
    continues = True

    async def run(self, ctx: Context) -> Posts:
        character = await lookup.actor(ctx, self.character)
        if self.table and RadTable(self.table) not in character.owed:
            raise Refusal(f"{character} no longer owes that roll.")
        return await super().run(ctx)
