"""What a GM paints on a map besides terrain: light, campfires, smoke and fire."""

from bot.rules.core import fog, sight
from bot.rules.core.play import Play
from bot.rules.harm import lingering
from bot.rules.model import limits
from bot.rules.model.character import Scene
from bot.rules.model.light import Lamp, Light, Lingering, Zone
from bot.rules.model.squares import Square
from bot.rules.rounds import battle_map
from bot.text.refusal import Refusal

Corners = tuple[Square, Square]


def set_light(play: Play, scene: Scene, corners: Corners, light: Light | None) -> None:
    """With None, the squares have the scene's light again."""
    state, _ = battle_map.require(play, scene)
    area = battle_map.area_of(play, scene, corners)
    new = Zone(first=area[0], last=area[-1], light=light)
    zones = [old for old in state.zones if not (new.holds(old.first) and new.holds(old.last))]
    if light is not None or zones:
        zones.append(new)
    if len(zones) > limits.ZONES:
        raise Refusal(
            f"A map holds {limits.ZONES} areas of painted light. Paint a larger one over several."
        )
    state.zones = zones
    fog.lift(play, scene)


def add_campfire(play: Play, scene: Scene, corners: Corners) -> None:
    state, ground = battle_map.require(play, scene)
    [square, *more] = battle_map.area_of(play, scene, corners)
    if more or not ground.holds(square):
        raise Refusal("A campfire takes one open square. Name one, such as C3.")
    others = [lamp for lamp in state.lamps if lamp.at != square]
    if len(others) >= limits.CAMPFIRES:
        raise Refusal(f"A map holds {limits.CAMPFIRES} campfires. Paint clear air over one first.")
    state.lamps = [*others, Lamp(at=square, feet=round(sight.torchlight(play, square).dim_feet))]
    fog.lift(play, scene)


def add_patch(play: Play, scene: Scene, corners: Corners, kind: Lingering) -> None:
    area = battle_map.area_of(play, scene, corners)
    if len(area) > limits.PATCH_SQUARES:
        raise Refusal(f"A patch of {kind} covers up to {limits.PATCH_SQUARES} squares. Paint less.")
    if len(scene.patches) >= limits.PATCHES:
        raise Refusal(
            f"A scene holds {limits.PATCHES} patches of smoke or fire. Paint clear air over one."
        )
    count = len(scene.patches)
    middle = (area[0].x + area[-1].x) / 2, (area[0].y + area[-1].y) / 2
    lingering.put_down(play, scene, kind, area, middle)
    if len(scene.patches) == count:
        raise Refusal(f"None of those squares can hold {kind}. Name some open floor.")


def clear_air(play: Play, scene: Scene, corners: Corners) -> None:
    """Take away smoke, fire and campfires."""
    state, _ = battle_map.require(play, scene)
    area = set(battle_map.area_of(play, scene, corners))
    state.lamps = [lamp for lamp in state.lamps if lamp.at not in area]
    lingering.clear(scene, area)
    fog.lift(play, scene)
