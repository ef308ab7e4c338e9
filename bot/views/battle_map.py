"""Working out what a viewer may see of a placed scene."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain, count, islice
from string import ascii_lowercase

import numpy as np

from bot.rules.actions import vantage
from bot.rules.core import (
    distance,
    engines,
    fog,
    heights,
    litter,
    routes,
    sight,
    tracks,
    visibility,
)
from bot.rules.core.play import Play
from bot.rules.ground import bitmaps, lighting
from bot.rules.ground.floods import Mask
from bot.rules.ground.mapped import Mapped
from bot.rules.model import conditions as c
from bot.rules.model import squares
from bot.rules.model.character import BYSTANDERS, ENEMIES, PARTY, Character, Scene
from bot.rules.model.engines import EngineKind
from bot.rules.model.light import Light
from bot.rules.model.maps import DoorState, Terrain
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import Track
from bot.rules.rounds import battle_map
from bot.text.names import first_few
from bot.views import board, exploring, light
from bot.views.faces import Face
from bot.views.map_view import EngineMark, MapView, Mark, MarkKind, Token
from bot.views.projection import Known

_AREAS_NAMED = 12
_FARTHEST_NEWS = 20
"""In squares. What comes into view beyond that would make the picture too small to read."""
_ALPHABETS = ("LATIN", "GREEK", "CYRILLIC")
"""Those that the pictures' font has."""


def has_a_picture(known: Known, scene: Scene) -> bool:
    return bool(known.play.map_of(scene)) or any(x.at for x in known.play.fighters(scene))


def view(
    known: Known, scene: Scene, picture: bytes = b"", mover: int = 0, faces: Mapping[int, Face] = {}
) -> MapView:
    """`mover` is whose ranges and choices are drawn. By default, it is whoever is up."""
    play, scene, gm = known.play, known.scene(scene), known.viewer.is_gm
    present = [fighter for fighter in play.fighters(scene) if distance.square_of(fighter)]
    ground, seen = play.map_of(scene), None if gm else fog.seen_in(play, scene)

    def shows(square: Square) -> bool:
        return ground is None or seen is None or ground.has_seen(seen, square)

    present = [
        fighter for fighter in present if not fighter.runner or (fighter.at and shows(fighter.at))
    ]
    up = next((one for one in present if one.id in scene.current and not one.down), None)
    up = next((one for one in present if one.id == mover and not one.down), up)
    # How far a closed NPC can go would give its Speed away.
    paces = routes.within_range(play, up) if up and not known.is_closed(up) else {}
    # The table's picture letters a hero's choices, and the GM's a foe's, unless a panel asks.
    is_ours = up and up.npc == gm and scene.current == [up.id]
    choices = vantage.of(play, up, by_gm=gm) if up and (is_ours or up.id == mover) else []
    slowest = paces.get(up.at) if up and up.at else None
    labels = _labels(present)
    runners = (one for one in play.fighters(scene) if one.runner and not one.runner.on_map)
    run_off = [f"{one.name}: off the map, in the chase" for one in runners if not one.offstage]
    lying = [(thing.item.name, thing.at) for thing in litter.in_scene(play, scene) if thing.at]
    spots = scene.spots
    things = [f"A dropped {name}: {at.name}" for name, at in lying if shows(at)]
    things += [f"{name}: {at.name}" for name, at in spots.items()]
    standing = engines.by_name(scene)
    things += [f"{name}: {engines.state_of(play, engine)}" for name, engine in standing.items()]
    glow = light.glow(play, scene, seen)
    things += light.in_words(scene, glow)
    drawn = None
    if ground and scene.map:
        drawn = board.view(scene.map.key, ground, picture, seen, gm=gm)
    return MapView(
        title=scene.name,
        tokens=[
            _token(scene, x, labels[x.id], present)._replace(face=faces.get(x.id)) for x in present
        ],
        board=drawn,
        near=[at for at, pace in paces.items() if pace is slowest and shows(at)],
        far=[at for at, pace in paces.items() if pace is not slowest and shows(at)],
        engines=[
            EngineMark(engine.at, engine.kind is EngineKind.CATAPULT, engine.loaded, engine.wrecked)
            for engine in scene.engines
            if engine.at
        ],
        weapons=[at for _, at in lying if shows(at) and at not in glow.lights],
        spots=spots,
        who=[*(f"{labels[x.id]}, {_described(play, x, up)}" for x in present), *run_off],
        ground=[*things, *(_features(ground, seen, gm=gm) if ground else ())],
        glow=glow,
        marks=[
            *exploring.marks(known, scene),
            *(Mark(MarkKind.CHOICE, choice.spot.at, choice.letter) for choice in choices),
        ],
        news=_news(play, scene),
    )


