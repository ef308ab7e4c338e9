"""Passing the turn."""

from bot.rules import scenes
from bot.rules.character import Scene
from bot.rules.events import Began
from bot.rules.refusal import Refusal
from bot.table import casting
from bot.table.desk import Desk
from bot.table.entries import Offer, Tone
from bot.table.request import Request, Text, Voice


class NextTurn(Request):
    voice = Voice.STAGE

    scene: int | None = None
    turn: int | None = None
    """Set on a button, so that a double click passes one turn and not two."""
    dice: Text = ""

    async def run(self, desk: Desk) -> None:
        scene = await casting.scene(desk, self.scene)
        if self.turn not in {None, scene.turn}:
            raise Refusal("That turn is already over.")
        play = desk.play
        up = [play.characters[member] for member in scene.current]
        mine = [one for one in up if one.player == desk.caller.user]
        closing_in = scene.round_closed and any(
            one.player == desk.caller.user and one.runner and one.runner.gap <= 1
            for one in play.fighters(scene)
        )
        if not (desk.is_gm or mine or closing_in):
            whose = "whoever is up, or the GM" if scene.round else "the GM, the first time"
            raise Refusal(f"Calling the next turn is for {whose}.")
        desk.take_dice(self.dice, mine[0] if mine else None)
        # Opens the story with no name in it, so that a hidden NPC's turn still gets a card.
        play.emit(Began(text="", aside=True))
        scenes.end_turn(play, scene, None if desk.is_gm or not mine else mine)
        after_turns(desk, scene)


def after_turns(desk: Desk, scene: Scene) -> None:
    if scene.round_closed and not scene.current:
        desk.play.note("Pursuers at contact may now spend the AP that they kept.")
        request = NextTurn(scene=scene.id, turn=scene.turn)
        desk.intent.offers.append(Offer.of("Next round", request, Tone.PRIMARY))
