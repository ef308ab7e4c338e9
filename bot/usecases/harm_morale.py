"""/harm morale and /harm terror."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.request import Number, Rolling, Sender, Who, Whom
from bot.rules.harm import morale
from bot.rules.model.vocabulary import Note


class TestMorale(Rolling):
    sender = Sender.GM
    offers_undo = True

    target: Whom
    tn: Number | None = None

    async def run(self, ctx: Context) -> None:
        targets = await lookup.subjects(ctx, self.target)
        ctx.response.in_scene_of(*targets)
        ctx.take_dice(self.dice, None)
        ctx.play.begin("Morale Test", cause=True)
        morale.test(ctx.play, targets, self.tn, self.given)


class Intimidate(Rolling):
    """Deliberate Terror: a demand backed by a horror that has already been resolved."""

    sender = Sender.PLAYER

    demand: Note
    character: Who = ""
    target: Whom = ""

    async def run(self, ctx: Context) -> None:
        play, actor = ctx.play, await lookup.actor(ctx, self.character)
        if self.secret:
            ctx.asker.require_gm("A secret roll of that kind")
        witnesses = await lookup.many(ctx, self.target or "enemies", lookup.viewpoint(ctx, actor))
        ctx.response.in_scene_of(actor, *witnesses)
        ctx.take_dice(self.dice, actor)
        play.begin(f"{actor} demands: {self.demand}", actor, cause=True)
        morale.intimidate(play, actor, witnesses, self.given)
