"""The siege engines of a scene: where they stand, who knows of them, and who is beside them."""

from collections import Counter

from bot.rules.core import distance, fog
from bot.rules.core.equipment import stock_weapon
from bot.rules.core.play import Play
from bot.rules.ground.ground import OPEN
from bot.rules.model import limits
from bot.rules.model.character import Character, Scene
from bot.rules.model.engines import Engine, EngineKind
from bot.rules.model.gear import Weapon
from bot.rules.model.squares import Square
from bot.text.refusal import Refusal


def by_name(scene: Scene | None) -> dict[str, Engine]:
    """A placed one is named by its square, since a number would tell of others in the fog."""
    named = {}
    unplaced: Counter[EngineKind] = Counter()
    for engine in scene.engines if scene else ():
        if engine.at:
            named[f"{engine.kind} ({engine.at.name})"] = engine
            continue
        unplaced[engine.kind] += 1
        number = unplaced[engine.kind]
        named[f"{engine.kind} {number}" if number > 1 else engine.kind.value] = engine
    return named


def name_of(scene: Scene | None, engine: Engine) -> str:
    return next(name for name, other in by_name(scene).items() if other is engine)


def is_in_view(play: Play, scene: Scene, engine: Engine) -> bool:
    """Whether the party sees it now. Out of sight, its loading would tell of its crew."""
    return engine.at is None or fog.is_in_sight(play, scene, engine.at)


def known_to(play: Play, character: Character) -> dict[str, Engine]:
    if not (scene := play.scene_of(character)):
        return {}
    return {
        name: engine
        for name, engine in by_name(scene).items()
        if fog.can_be_missed(character) or is_in_view(play, scene, engine)
    }


def is_beside(play: Play, character: Character, engine: Engine) -> bool:
    """With no squares the GM is trusted, until a chase has carried them off."""
    runner = character.runner
    if runner and not runner.on_map and (runner.ran or runner.left_by):
        return False
    if character.at and engine.at:
        reach = distance.reach(play)
        return distance.bodies_touch(play, character, character.squares, [engine.at], reach)
    return True


def as_weapon(play: Play, name: str, engine: Engine) -> Weapon:
    weapon = stock_weapon(engine.kind, play.tables)
    return weapon.model_copy(update={"name": name, "loaded": engine.loaded})


def reloads_needed(play: Play, engine: Engine) -> int:
    return max(1, play.tables.weapons[engine.kind].reloads)


def state_of(play: Play, engine: Engine) -> str:
    if engine.wrecked:
        return "wrecked"
    if engine.loaded:
        return "loaded"
    return f"{engine.reloads_done} of {reloads_needed(play, engine)} Reloads done"


def set_up(play: Play, scene: Scene, engine: Engine) -> None:
    """It takes the place of any that is on its square."""
    ground = play.map_of(scene)
    if ground and not engine.at:
        raise Refusal("On a map, an engine needs a square. Name one in at, such as C3.")
    if engine.at and not (ground or OPEN).holds(engine.at):
        raise Refusal(f"No engine can stand on {engine.at.name}. Choose a square of the floor.")
    others = [other for other in scene.engines if not (engine.at and other.at == engine.at)]
    if len(others) >= limits.ENGINES:
        raise Refusal(f"A scene holds {limits.ENGINES} siege engines. Take one away: engine:none.")
    scene.engines = [*others, engine]


def to_take_away(scene: Scene, at: Square | None) -> Engine:
    """The one on that square, or with none named, the last that was put down."""
    found = [engine for engine in scene.engines if at in {None, engine.at}]
    if not found:
        where = f"at {at.name}" if at else "in this scene"
        raise Refusal(f"There is no siege engine {where}. /scene show lists them.")
    return found[-1]


def forget_squares(scene: Scene) -> None:
    for engine in scene.engines:
        engine.at = None
