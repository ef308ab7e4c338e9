"""When a foe's will breaks, and how it runs or surrenders."""

from bot.rules.core import distance, paces, routes, space, threats, tracks
from bot.rules.ground.floods import Route
from bot.rules.model import conditions as c
from bot.rules.model import squares
from bot.rules.model.character import Character
from bot.rules.model.vocabulary import SEVERE, Pace, Track
from bot.rules.tactics import walking
from bot.rules.tactics.knowledge import Outlook
from bot.rules.tactics.steps import FaceFear, GiveUp, Step, Steps

_SEVERAL = 2
_CLEAR_AWAY_FEET = 90
"""On open ground, where there is nothing to get behind."""
_INTENT = "run"


def _cause_for_fear(view: Outlook) -> str | None:
    """The book's causes that the bot can tell. Routine wounds and deaths are none."""
    side = [ally for ally in view.allies if not (ally.ridden or ally.kept_secret)]
    lost = [ally for ally in side if ally.beaten]
    if not lost:
        return None
    if any(ally.leader for ally in lost):
        return "their leader has fallen"
    standing = 1 + len(side) - len(lost)
    if len(lost) >= max(_SEVERAL, standing) and len(view.enemies) > standing:
        return "half are lost, and the rest outnumbered"
    return None


def is_broken(actor: Character) -> bool:
    """Whether it has failed a test, or is Unstable and has passed none."""
    if actor.has(c.WAVERING):
        return True
    is_unstable = actor.mental_trauma and tracks.outward(actor, Track.MENTAL).worst >= SEVERE
    return bool(is_unstable) and not actor.has(c.RESOLUTE)


def morale(view: Outlook) -> Steps:
    """One test in a scene. A player's character never makes it."""
    actor = view.actor
    if actor.npc and not (actor.has(c.RESOLUTE) or actor.secret) and (why := _cause_for_fear(view)):
        yield Step("test morale", FaceFear(why))


def _is_cornered(view: Outlook) -> bool:
    """Whether it is held, or within the reach of two."""
    play = view.play
    actor = view.actor
    if actor.has(*c.HOLDS, c.BOUND, c.PINNED, c.HOSTAGE):
        return True
    placed = (foe for foe in view.enemies if foe.at and actor.at)
    return sum(distance.within(play, x, actor, threats.reach_of(play, x)) for x in placed) > 1


def _refuge(view: Outlook) -> Route | None:
    """The way to an exit, or else out of sight, or else just farther off."""
    play = view.play
    actor = view.actor
    assert actor.at
    ground = play.map_of(play.scene_of(actor))
    posts = [foe.at for foe in view.enemies if foe.at]
    feet = paces.feet_left(play, actor, Pace.SPRINT)
    if not (ground and posts):
        return routes.away(play, actor, feet)

    def clearance(square: squares.Square) -> float:
        return min(squares.feet_between(square, post) for post in posts)

    opened = walking.with_doors_open(view)
    in_reach = {at for post in posts for at in space.beside(ground, [post])}
    found = opened.reachable(actor.at, feet, {*posts, *in_reach})
    free = found.keys() - space.taken(play, actor)
    ends = sorted((at for at in free if clearance(at) > clearance(actor.at)), key=clearance)[::-1]
    exits = (at for at in ends if at in ground.exits)
    hidden = (at for at in ends if not any(ground.is_clear(post, at) for post in posts))
    best = next(exits, None) or next(hidden, None) or next(iter(ends), None)
    return walking.way_to(view, [best]) if best else None


def flight(view: Outlook) -> Steps:
    """Run until it is out of sight or off the map. With nowhere to go, it gives itself up."""
    actor = view.actor
    ground = view.play.map_of(view.play.scene_of(actor))
    surrender = Step("surrender", GiveUp(c.SURRENDERED))
    get_away = Step("get away", GiveUp(c.FLED))
    if _is_cornered(view):
        yield surrender
    if not actor.has(c.FLEEING):
        yield Step(_INTENT, GiveUp(c.FLEEING))
    has_run = view.fighter.stride.feet > 0
    is_seen = any(distance.in_sight(view.play, foe, actor) for foe in view.enemies)
    if not (actor.at and is_seen) or (ground and actor.at in ground.exits):
        yield get_away
    if walking.can_move(view) and (route := _refuge(view)):
        yield from walking.through_doors(view, route, _INTENT, hurries=True)
    if not has_run:
        yield surrender
    elif not ground and min(map(view.feet_to, view.enemies)) > _CLEAR_AWAY_FEET:
        yield get_away
