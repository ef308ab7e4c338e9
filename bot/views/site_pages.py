"""What the GM is told of a site, and of each of its rooms."""

from collections import Counter
from collections.abc import Iterator

from bot.rules.core import prepared
from bot.rules.core.play import Play
from bot.rules.model.character import Scene
from bot.rules.model.sites import Container, Fitting, Foe, Lock, Part, Stairs, Trap
from bot.rules.model.squares import Square, compass
from bot.rules.rounds import battle_map
from bot.rules.sites import places, spoils
from bot.text.numbers import counted


def summary(play: Play, scene: Scene) -> list[str]:
    plan, progress = prepared.plan_of(play, scene), prepared.progress_of(scene)
    rooms = prepared.rooms_of(play, scene).count
    counts = {
        "room": rooms,
        "waiting foe": len(prepared.sleepers(play, scene)),
        "trap": len(list(prepared.armed_traps(play, scene))),
        "container": len(plan.containers),
    }
    facts = [counted(count, what) for what, count in counts.items() if count]
    lines = [*plan.story.splitlines(), " · ".join([*facts, f"in {plan.light.words}"])]
    if progress.entered:
        lines.append(f"The party has been in {len(progress.entered)} of {counted(rooms, 'room')}.")
    return lines


def room_labels(play: Play, scene: Scene) -> dict[int, str]:
    """Each room's number, with its name or else what the players call it."""
    rooms, described = prepared.rooms_of(play, scene), prepared.described_rooms(play, scene)
    names = {number: room.name for number, room in described.items() if room.name}
    names = places.names(play, scene) | names
    numbers = range(1, rooms.count + 1)
    names = {n: "A passage" if rooms.is_passage(n) else "A room" for n in numbers} | names
    return {number: f"{number} · {name}" for number, name in names.items()}


def around_room(play: Play, scene: Scene, room: int) -> tuple[Square, Square]:
    """The corners of a picture of it, with its walls."""
    xs, ys = zip(*prepared.rooms_of(play, scene).squares(room), strict=True)
    return Square(min(xs) - 1, min(ys) - 1), Square(max(xs) + 1, max(ys) + 1)


def contents(play: Play, scene: Scene) -> dict[int, list[Foe | Trap | Container | Stairs]]:
    """By room. A foe who has been met is a character now, and is not among them."""
    plan, rooms = prepared.plan_of(play, scene), prepared.rooms_of(play, scene)
    things: list[Foe | Trap | Container | Stairs]
    things = [*prepared.unwoken(play, scene), *plan.traps, *plan.containers, *plan.stairs]
    found: dict[int, list[Foe | Trap | Container | Stairs]] = {}
    for thing in things:
        found.setdefault(rooms.at(thing.at) or 0, []).append(thing)
    return found


def in_brief(things: list[Foe | Trap | Container | Stairs]) -> str:
    counts = Counter(thing.name for thing in things)
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())


def room(play: Play, scene: Scene, number: int) -> Iterator[str]:
    rooms, progress = prepared.rooms_of(play, scene), prepared.progress_of(scene)
    if said := prepared.described_rooms(play, scene).get(number):
        yield from said.text.splitlines()
        yield from (f"Your note: {line}" for line in said.gm_note.splitlines())
        if said.light is not None:
            yield f"In {said.light.words}."
        if said.horror:
            yield f"Horror: {said.horror.horror}, at {said.horror.level.title()}."
    things = contents(play, scene).get(number, [])
    if foes := in_brief([thing for thing in things if isinstance(thing, Foe)]):
        yield f"Foes: {foes}."
    if met := [x.name for x in progress.resting.values() if rooms.at(x.at) == number]:
        yield f"Also here: {', '.join(met)}."
    yield from (f"{x.name}: {details(scene, x)}." for x in things if not isinstance(x, Foe))
    yield from (f"{name}: {state}." for name, state in doors(play, scene, number).values())
    if number in progress.entered:
        yield "The party has been here."


def doors(play: Play, scene: Scene, number: int) -> dict[int, tuple[str, str]]:
    """A room's, each with its name and how it stands."""
    _, ground = battle_map.require(play, scene)
    found = {}
    for way in prepared.rooms_of(play, scene).ways_out(number):
        if way.door is not None:
            fitting = prepared.fitting_of(prepared.plan_of(play, scene), ground, way.door)
            name = f"The {compass(way.here, way.there)} door, to {way.room}"
            prepared_as = f" ({details(scene, fitting)})" if fitting else ""
            found[way.door] = name, f"{ground.doors[way.door]}{prepared_as}"
    return found


def details(scene: Scene, part: Part) -> str:
    return ", ".join(filter(None, _facts(scene, part)))


def _facts(scene: Scene, part: Part) -> Iterator[str | None]:
    progress = prepared.progress_of(scene)
    match part:
        case Foe():
            yield "with its own stats" if part.stats else f"a {part.template}"
            yield f"at {part.at.name}"
            yield f"for {part.heroes} heroes or more" if part.heroes > 1 else None
            yield "talks" if part.topics else None
            yield "runs" if part.runs else None
        case Trap():
            yield f"a trap, found at TN {part.find}"
            yield f"a fall of {part.fall} ft" if part.fall else None
            yield " ".join(filter(None, (part.wound, part.type, part.wound and "wound")))
            yield part.poison
            yield "found" if part.at in progress.found_traps else None
            yield "spent" if part.at in progress.spent_traps else None
        case Container():
            yield spoils.listed(list(part.items)) if part.items else "empty"
            yield _lock(part.lock)
            yield f"hidden at TN {part.secret}" if part.secret else None
            yield "taken" if part.at in progress.emptied else None
        case Fitting():
            yield f"found at TN {part.secret}" if part.secret else None
            yield _lock(part.lock)
        case Stairs():
            yield f"to {part.to}" if part.to else "a way out"


def _lock(lock: Lock | None) -> str | None:
    if not lock:
        return None
    ways = [
        f"picked at TN {lock.tn}" if lock.tn else "",
        f"opened by {lock.key}" if lock.key else "",
    ]
    return " or ".join(filter(None, ways)) or "barred"
