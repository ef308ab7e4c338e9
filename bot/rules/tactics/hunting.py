"""Looking for enemies who are out of sight: where they were last seen, and then everywhere."""

import numpy as np

from bot.rules.actions.book import lights
from bot.rules.core import sight
from bot.rules.ground import bitmaps, lighting
from bot.rules.ground.mapped import Mapped
from bot.rules.model.character import PARTY, Hunt
from bot.rules.model.order import Order
from bot.rules.model.squares import Square
from bot.rules.tactics import walking
from bot.rules.tactics.knowledge import Outlook
from bot.rules.tactics.steps import Step, Steps

_INTENT = "look for the enemy"


def _map(view: Outlook) -> Mapped | None:
    return view.play.map_of(view.play.scene_of(view.actor)) if view.actor.at else None


def _in_view(view: Outlook, ground: Mapped) -> int:
    lit = sight.lighting_of(view.play, view.play.scene_of(view.actor))
    return lighting.field_of_view(ground, lit, sight.eye_of(view.actor))


def remembered(view: Outlook) -> Hunt | None:
    """What it will recall of its enemies, having seen what it sees now."""
    hunt = view.fighter.hunt
    ground = _map(view)
    if not ground:
        return hunt
    if view.enemies:
        return Hunt(last_seen=min(view.enemies, key=view.feet_to).at)
    hunt = hunt or Hunt()
    searched = int(hunt.searched, 16) | _in_view(view, ground)
    has_arrived = hunt.last_seen == view.actor.at
    return Hunt(last_seen=None if has_arrived else hunt.last_seen, searched=f"{searched:x}")


def _frontier(ground: Mapped, searched: int) -> list[Square]:
    """The squares just past those that have been searched. A shut door hides its own too."""
    mask = bitmaps.to_mask(searched, ground.plan.shape)
    rows, columns = np.nonzero(bitmaps.spread(bitmaps.spread(mask)) & ~mask)
    return list(map(Square, columns.tolist(), rows.tolist()))


def search(view: Outlook) -> Steps:
    actor = view.actor
    if view.fighter.stride.struck or not view.expects_more:
        return
    if not actor.offstage and lights.LIGHT.label in lights.called_for(view.play, actor):
        yield Step("light a torch", Order(action=lights.LIGHT.label, actor=actor.id))
    ground = _map(view)
    if ground and walking.can_move(view):
        yield from _prowl(view, ground)
    # One who is lying low does not give itself away by casting about.
    if not actor.offstage:
        yield Step(_INTENT, Order(action="Search", actor=actor.id))


def _prowl(view: Outlook, ground: Mapped) -> Steps:
    hunt = remembered(view)
    assert hunt
    searched = int(hunt.searched, 16)
    entrance = ground.start(of_the_party=view.actor.team != PARTY)
    leads = [hunt.last_seen]
    if entrance and not ground.has_seen(searched, entrance):
        leads.append(entrance)
    for lead in filter(None, leads):
        if route := walking.way_to(view, [lead], crowd=True):
            yield from walking.through_doors(view, route, _INTENT)
            if walking.free_feet(view) < route.feet:
                return
    # Once it has been everywhere, it goes round again.
    for done in (searched, _in_view(view, ground)):
        if route := walking.way_to(view, _frontier(ground, done)):
            yield from walking.through_doors(view, route, _INTENT)
            return
