"""The engine option of /scene place."""

from enum import StrEnum

from bot.context.context import Context
from bot.rules.core import engines
from bot.rules.model.character import Scene
from bot.rules.model.engines import Engine, EngineKind
from bot.rules.model.events import Noted
from bot.rules.model.squares import Square


class EngineChoice(StrEnum):
    BALLISTA = "ballista"
    LOADED_BALLISTA = "loaded ballista"
    CATAPULT = "catapult"
    LOADED_CATAPULT = "loaded catapult"
    NONE = "none"


def place(ctx: Context, scene: Scene, choice: EngineChoice, at: Square | None) -> bool:
    """Put an engine down, or take one away. Returns whether the party sees that."""
    play = ctx.play
    if choice is EngineChoice.NONE:
        engine = engines.to_take_away(scene, at)
        text = f"The {engines.name_of(scene, engine)} is taken away."
        scene.engines = [other for other in scene.engines if other is not engine]
    else:
        *state, kind = choice.split()
        engine = Engine(kind=EngineKind(kind.title()), at=at, loaded=bool(state))
        engines.set_up(play, scene, engine)
        text = f"{engines.name_of(scene, engine)}: {engines.state_of(play, engine)}."
    is_seen = engines.is_in_view(play, scene, engine)
    play.emit(Noted(text=text, gm_only=not is_seen))
    ctx.response.discreet |= not is_seen
    return is_seen
