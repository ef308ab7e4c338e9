"""/scene next, and the End turn button."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, To
from bot.context.request import Request, Sender, Text, Voice
from bot.rules import autoplay
from bot.rules.model.character import Scene
from bot.rules.model.events import Began
from bot.store.offer import Offer
from bot.text.names import series
from bot.text.refusal import Refusal
from bot.usecases.visits import stirring


class NextTurn(Request):
    sender = Sender.PLAYER
    voice = Voice.SCENE

    scene: int | None = None
    turn: int | None = None
    """Set on a button, so that a double click passes one turn and not two."""
    dice: Text = ""

    async def run(self, ctx: Context) -> list[Post]:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        if self.turn not in {None, scene.turn}:
            raise Refusal("That turn is already over.")
        if ctx.asker.is_gm:
            await stirring.muster(ctx, scene)
        return pass_turn(ctx, scene, self.dice)


def pass_turn(ctx: Context, scene: Scene, dice: str = "") -> list[Post]:
    """End the turn, or a player's own part of a shared one."""
    play, up = ctx.play, ctx.game.up(scene)
    mine = [fighter for fighter in up if ctx.asker.plays(fighter)]
    # After a contact the round waits on nobody in particular.
    closing_in = scene.round_closed and not up and any(map(ctx.asker.plays, play.fighters(scene)))
    if not (ctx.asker.is_gm or mine or closing_in):
        whose = "whoever is up, or the GM" if scene.round else "the GM, the first time"
        raise Refusal(f"Calling the next turn is for {whose}.")
    ctx.take_dice(dice, mine[0] if mine else None)
    # What the turn's end brings needs a beat to belong to.
    play.emit(Began(text="", aside=True))
    ctx.game.end_turn(scene, None if ctx.asker.is_gm or not mine else mine)
    return after_turns(ctx, scene)


class PassIdleTurn(Request):
    """The bot's own, once a turn has stood for as long as the GM allowed."""

    sender = Sender.BOT
    voice = Voice.SCENE

    scene: int
    turn: int

    async def run(self, ctx: Context) -> list[Post]:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        idle = [one for one in map(ctx.play.characters.__getitem__, scene.current) if not one.npc]
        asked = [] if idle else [str(hero) for hero in autoplay.awaited(ctx.play, scene)]
        if asked and scene.turn == self.turn and scene.pass_hours:
            ctx.play.begin(f"Time is up for {series(asked)}")
            autoplay.stop_waiting(ctx.play, scene)
            return []
        if scene.turn != self.turn or not (idle and scene.pass_hours):
            raise Refusal("That turn is not waiting on a player.")
        ctx.play.begin(f"Time is up for {series([str(one) for one in idle])}")
        ctx.game.end_turn(scene, idle)
        return after_turns(ctx, scene)


def after_turns(ctx: Context, scene: Scene) -> list[Post]:
    """The way on, where a round waits for pursuers at contact."""
    if not scene.round_closed or scene.current:
        return []
    ctx.play.note("Pursuers at contact may now spend the AP that they kept.")
    next_round = Offer.of("Next round", NextTurn(scene=scene.id, turn=scene.turn))
    return [Post(To.TABLE, offers=[next_round])]
