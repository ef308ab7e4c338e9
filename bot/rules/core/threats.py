"""Who can intercept a move, where along it, and with what."""

from typing import NamedTuple

from bot.rules.core import distance, space, states
from bot.rules.core.play import Play
from bot.rules.ground.floods import Route
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.gear import Weapon
from bot.rules.model.sheet import StandingOrder
from bot.rules.model.squares import FEET, Square
from bot.rules.model.tags import Tag, tags

_STOPS_THE_MOVER = {StandingOrder.BLOCK, StandingOrder.TRIP, StandingOrder.GRAB}
_OUT_OF_THE_WAY = (c.PRONE, c.RESTRAINED, *c.GIVEN_UP)


class Chance(NamedTuple):
    """One foe's chance to intercept one move."""

    foe: Character
    steps: int
    """How many of the route's steps come before it."""
    response: StandingOrder
    """Attack, Block, Trip, Grab, or to ask."""
    is_parting: bool
    """Whether the move goes on out of the foe's reach, and so is more than closing in."""


def standing_order(character: Character) -> StandingOrder:
    return character.interception or (StandingOrder.ATTACK if character.npc else StandingOrder.ASK)


def weapon_at_hand(character: Character) -> Weapon | None:
    """What an interception is made with. There is no time to draw anything."""
    held = character.held_weapon
    return held if held and held.melee else None


def reach_of(play: Play, character: Character) -> int:
    """The feet within which someone can interfere with a move."""
    return distance.reach(play, weapon_at_hand(character))


def can_bar_the_way(foe: Character, mover: Character) -> bool:
    """Whether a foe's own square is an obstacle to this mover."""
    is_excused = mover.has(c.DISENGAGED, other=foe) or foe.has(*c.HOLDS, other=mover)
    return not (is_excused or foe.ridden or foe.helpless or foe.has(*_OUT_OF_THE_WAY))


def chances(play: Play, mover: Character, route: Route) -> list[Chance]:
    """Every chance that a route gives, the earliest first. An unseen foe's is among them."""
    if not (play.turns_of(mover) and route.goes_anywhere):
        return []
    if mover.has(c.HIDDEN) or _takes_no_part(mover):
        return []
    foes = (foe for foe in play.fighters(play.scene_of(mover)) if foe.team != mover.team)
    found = (_chance(play, foe, mover, route) for foe in foes)
    return sorted(filter(None, found), key=lambda chance: chance.steps)


def foreseen(play: Play, mover: Character, route: Route) -> list[Chance]:
    """The chances that a mover can be warned of without giving anyone away."""
    return [chance for chance in chances(play, mover, route) if not chance.foe.unseen]


def on_parting(play: Play, foe: Character, mover: Character) -> Chance | None:
    """A foe's chance at a mover who leaves its reach by no known route."""
    if mover.has(c.HIDDEN) or _takes_no_part(mover) or not _may_intercept(play, foe, mover):
        return None
    return Chance(foe, 0, standing_order(foe), is_parting=True)


def _takes_no_part(character: Character) -> bool:
    assert character.fighter
    return character.kept_secret or character.fighter.in_the_wings or character.bystander


def _may_intercept(play: Play, foe: Character, mover: Character) -> bool:
    is_excused = mover.has(c.DISENGAGED, other=foe) or foe.has(*c.HOLDS, other=mover)
    is_spent = foe.has(c.INTERCEPTED) or foe.has(c.HAD_THE_CHANCE, other=mover)
    is_unable = foe.helpless or foe.unaware or foe.away or foe.pending or _takes_no_part(foe)
    is_unable = is_unable or foe.gave_up or foe.ridden
    if is_excused or is_spent or is_unable or standing_order(foe) is StandingOrder.NONE:
        return False
    return not states.forbidding(play.rulebook, foe, tags(Tag.ATTACK))


def _is_in_reach(play: Play, foe: Character, mover: Character, at: Square, reach: int) -> bool:
    """Whether a foe could reach any part of a mover who stood there."""
    busy = space.in_the_way(play, mover) if space.side(play, mover) > 1 else ()
    filled = space.would_fill(play, mover, at, busy)
    return distance.bodies_touch(play, foe, foe.squares, filled, reach)


def _chance(play: Play, foe: Character, mover: Character, route: Route) -> Chance | None:
    post = distance.square_of(foe)
    order = standing_order(foe)
    reach = distance.reach(play) if order is StandingOrder.GRAB else reach_of(play, foe)
    bulk = FEET * (space.side(play, foe) + space.side(play, mover) - 2)
    if not post or FEET * post.steps_to(route.start) > route.feet + reach + bulk + FEET:
        return None
    path = [route.start, *(step.square for step in route.steps)]
    posts = foe.squares
    near = [n for n, at in enumerate(path) if FEET * post.steps_to(at) <= reach + bulk]
    inside = [n for n in near if _is_in_reach(play, foe, mover, path[n], reach)]
    stops = [n for n in inside if path[n] not in posts]
    if not (stops and _may_intercept(play, foe, mover)):
        return None
    busy = space.taken(play, mover, {path[n] for n in stops})
    stops = [n for n in stops if path[n] not in busy] or stops
    is_parting = inside[-1] < len(path) - 1
    crossing = next((n for n in near if path[n] in posts), None)
    if crossing is not None and can_bar_the_way(foe, mover) and not foe.unseen:
        response = order if order in _STOPS_THE_MOVER else StandingOrder.BLOCK
        before = [n for n in inside if n < crossing] or stops
        return Chance(foe, min(before, key=lambda n: n not in stops), response, is_parting=True)
    waits = order is StandingOrder.LEAVING or (order is StandingOrder.ASK and would_lose(play, foe))
    if is_parting and (waits or stops[0] == 0):
        if order is StandingOrder.LEAVING:
            order = StandingOrder.ATTACK if foe.npc else StandingOrder.ASK
        return Chance(foe, stops[0] and stops[-1], order, is_parting)
    if waits:
        return None
    # Nobody is prompted on entry.
    response = StandingOrder.ATTACK if order is StandingOrder.ASK else order
    return Chance(foe, stops[0], response, is_parting)


def would_lose(play: Play, character: Character) -> bool:
    """Whether an attack would end something, such as hiding or an Aim. That is never unasked."""
    kinds = filter(None, map(play.kind, character.conditions))
    return any(Tag.HOSTILE in kind.ended_by or kind.kept_by is not None for kind in kinds)
