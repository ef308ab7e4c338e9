"""The maps in play, kept so that their geometry is worked out once."""

import threading

from cachetools import LRUCache, cached

from bot.rules.ground.floor_plan import FloorPlan
from bot.rules.ground.mapped import Mapped
from bot.rules.model import limits
from bot.rules.model.maps import Layout, SceneMap

_LARGEST = limits.MAP_SQUARES**2 + limits.WALL_POINTS
_QUICK_CHARACTERS = 20_000
"""A layout no longer than this is worked out in the time of a few attacks."""


def _weight(found: FloorPlan | Mapped) -> int:
    layout = found.layout
    return max(1000, layout.width * layout.height + sum(map(len, layout.walls)))


# By weight, so that a few of the largest maps are kept, or hundreds of the usual size.
_plans: LRUCache[str, FloorPlan] = LRUCache(12 * _LARGEST, getsizeof=_weight)
_grounds: LRUCache[tuple[str, str], Mapped] = LRUCache(4 * _LARGEST, getsizeof=_weight)


@cached(_plans, key=lambda layout: layout, lock=threading.Lock())
def floor_plan(layout: str) -> FloorPlan:
    """`layout` is as it is stored. A worker thread may call this."""
    return FloorPlan(Layout.model_validate_json(layout))


def is_ready(layout: str) -> bool:
    """Whether its ground can be had without a wait."""
    return len(layout) <= _QUICK_CHARACTERS or layout in _plans


def _key(layout: str, state: SceneMap) -> tuple[str, str]:
    return layout, state.model_dump_json(include={"doors", "painted", "heights"})


@cached(_grounds, key=_key, lock=threading.Lock())
def ground(layout: str, state: SceneMap) -> Mapped:
    return Mapped(floor_plan(layout), state)
