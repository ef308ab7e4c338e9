"""A group that acts as one."""

from collections.abc import Callable

from bot.rules.actions import planning
from bot.rules.actions.parts import reach
from bot.rules.core import distance, paces, routes
from bot.rules.core.play import Play
from bot.rules.model.character import Character
from bot.rules.model.conditions import BEACON
from bot.rules.model.events import Began, Call, Nudged
from bot.rules.model.order import Order, Remedy
from bot.text.names import first_few
from bot.text.refusal import Refusal

_REASONS_GIVEN = 6


def act_together(
    play: Play,
    order: Order,
    actors: list[Character],
    targets: list[Character],
    perform: Callable[[Order], None],
) -> None:
    """Each takes the next target that is up, or the nearest.

    One who cannot get at it closes up, and one who cannot do that either is passed over.
    """
    passed_over: list[tuple[Character, Refusal]] = []
    attempts = 0
    actors = [actor for actor in actors if not actor.ridden] or actors
    for actor in actors:
        standing = [target for target in targets if not target.down] or targets
        aimed = [standing[attempts % len(standing)]] if standing else []
        if standing and (actor.at or any(one.has(BEACON) for one in standing)):
            aimed = [_nearest(play, actor, standing)]
        if attempts and aimed and aimed[0].down:
            break
        theirs = order.model_copy(
            update={"actor": actor.id, "targets": [target.id for target in aimed]}, deep=True
        )
        obstacle = planning.first_obstacle(play, theirs)
        if not obstacle:
            perform(theirs)
        elif advance := _advance_instead(play, theirs, obstacle):
            perform(advance)
        else:
            passed_over.append((actor, obstacle))
            continue
        attempts += 1
    if len(passed_over) == len(actors):
        raise passed_over[0][1]
    _tell_of(play, passed_over)


def _tell_of(play: Play, passed_over: list[tuple[Character, Refusal]]) -> None:
    """Why an NPC did nothing is for the GM alone."""
    for hero, obstacle in passed_over:
        if not hero.npc:
            play.emit(Began(who=str(hero), text=f"{hero} is passed over", aside=True))
            play.note_on_sheet(hero, obstacle.text)
    if lines := [f"{npc} is passed over: {why.cause}" for npc, why in passed_over if npc.npc]:
        text = " ".join(first_few(lines, _REASONS_GIVEN))
        play.emit(Nudged(call=Call.PASSED_OVER, text=text, targets=[]))


def _advance_instead(play: Play, order: Order, obstacle: Refusal) -> Order | None:
    """One who is too far off goes toward the target instead."""
    remedy = obstacle.remedy
    if isinstance(remedy, Remedy) and remedy.order.to and remedy.order.actor == order.actor:
        advance: Order | None = remedy.order
    else:
        advance = _closing_up(play, order)
    if advance is None:
        return None
    advance = advance.model_copy(update={"by_gm": order.by_gm})
    return None if planning.first_obstacle(play, advance) else advance


def _closing_up(play: Play, order: Order) -> Order | None:
    """As near as a free pace gets, where others or a shut door are in the way."""
    mover = play.characters[order.actor]
    target = next(map(play.find, order.targets), None)
    if not (target and distance.square_of(target) and mover.at) or mover.runner:
        return None
    if target.unseen or not _is_too_far(play, order):
        return None
    route = routes.closing_up(play, mover, target)
    if route is None:
        return None
    left = paces.feet_left(play, mover, paces.fastest_free(mover))
    part = routes.within_budget(play, mover, route, left)
    pace = paces.free_for(play, mover, part.feet)
    return reach.move_order(mover, pace, part.end) if pace and part.steps else None


def _is_too_far(play: Play, order: Order) -> bool:
    try:
        act = planning.plan(play.unheard(), order)
    except Refusal:
        return False
    act.wants_advice = False
    return reach.obstacle(act) is not None


def _nearest(play: Play, actor: Character, targets: list[Character]) -> Character:
    return min(targets, key=lambda one: distance.appeal(play, actor, one))
