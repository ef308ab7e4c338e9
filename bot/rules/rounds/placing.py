"""Putting fighters on the ground, with no coordinates unless the GM gives them."""

from bot.rules.core import distance, fog, moves, riding, space
from bot.rules.core.play import Play
from bot.rules.ground.ground import OPEN
from bot.rules.model import limits, squares
from bot.rules.model.character import PARTY, Character, Scene
from bot.rules.model.events import Gait, Noted
from bot.rules.model.squares import Point, Square
from bot.text.refusal import Refusal

_EAST = (1.0, 0.0)


def put(
    play: Play, group: list[Character], at: Square, facing: Point = _EAST, *, leans: bool = False
) -> None:
    """The first on that square, and the rest abreast of them. A mount goes with its rider.

    With `leans`, a large body spreads the way that it faces, and so keeps its distance.
    """
    group = riding.movers(play, group)
    for one in group:
        assert one.fighter
        was_in_water, one.fighter.at = moves.is_in_water(play, one), None
        moves.wet_or_dry(play.unheard(), one, was_in_water=was_in_water)
    for number, one in enumerate(group):
        aside = squares.FEET * ((number + 1) // 2) * (1 if number % 2 else -1)
        wanted = squares.nearest(squares.ahead(at, (-facing[1], facing[0]), aside))
        ground = play.ground_of(one)
        # Stepping aside for one who is hiding would give them away.
        seen = (
            other for other in space.others(play, one) if one.unseen or not fog.is_hiding(other)
        )
        busy = {square for other in seen for square in other.squares}
        if number and (mapped := play.map_of(play.scene_of(one))):
            doorways = mapped.doorways_beside(at)
            busy |= doorways if ground.free_near(at, busy | doorways) else set()
        fits = ground.holds(wanted) and ground.is_passable(at, wanted)
        assert one.fighter
        one.fighter.spread = _leaning(facing, space.side(play, one)) if leans else []
        space.stand(play, one, moves.free_square(ground, wanted if fits else at, busy))
        one.fighter.height = 0
    for one in group:
        moves.move(play, one, one.at, Gait.PLACED, 0)


def _leaning(way: Point, across: int) -> list[Square]:
    """The seed of a shape, which `space.stand` grows toward that corner."""
    far = across - 1
    return [Square(-far if way[0] < 0 else far, -far if way[1] < 0 else far)]


def bring_within_reach(play: Play, mover: Character, other: Character) -> None:
    if distance.within(play, mover, other, distance.reach(play)):
        return
    if (mover.runner and not mover.runner.on_map) or not distance.square_of(other) or not other.at:
        raise Refusal(f"{mover} and {other} are apart in a chase. Close the gap with /chase join.")
    put(play, [mover], other.at)
    play.emit(Noted(text=f"{mover} is put beside {other}.", gm_only=mover.unseen or other.unseen))


def _anchor(play: Play, others: list[Character]) -> Square:
    """The first of these, who are placed too if need be."""
    placed = [one.at for one in others if one.at]
    if not placed:
        present = (one.at for one in play.fighters(play.scene_of(others[0])) if one.at)
        placed = [next(present, play.ground_of(others[0]).middle)]
    put(play, [one for one in others if not one.at], placed[0])
    return next(one.at for one in others if one.at)


def apart(play: Play, group: list[Character], others: list[Character], yards: int) -> None:
    """That many yards from the nearest of the others, on the side where they already are."""
    for one in group:
        if one.runner:
            raise Refusal(f"{one} is in a chase. Set the gap with /chase join.")
    first, anchor = group[0].at, _anchor(play, others)
    way = squares.heading(anchor, first) if first and first != anchor else _EAST
    if abs(way[0]) > 0.9:
        way = (1.0 if way[0] > 0 else -1.0, 0.0)  # So that the distance comes out exact.
    filled = (square for other in others for square in other.squares)
    front = max(filled, key=lambda at: at[0] * way[0] + at[1] * way[1])
    away(play, group, front, yards, way)


def away(play: Play, group: list[Character], start: Square, yards: int, way: Point = _EAST) -> None:
    feet = max(squares.FEET, squares.FEET * round(3 * yards / squares.FEET))
    ground = play.ground_of(group[0])
    # On a map, whichever way has the most room.
    ways = (way, _EAST, (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0))
    lines = [
        (one, [at for at in ground.straight(start, one, feet + 2) if ground.holds(at)])
        for one in ways
    ]
    way, line = max(
        lines, key=lambda pair: min(feet - 3, squares.feet_between(start, (start, *pair[1])[-1]))
    )
    put(play, group, line[-1] if line else start, way, leans=True)


def opposite(play: Play, scene: Scene, group: list[Character]) -> list[Character]:
    """Whom a distance is from when nobody is named: the party, or for them, everyone else."""
    others = [one for one in play.fighters(scene) if all(one is not x for x in group)]
    ours = group[0].team == PARTY
    return [one for one in others if (one.team == PARTY) != ours and not one.unseen] or others


def arrive(play: Play, scene: Scene, group: list[Character], yards: int | None = None) -> None:
    """Newcomers stand at the distance given, or else with their own side, if it is placed."""
    group = [one for one in group if not (one.runner or one.ridden)]
    if not group:
        return
    if yards is not None or scene.opening_yards is not None:
        fog.leave_the_wings(group)
    friends = [x for x in play.fighters(scene) if x.at and x.team == group[0].team and not x.unseen]
    ground = play.ground_of(group[0])
    start = ground.start(of_the_party=group[0].team == PARTY)
    if yards is None and (with_friends := friends[0].at if friends else None):
        put(play, [one for one in group if not one.at], with_friends)
    elif yards is None and start and (group[0].team == PARTY or scene.opening_yards is None):
        facing = ground.start(of_the_party=group[0].team != PARTY) or start
        put(play, group, start, squares.heading(start, facing))
    elif (yards := scene.opening_yards if yards is None else yards) is not None:
        others = opposite(play, scene, group)
        if others and (group[0].team != PARTY or any(one.at for one in others)):
            apart(play, group, others, yards)
        else:
            put(play, group, ground.middle)
            scene.opening_yards = yards


def place(
    play: Play,
    scene: Scene,
    group: list[Character],
    at: Character | Square | None,
    yards: int | None,
) -> Square:
    """As the GM says. Returns where that is, which with no group is all that it does."""
    ground = play.map_of(scene) or OPEN
    fog.leave_the_wings(group)
    if isinstance(at, Square):
        start = at
        if not ground.holds(at):
            raise Refusal(f"Nobody can stand on {at.name}. Choose a square of the floor.")
    elif at or yards is not None:
        party = [one for one in play.fighters(scene) if one.team == PARTY]
        others = [at] if at else opposite(play, scene, group) if group else party
        if not others:
            raise Refusal("There is nobody to measure from. Name a square in at, such as C3.")
        if group:
            apart(play, group, others, yards or 0)
            return group[0].at or ground.middle
        start = _anchor(play, others)
    else:
        return _anchor(play, group) if group else ground.middle
    if group and yards:
        away(play, group, start, yards)
    elif group:
        put(play, group, start)
    return (group and group[0].at) or squares.nearest(squares.ahead(start, _EAST, 3 * (yards or 0)))


def name_spot(scene: Scene, name: str, square: Square) -> None:
    if name not in scene.spots and len(scene.spots) >= limits.SPOTS:
        raise Refusal(
            f"A scene holds {limits.SPOTS} spots. Give an old one's name again to move it."
        )
    scene.spots[name] = square


def behind(play: Play, pursuer: Character, lead: Square, gap: int) -> Square:
    """Where a chase over open ground leaves a pursuer: on its own way to the quarry."""
    assert pursuer.at
    ground = play.ground_of(pursuer)
    feet = max(7.5, squares.FEET * round(3 * gap / squares.FEET))
    back = squares.heading(lead, pursuer.at)
    line = [at for at in ground.straight(lead, back, feet + 2) if ground.holds(at)]
    return moves.free_square(ground, (lead, *line)[-1], space.taken(play, pursuer) | {lead})
