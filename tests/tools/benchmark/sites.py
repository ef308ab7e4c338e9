"""What a site costs: its sleeping foes, and the longest holds while it is explored."""

from bot.rules.model import limits
from bot.rules.model.squares import Square
from bot.usecases.act import TakeAction
from bot.usecases.move import Move, Place
from bot.usecases.npc import AddNpcs
from bot.usecases.scene import JoinScene, SetScene, StartScene
from bot.usecases.scene_end import EndScene
from bot.usecases.scene_next import NextTurn
from bot.usecases.sites.managing import CreateSite
from bot.usecases.sites.panels import ShowSite
from tests.tools.benchmark.bench import bench
from tests.tools.benchmark.ground import in_turns
from tests.tools.benchmark.stalls import USUAL, Stopwatch, usual_attack

USUAL_SIZE = 10, 6, 200
LARGEST = 17, 11, limits.SITE_FOES
"""Rooms each way, squares to a room and its wall, and foes."""


def warren(across, pitch, foes, door="+"):
    """A square of rooms, each with a text, a trap and a chest. The top rows have no foes."""
    side = across * pitch + 1

    def symbol(x, y):
        if x % pitch and y % pitch:
            return "."
        is_a_door = pitch // 2 in {x % pitch, y % pitch} and 0 < min(x, y) <= max(x, y) < side - 1
        return door if is_a_door else "#"

    rows = ["".join(symbol(x, y) for x in range(side)) for y in range(side)]
    rows[2] = f"#.@{rows[2][3:]}"
    rows = [
        row.replace(door, "_") if n % (2 * pitch) == pitch else row for n, row in enumerate(rows)
    ]
    parts = ['name = "Warren"\ngrid = """\n' + "\n".join(rows) + '\n"""']
    corners = [Square(x * pitch + 1, y * pitch + 1) for y in range(across) for x in range(across)]
    peopled = corners[3 * across :]
    for number, at in enumerate(corners, 1):
        count = len(range(peopled.index(at), foes, len(peopled))) if at in peopled else 0
        parts += [
            f'[rooms."Hall {number}"]\nat = "{at.name}"\ntext = "{"Dust and bones. " * 20}"',
            f"foes = {{ Goblin = {count} }}" if count else "",
            f'[[traps]]\nat = "{at.plus(Square(pitch - 2, 0)).name}"\nfall = 10',
            f'[[containers]]\nat = "{at.name}"\nitems = {{ Gold = 5, Sword = 1 }}',
        ]
    return "\n".join(parts).encode()


async def _enter(fight, size):
    await fight.run(1, EndScene())
    await fight.run(1, CreateSite(content=warren(*size)))
    await fight.run(1, StartScene(site="Warren"))


async def attack_among_sleepers(folder, size):
    """In a fight of six in a site's first room, and in the usual scene of six."""
    async with bench(folder / f"site-{size[0]}.db", 2) as fight:
        await _enter(fight, size)
        await fight.run(1, AddNpcs(name="Guard", count=3, initiative=1, at="D4"))
        await fight.run(1, JoinScene(character="Hero 2", initiative=50))
        await fight.run(1, NextTurn())
        await fight.run(1, Place(target="Guard 1", at="Hero 2"))
        return await in_turns(fight, in_a_site=(1, fight.attack), usual=(2, fight.attack))


def _steps():
    across, pitch, _ = LARGEST
    far = Square(across * pitch - 3, pitch // 2).name
    yield "making it", [CreateSite(content=warren(*LARGEST, door="/"))]
    yield "the GM's picture of it", [ShowSite()]
    yield "starting a visit", [StartScene(site="Warren")]
    yield "walking to a new room", [Move(to=far)] * across
    yield "walking back across it", [Move(to="Hall 1")]
    yield "a Search", [TakeAction(action="Search", character="Hero 2")]
    yield "meeting foes", [Place(target="party", at=Square(3, 4 * pitch + 2).name)]
    yield "starting the fight", [NextTurn()]
    yield "ending it", [SetScene(talk=True), EndScene()]


async def longest_holds(folder):
    """For each step in the largest site: its name, the longest hold, and an attack's p50."""
    async with bench(folder / "largest-site.db", USUAL) as fight:
        usual, stopwatch = await usual_attack(fight), Stopwatch(fight.table.database)
        await fight.run(1, EndScene())

        async def with_its_cards(request):
            await fight.redraw_trackers((await fight.run(1, request))[1])

        for name, requests in _steps():
            holds = [await stopwatch.held_by(with_its_cards(request)) for request in requests]
            yield f"The largest site: {name}", max(holds), usual
