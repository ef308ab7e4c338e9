"""Light, smoke and fire as a viewer may know them."""

import math

from bot.rules.core import flames, sight, visibility
from bot.rules.core.play import Play
from bot.rules.ground import bitmaps, lighting
from bot.rules.model.belongings import Item
from bot.rules.model.character import Character, Scene
from bot.rules.model.light import Light
from bot.rules.model.squares import Square
from bot.views.map_view import Glow


def glow(play: Play, scene: Scene, seen: int | None) -> Glow:
    """`play` is what the viewer knows, and `seen` is None for no fog."""
    lit = sight.lighting_of(play, scene)
    ground = play.map_of(scene)
    lamps = [source.at for source in lit.sources if source.at not in lit.fire]
    found = Glow(b"", (), tuple(sorted(lit.smoke)), tuple(sorted(lit.fire)))
    if ground and scene.map and lit.is_plain:
        lamps = [lamp.at for lamp in scene.map.lamps]
    if ground and not lit.is_plain:
        last = Square(ground.layout.width - 1, ground.layout.height - 1)
        levels = lighting.levels(ground, lit, Square(0, 0), last)
        if seen is not None:
            levels[~bitmaps.to_mask(seen, ground.plan.shape)] = lit.ambient
        if levels.min() < Light.GOOD:
            found = found._replace(levels=levels.tobytes())
        else:
            lamps = [lamp.at for lamp in scene.map.lamps] if scene.map else []
    if ground and lit.known is not None:
        lamps = [at for at in lamps if ground.has_seen(lit.known, at)]
    return found._replace(lights=tuple(sorted(set(lamps))))


def in_words(scene: Scene, shown: Glow) -> list[str]:
    """For a picture's alt text."""
    light = sight.ambient(scene)
    lines = [] if light is Light.GOOD else [f"The scene is in {light.words}"]
    for label, squares in (("Lights", shown.lights), ("Smoke", shown.smoke), ("Fire", shown.fire)):
        if squares:
            more = ", and more" if squares[12:] else ""
            lines.append(f"{label}: {', '.join(at.name for at in squares[:12])}{more}")
    return lines


def on_a_card(play: Play, scene: Scene, actor: Character) -> list[str]:
    """One line for a turn card, or none where light does not come into it."""
    lit = sight.lighting_of(play, scene)
    facts = []
    light = visibility.light_on(play, actor)
    if actor.at in lit.fire:
        facts.append("standing in fire")
    if actor.at in lit.smoke:
        facts.append("in smoke")
    elif light is not Light.GOOD:
        facts.append(f"in {light.words}{', and sees in the dark' if actor.sees_in_dark else ''}")
    elif lit.ambient is not Light.GOOD:
        facts.append(f"in good light, with {lit.ambient.words} beyond")
    facts += [burning(play, item) for item in actor.items if item.is_lit]
    return [f"Light: {' · '.join(facts)}"] if facts else []


def burning(play: Play, item: Item) -> str:
    minutes = math.ceil(flames.seconds_left(item, play.tables) / 60)
    left = f"{minutes} min" if minutes <= 90 else f"{round(minutes / 60)} hours"
    return f"{item.name} alight, {left} left"