def _news(play: Play, scene: Scene) -> list[Square]:
    """The corners of what the party sees, if any of it has come into view on this turn."""
    ground = play.map_of(scene)
    if not (ground and scene.map and scene.map.uncovered_on == scene.turn):
        return []
    lit = sight.lighting_of(play, scene)
    seen = fog.seen_in(play, scene)
    corners = []
    for hero in play.fighters(scene):
        if hero.is_of_the_party and hero.at and not hero.down:
            shows = lighting.field_of_view(ground, lit, sight.eye_of(hero))
            shows &= -1 if seen is None else seen
            spots = np.argwhere(bitmaps.to_mask(shows, ground.plan.shape))[:, ::-1]
            near = spots[np.abs(spots - hero.at).max(axis=1) <= _FARTHEST_NEWS]
            if near.size:
                corners += [Square(*near.min(axis=0).tolist()), Square(*near.max(axis=0).tolist())]
    return corners


def _labels(present: list[Character]) -> dict[int, str]:
    """As short as tells them apart: K, G2, Br. A name that cannot be drawn gets a number."""
    initials = Counter(_label(fighter.name, 1) for fighter in present)
    labels: dict[int, str] = {}
    for fighter in present:
        label = _label(fighter.name, 1 if initials[_label(fighter.name, 1)] == 1 else 2)
        lettered = (f"{label[:2]}{letter}" for letter in ascii_lowercase[1:] if label)
        choices = chain([label], lettered, map(str, count(1)))
        labels[fighter.id] = next(text for text in choices if text and text not in labels.values())
    return labels


def _label(name: str, letters: int) -> str:
    drawable = (
        letter
        for letter in unicodedata.normalize("NFC", name)
        if letter.isalpha() and unicodedata.name(letter, "").startswith(_ALPHABETS)
    )
    number = re.search(r"[0-9]{1,2}$", name)
    return "".join(islice(drawable, letters)).title() + (number[0] if number else "")


def _stance(one: Character) -> str:
    found = one.condition(c.PRONE, c.CROUCHING, c.MOUNTED, *c.HOLDS, c.SWIMMING, c.UNDERWATER)
    return found.label if found else ""


def _token(scene: Scene, one: Character, label: str, present: list[Character]) -> Token:
    assert one.at
    sides = list(dict.fromkeys([PARTY, ENEMIES, BYSTANDERS, *(x.team for x in present)]))
    worst, up = tracks.outward(one, Track.PHYSICAL).worst, one.id in scene.current and not one.down
    fills = tuple(one.squares) if one.squares[1:] and not one.mount else ()
    return Token(
        label, one.at, sides.index(one.team), worst, _stance(one), one.down, up, one.unseen, fills
    )


def _described(play: Play, one: Character, up: Character | None) -> str:
    assert one.at
    health = tracks.outward(one, Track.PHYSICAL)
    facts = [
        squares.span_name(one.squares),
        "down" if one.down else health.words if health.worst else "",
        _stance(one),
    ]
    if feet := heights.of(play, one):
        facts.append(f"{abs(feet)} ft {'high' if feet > 0 else 'deep'}")
    if (lit := visibility.light_on(play, one)) is not Light.GOOD:
        facts.append(f"in {lit.words}")
    if one is up:
        facts.append("up")
    elif up and up.at and not one.down:
        facts.append(f"{squares.yards(distance.feet(play, up, one) or 0)} yd from {up.name}")
        if sight.is_walled_off(play, up, one):
            facts.append("behind a wall")
        elif play.ground_of(up).gives_cover(*distance.facing(play, up, one)):
            facts.append("in cover")
    return f"{one.name}: {', '.join(filter(None, facts))}"


def _features(ground: Mapped, seen: int | None, *, gm: bool) -> Iterator[str]:
    doors = [
        battle_map.door_name(ground, door) + ("" if state is DoorState.WINDOW else f": {state}")
        for door, state in board.known_doors(ground, seen, gm=gm)
    ]
    yield from first_few(doors, 20)
    shown = True if seen is None else bitmaps.to_mask(seen, ground.plan.shape)
    terrains = (Terrain.ROUGH, Terrain.WATER, Terrain.DROP, Terrain.LOW)
    kinds = {terrain.capitalize(): ground.where(terrain) for terrain in terrains}
    for feet in np.unique(ground.levels[(ground.levels > 0) & shown])[:_AREAS_NAMED]:
        kinds[f"Raised {feet} ft"] = ground.levels == feet
    for kind, mask in kinds.items():
        areas = list(islice(_rectangles(mask & shown), _AREAS_NAMED + 1))
        if areas:
            more = ["and more"] if areas[_AREAS_NAMED:] else []
            yield f"{kind}: {', '.join(areas[:_AREAS_NAMED] + more)}"


def _rectangles(left: Mask) -> Iterator[str]:
    """Name the squares of a mask, in reading order, clearing them from it."""
    while left.any():
        top, first = divmod(int(left.argmax()), left.shape[1])
        width = int(np.cumprod(left[top, first:]).sum())
        height = int(np.cumprod(left[top:, first : first + width].all(axis=1)).sum())
        left[top : top + height, first : first + width] = False
        start, end = Square(first, top), Square(first + width - 1, top + height - 1)
        yield start.name if start == end else f"{start.name} to {end.name}"
