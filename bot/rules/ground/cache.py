"""The ground of each map in play, kept so that its geometry is worked out once."""

from functools import lru_cache
from typing import TYPE_CHECKING

from bot.rules.model.maps import Layout, SceneMap

if TYPE_CHECKING:
    from bot.rules.ground.mapped import Mapped


def ground(layout: str, state: SceneMap) -> "Mapped":
    """`layout` is as it is stored."""
    return _ground(layout, state.model_dump_json(exclude={"seen", "fog"}))


@lru_cache(maxsize=32)
def _ground(layout: str, state: str) -> "Mapped":
    from bot.rules.ground.mapped import Mapped  # noqa: PLC0415 - shapely is loaded only for a map

    return Mapped(Layout.model_validate_json(layout), SceneMap.model_validate_json(state))
