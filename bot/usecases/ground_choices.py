"""What the ground beside a fighter offers on their turn: its siege engines, and faces to climb."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.actions.book import siege
from bot.rules.actions.parts import climbing
from bot.rules.core import distance, engines, heights, litter, routes
from bot.rules.core.play import Play
from bot.rules.model.character import Character
from bot.rules.model.order import Order
from bot.rules.model.squares import Square

_ENGINES = 2
_THINGS = 2
_FACES = 2


class Deed(NamedTuple):
    label: str
    order: Order


def at_engines(play: Play, actor: Character) -> Iterator[Deed]:
    """The next step for each engine within reach."""
    for name, engine in list(siege.beside(play, actor).items())[:_ENGINES]:
        verb, action = ("Fire", siege.FIRE[engine.kind]) if engine.loaded else ("Load", siege.LOAD)
        yield Deed(f"{verb} {name}", Order(action=action.name, actor=actor.id, weapon=name))


def wrecking(play: Play, actor: Character) -> Iterator[Deed]:
    for name in list(siege.beside(play, actor))[:_ENGINES]:
        yield Deed(f"Sabotage {name}", Order(action="Sabotage", actor=actor.id, option=name))


def posts(play: Play, mover: Character) -> Iterator[tuple[str, Square]]:
    """Where to stand to work each engine, or pick up each thing, that is out of reach."""
    known = engines.known_to(play, mover).items()
    working = [(name, engine.at) for name, engine in known if engine.at and not engine.wrecked]
    lying = [(thing.item.name, thing.at) for thing in litter.around(play, mover) if thing.at]
    for name, at in [*working, *lying[:_THINGS]]:
        route = routes.up_to(play, mover, [at], distance.reach(play))
        if route and route.goes_anywhere:
            yield f"the {name}", route.end


def climbs(play: Play, actor: Character) -> Iterator[Deed]:
    """Up or down each face that is at hand, and off it in one jump."""
    here = heights.of(play, actor)
    ends = list(climbing.faces(play, actor).items())[:_FACES]
    if actor.at and heights.is_clinging(actor):
        ends.append((play.ground_of(actor).level(actor.at), actor.at))
    for level, square in ends:
        way = f"{'up' if level >= here else 'down'} {abs(level - here)} ft to {square.name}"
        yield Deed(f"Climb {way}", Order(action="Climb", actor=actor.id, to=square))
        if level < here:
            yield Deed(f"Jump {way}", Order(action="Jump", actor=actor.id, to=square))
