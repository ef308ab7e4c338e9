"""Where a skirmisher stands: with a line to a target, behind cover, and far from any blade."""

from itertools import islice

from bot.rules.actions.parts import reach
from bot.rules.core import distance, fog, paces, routes, space, threats
from bot.rules.model import conditions as c
from bot.rules.model import squares
from bot.rules.model.character import Character
from bot.rules.model.gear import Weapon
from bot.rules.model.squares import FEET, Square
from bot.rules.model.vocabulary import Pace
from bot.rules.tactics import walking
from bot.rules.tactics.knowledge import Outlook
from bot.rules.tactics.steps import Step, Steps

_CHARGE_FEET = 50
"""About as far as a fighter on foot can close and still strike."""
_COVER_FEET = 15
"""The distance that cover is worth."""
_WORTH_MOVING = 10
"""In feet. Walking spoils the aim a little, so a small gain is passed up."""
_SQUARES_WEIGHED = 12
_FOES_MINDED = 4


def is_pinned(view: Outlook) -> bool:
    """Whether stepping away would give someone a free blow."""
    play = view.play
    ready = (foe for foe in view.enemies if foe.at and not foe.has(c.INTERCEPTED))
    return any(distance.within(play, foe, view.actor, threats.reach_of(play, foe)) for foe in ready)


def _shoots(foe: Character) -> bool:
    return (weapon := foe.held_weapon) is not None and not weapon.melee


def better_ground(view: Outlook, weapon: Weapon | None) -> Steps:
    """A Walk before its first shot, if that makes it safer or gives it a line."""
    play = view.play
    actor = view.actor
    stride = view.fighter.stride
    foes = sorted((foe for foe in view.enemies if foe.at), key=view.feet_to)[:_FOES_MINDED]
    if not (actor.at and foes and walking.can_move(view)) or stride.feet or stride.committed:
        return
    ground = play.ground_of(actor)
    posts = [foe.at for foe in foes if foe.at]
    blades = [foe.at for foe in foes if foe.at and not _shoots(foe)]
    farthest = 3 * distance.ranges(play.unheard(), weapon)[1] if weapon else 2 * _CHARGE_FEET

    def room(square: Square) -> float:
        return min([_CHARGE_FEET, *(squares.feet_between(square, at) for at in blades)])

    def has_a_line(square: Square) -> bool:
        near = (at for at in posts if FEET < squares.feet_between(square, at) <= farthest)
        return any(ground.is_clear(square, at) for at in near)

    def safety(square: Square) -> float:
        return room(square) + _COVER_FEET * ground.gives_cover(posts[0], square)

    to_beat = safety(actor.at) + _WORTH_MOVING if has_a_line(actor.at) else 0
    if to_beat > _CHARGE_FEET + _COVER_FEET:
        return
    feet = paces.feet_left(play, actor, Pace.WALK)
    found = fog.known_to(play, actor).reachable(actor.at, feet, routes.barred(play, actor))
    free = (at for at in found.keys() - space.taken(play, actor) if not ground.is_water(at))
    promising = sorted((-room(at), found[at], at) for at in free)
    hopeful = (at for lack, _, at in promising if _COVER_FEET - lack >= to_beat)
    best = max(islice(filter(has_a_line, hopeful), _SQUARES_WEIGHED), key=safety, default=None)
    if best and best != actor.at and safety(best) >= to_beat:
        yield Step("find a better place, and shoot", reach.move_order(actor, Pace.WALK, best))
