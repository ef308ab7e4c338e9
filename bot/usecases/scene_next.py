"""/scene next, and the End turn button."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.request import Request, Text, Voice
from bot.rules import scenes
from bot.rules.model.character import Scene
from bot.rules.model.events import Began
from bot.store.offer import Offer, Tone
from bot.text.names import series
from bot.text.refusal import Refusal


class NextTurn(Request):
    voice = Voice.SCENE

    scene: int | None = None
    turn: int | None = None
    """Set on a button, so that a double click passes one turn and not two."""
    dice: Text = ""

    async def run(self, ctx: Context) -> None:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        if self.turn not in {None, scene.turn}:
            raise Refusal("That turn is already over.")
        play = ctx.play
        up = [play.characters[member] for member in scene.current]
        mine = [one for one in up if ctx.asker.plays(one)]
        # After a contact the round waits on nobody in particular.
        closing_in = (
            scene.round_closed and not up and any(map(ctx.asker.plays, play.fighters(scene)))
        )
        if not (ctx.asker.is_gm or mine or closing_in):
            whose = "whoever is up, or the GM" if scene.round else "the GM, the first time"
            raise Refusal(f"Calling the next turn is for {whose}.")
        ctx.take_dice(self.dice, mine[0] if mine else None)
        # Opens the story with no name in it, so that a hidden NPC's turn still gets a card.
        play.emit(Began(text="", aside=True))
        scenes.end_turn(play, scene, None if ctx.asker.is_gm or not mine else mine)
        after_turns(ctx, scene)


class PassIdleTurn(Request):
    """The bot's own, once a turn has stood for as long as the GM allowed."""

    voice = Voice.SCENE

    scene: int
    turn: int

    async def run(self, ctx: Context) -> None:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        idle = [one for one in map(ctx.play.characters.__getitem__, scene.current) if not one.npc]
        if scene.turn != self.turn or not (idle and scene.pass_hours):
            raise Refusal("That turn is not waiting on a player.")
        ctx.play.begin(f"Time is up for {series([str(one) for one in idle])}")
        scenes.end_turn(ctx.play, scene, idle)
        after_turns(ctx, scene)


def after_turns(ctx: Context, scene: Scene) -> None:
    if scene.round_closed and not scene.current:
        ctx.play.note("Pursuers at contact may now spend the AP that they kept.")
        request = NextTurn(scene=scene.id, turn=scene.turn)
        ctx.response.offers.append(Offer.of("Next round", request, Tone.PRIMARY))
