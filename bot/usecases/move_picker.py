"""Moving with no coordinate typed: to a lettered square, or to any other by taps."""

from collections.abc import Iterator
from typing import Any

from bot.context import lookup
from bot.context.context import Context
from bot.context.request import Reading, Sender, Text
from bot.rules.actions import destinations, vantage
from bot.rules.actions.parts import reach
from bot.rules.core import paces, threats
from bot.rules.core.play import Play
from bot.rules.ground.floods import Route
from bot.rules.model import squares
from bot.rules.model.character import Character
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import Pace
from bot.store.offer import Offer
from bot.text.refusal import Refusal
from bot.usecases import map_library, warning
from bot.usecases.compose import FromAMenu, Tapped, price
from bot.usecases.move import MoveToASquare
from bot.usecases.square_picker import PickSquare, Showing
from bot.usecases.turn_card import OpenPanel
from bot.views import secrecy
from bot.views.projection import Known
from bot.views.reports import Page


def stride(play: Play, mover: Character, pace: Pace, route: Route) -> str:
    """A move's pace and length, and who could intercept it."""
    chances = threats.foreseen(play, mover, route)
    risk = f", and {warning.words(chances)}" if chances else ""
    return f"{reach.pace_label(mover, pace)} {squares.yards(route.feet)} yd{risk}"


def vantages(known: Known, mover: Character, origin: dict[str, Any], menu: str) -> Iterator[Offer]:
    """The squares that the picture letters, as the options of a select."""
    for letter, spot, pace, route, way in vantage.of(known.play, mover, by_gm=known.viewer.is_gm):
        going = stride(known.play, mover, pace, route)
        going += "" if route.end == spot.at else ", part of the way"
        detail = " · ".join(filter(None, (going, price(way), spot.remark)))
        move = Tapped(order=reach.move_order(mover, pace, route.end), **origin)
        yield Offer.of(f"{letter} · {spot.name}", move).listed_in(menu, detail)


def opened_by(mover: Character, origin: dict[str, Any]) -> "PickMove":
    assert mover.at
    go = Offer.of("Go", MoveToASquare(character=mover.id, **origin))
    return PickMove(character=mover.id, then=go, at=mover.at, keeps_in_view=mover.at, **origin)


class PickMove(PickSquare, FromAMenu):
    character: int

    async def showing(self, ctx: Context) -> Showing:
        actor = await lookup.actor(ctx, self.character)
        ctx.response.in_scene_of(actor)
        scene = await lookup.scene(ctx, ctx.response.scene)
        view = await map_library.seen_by(ctx, scene, ctx.viewer, actor.id)
        known = ctx.known()
        mover = known.play.characters[actor.id]
        offers = list(vantages(known, mover, self.origin, "A lettered square…"))
        if self.panel:
            back = OpenPanel(
                scene=scene.id, actor=actor.id, asks_maneuver=self.asks_maneuver, replaces=True
            )
            offers.append(Offer.of("Back", back))
        return Showing(view, _what_it_takes(known, mover, self.at), tuple(offers))


def _what_it_takes(known: Known, mover: Character, goal: Square) -> str:
    play = known.play
    if goal == mover.at:
        return f"Move it to where {mover.name} should go, and press Go."
    if mover.runner:
        return f"{mover.name} heads there when the round ends."
    try:
        route = destinations.route_to(play, mover, goal, None)
    except Refusal as refusal:
        return secrecy.text(refusal.cause, known.veils)
    if not (pace := paces.slowest_for(play, mover, route.feet)):
        return f"That is {squares.yards(route.feet)} yd, too far for this turn."
    short = "" if route.end == goal else f", as far as {route.end.name}"
    return f"{stride(play, mover, pace, route)}{short}."


class SayWhyNoMove(Reading):
    """The one option of a Move… that has nowhere to offer."""

    sender = Sender.PLAYER

    why: Text

    async def run(self, ctx: Context) -> Page:
        return Page("Cannot move", [self.why])
