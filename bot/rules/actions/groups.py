"""A group that acts as one."""

from collections.abc import Callable

from bot.rules.actions import planning
from bot.rules.core import distance
from bot.rules.core.play import Play
from bot.rules.model.character import Character
from bot.rules.model.conditions import BEACON
from bot.rules.model.events import Began
from bot.rules.model.order import Order, Remedy
from bot.text.refusal import Refusal


def act_together(
    play: Play,
    order: Order,
    actors: list[Character],
    targets: list[Character],
    perform: Callable[[Order], None],
) -> None:
    """Each takes the next target that is up, or the nearest. One who cannot is passed over."""
    refusals, attempts = [], 0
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
        if obstacle and (advance := _advance_instead(theirs, obstacle)):
            theirs, obstacle = advance, planning.first_obstacle(play, advance)
        if obstacle:
            refusals.append(obstacle)
            play.emit(Began(who=str(actor), text=f"{actor} is passed over", aside=True))
            play.note("That cannot be done just now.")
            play.note_on_sheet(actor, obstacle.text)
        else:
            perform(theirs)
            attempts += 1
    if len(refusals) == len(actors):
        raise refusals[0]


def _advance_instead(order: Order, obstacle: Refusal) -> Order | None:
    """One who is too far off goes toward the target instead."""
    remedy = obstacle.remedy
    if isinstance(remedy, Remedy) and remedy.order.to and remedy.order.actor == order.actor:
        return remedy.order.model_copy(update={"by_gm": order.by_gm})
    return None


def _nearest(play: Play, actor: Character, targets: list[Character]) -> Character:
    return min(targets, key=lambda one: distance.appeal(play, actor, one))
