"""How long the hardest questions about routes and sight hold the event loop or the write lock."""

import asyncio
import gc
import random
import time
from contextlib import asynccontextmanager

from bot.dispatch.outcome import Stirred
from bot.rules.model import limits
from bot.rules.model.squares import FEET, Square
from bot.usecases.autocomplete import Subject, Suggest
from bot.usecases.battle_map import Paint, SetFog, ShowMap, StartMap
from bot.usecases.move import Move, Place
from bot.usecases.npc import AddNpcs
from bot.usecases.scene import JoinScene, SetSituation, StartScene
from bot.usecases.scene_next import NextTurn
from bot.usecases.sheet import CreateSheet
from bot.usecases.turn_card import AllAttack, OpenPanel
from tests.formats.maps import universal_vtt
from tests.store.archery import query
from tests.tools.benchmark.bench import bench, caller, percentile
from tests.tools.benchmark.footprint import resident_mib
from tests.tools.benchmark.ground import light_a_torch

USUAL = 2
"""The campaign whose attack is the baseline. Each battle has a later one."""
LARGEST = limits.MAP_SQUARES
HEROES = 4
FOES = limits.FIGHTERS - HEROES
_GOBLINS = "SELECT id FROM characters WHERE server_id = ? AND player_id IS NULL"


def grid(width, height, symbol_at):
    """A text map, with the party at its left edge and their foes at its right."""
    rows = [[symbol_at(x, y) for x in range(width)] for y in range(height)]
    rows[height // 2][3] = "@"
    rows[height // 2][width - 3] = "!"
    return "\n".join(map("".join, rows)).encode()


def grass(width, height):
    return grid(width, height, lambda x, y: ",")


def woods(width, height):
    chance = random.Random(1)
    return grid(width, height, lambda x, y: "T" if chance.random() < 0.01 else ",")


def chasm(width, height):
    return grid(width, height, lambda x, y: "v" if x == width // 2 else ".")


def hut(side):
    """The party is shut in, and looks out across a ditch."""
    return grid(side, side, lambda x, y: "v" if max(abs(x - 3), abs(y - side // 2)) == 3 else ".")


def maze(lights=()):
    """One winding corridor that fills the largest map, with all the walls and doors it may have."""
    chance = random.Random(1)
    points = limits.WALL_POINTS // (LARGEST // 2)
    walls, doors = [], []
    for number, x in enumerate(range(2, LARGEST, 2)):
        top = 2 * (number % 2)
        down = [top + (LARGEST - 2) * n / (points - 1) for n in range(points)]
        walls.append([(x + chance.uniform(-0.2, 0.2), y) for y in down])
        doors += [((x - 2, y), (x - 1, y)) for y in range(20, LARGEST, 40)]
    return universal_vtt((LARGEST, LARGEST), walls=walls, doors=doors, lights=lights)


class Misses:
    """Dice with which no blow lands, so that every foe has its turn."""

    def randint(self, least, most):
        return least


class Stopwatch:
    """The longest that the event loop or the write lock has been held."""

    def __init__(self, database):
        self.longest = 0
        write = database.write

        @asynccontextmanager
        async def timed_write():
            started = None
            try:
                async with write() as sql:
                    started = time.perf_counter()
                    yield sql
            finally:
                self.longest = max(self.longest, time.perf_counter() - started)

        database.write = timed_write

    async def _watch_the_loop(self):
        while True:
            started = time.perf_counter()
            await asyncio.sleep(0.001)
            self.longest = max(self.longest, time.perf_counter() - started)

    async def held_by(self, work):
        """In milliseconds."""
        gc.collect()
        self.longest = 0
        watcher = asyncio.create_task(self._watch_the_loop())
        await asyncio.sleep(0)
        await work
        await asyncio.sleep(0.002)
        watcher.cancel()
        return self.longest * 1000


class Battle:
    """Heroes against goblins, in a campaign of its own."""

    def __init__(self, fight, server):
        self.fight, self.server = fight, server

    async def run(self, request):
        """With the tracker, the turn card and the view for its picture that follow it."""
        _, outcome = await self.fight.run(self.server, request)
        await self.fight.redraw_trackers(outcome)
        return outcome

    async def begin(self, content=None, *, yards=None, heroes=HEROES, foes=FOES, foes_first=False):
        for number in range(heroes):
            sheet = CreateSheet(name=f"Hero {number + 1}", hero="Soldier")
            await self.fight.run(self.server, sheet, 100 + number)
        self.scene = (await self.run(StartScene())).venue.place.scene
        for number in range(heroes):
            await self.run(JoinScene(character=f"Hero {number + 1}", initiative=20 - number))
        if content:
            await self.run(StartMap(content=content))
        for first in range(0, foes, limits.COPIES):
            count = min(limits.COPIES, foes - first)
            initiative = 30 if foes_first else 0
            await self.run(AddNpcs(name="Goblin", count=count, initiative=initiative, yards=yards))
        await self.run(NextTurn())
        return self

    def panel(self):
        return self.run(OpenPanel(scene=self.scene))

    def all_attack(self):
        found = query(self.fight.path, _GOBLINS, self.server)
        return self.run(AllAttack(actors=[goblin for (goblin,) in found], panel=True))

    def card(self):
        return self.fight.redraw(Stirred(self.server, self.scene))

    def suggestions(self):
        asked = Suggest(subject=Subject.ACTION, typed="")
        return self.fight.table.handle(caller(self.server, 100), asked)


async def _situations(fight):
    """Each one's name, and the work to time."""
    battles = (Battle(fight, server) for server in range(USUAL + 1, 100))
    battle = await next(battles).begin(yards=8, heroes=1, foes=20, foes_first=True)
    yield "No map, 20 goblins around one hero: All attack", battle.all_attack()
    battle = await next(battles).begin(yards=limits.YARDS_APART)
    yield "1,000 yd of open ground: the turn card", battle.card()
    for name, drawn in (("grass", grass), ("woods", woods)):
        battle = await next(battles).begin(drawn(LARGEST, LARGEST), foes_first=True)
        await battle.run(SetFog(state="off"))
        yield f"200×200 of {name}: lifting all its fog", battle.run(SetFog(state="reset"))
        yield f"200×200 of {name}: All attack", battle.all_attack()
    for width, height in ((48, 27), (150, 86), (LARGEST, LARGEST)):
        battle = await next(battles).begin(chasm(width, height))
        yield f"A chasm at {width}×{height}: the turn card", battle.card()
        yield f"A chasm at {width}×{height}: /act's suggestions", battle.suggestions()
    battle = await next(battles).begin(hut(114), foes_first=True)
    yield "The party shut in, at 114×114: Run turn", battle.panel()
    battle = await next(battles).begin(foes_first=True)
    yield "The largest maze: laying it", battle.run(StartMap(content=maze()))
    await battle.run(Place(target="party", at="A1"))
    await battle.run(Place(target="Goblin", at=Square(LARGEST - 1, LARGEST // 2).name))
    yield "The largest maze: Run turn", battle.panel()
    yield "The largest maze: All attack", battle.all_attack()
    yield "The largest maze: /map show", battle.run(ShowMap())
    yield "The largest maze: painting a wall", battle.run(Paint(terrain="wall", at="CA100"))
    far = Move(character="Hero 1", to="GA100", force=True)
    yield "The largest maze: a forced move across its fog", battle.run(far)
    await battle.run(SetFog(state="off"))
    yield "The largest maze, with no fog: a hero's turn", battle.run(NextTurn())
    async for situation in _by_night(battles):
        yield situation


async def _by_night(battles):
    """The largest maps in the dark, with as many lights as a file may have."""
    chance = random.Random(1)
    spots = [(chance.uniform(0, LARGEST), chance.uniform(0, LARGEST)) for _ in range(limits.LAMPS)]
    lights = [(x, y, limits.LIGHT_FEET / FEET) for x, y in spots]
    hall = universal_vtt((LARGEST, LARGEST), lights=lights)
    for name, content in (("maze", maze(lights)), ("hall", hall)):
        battle = await next(battles).begin(content)
        await battle.run(Place(target="party", at="A1"))
        await battle.run(Place(target="Goblin", at=Square(LARGEST - 1, LARGEST // 2).name))
        await light_a_torch(battle.fight, battle.server, "Hero 1")
        where = f"The largest {name}, among {limits.LAMPS} lights"
        yield f"{where}: night falls", battle.run(SetSituation(situation="total darkness"))
        yield f"{where}: painting a wall", battle.run(Paint(terrain="wall", at="CA100"))
        yield f"{where}: smoke", battle.run(Paint(terrain="smoke", at="A20:J29"))
        yield f"{where}: a move", battle.run(Move(character="Hero 1", to="A6"))
        yield f"{where}: /map show", battle.run(ShowMap())
        far = Move(character="Hero 1", to="GA100", force=True)
        yield f"{where}: a forced move across its fog", battle.run(far)


async def usual_attack(fight):
    times = []
    for _ in range(100):
        times.append((await fight.attack(USUAL))[0])
        await fight.undo(USUAL)
    return percentile(times, 0.5)


async def longest_holds(folder):
    """For each situation: its name, the longest hold, and an attack's p50."""
    async with bench(folder / "stalls.db", USUAL) as fight:
        usual, stopwatch = await usual_attack(fight), Stopwatch(fight.table.database)
        fight.table.dice = Misses()
        async for name, work in _situations(fight):
            yield name, await stopwatch.held_by(work), usual


async def by_area(folder):
    """The p50 of a turn card across a chasm, at ten times the usual area and at that area."""
    async with bench(folder / "area.db", USUAL) as fight:
        found = []
        for server, size in enumerate([(150, 86), (48, 27)], USUAL + 1):
            battle = await Battle(fight, server).begin(chasm(*size))
            times = []
            for _ in range(20):
                started = time.perf_counter()
                await battle.card()
                times.append(time.perf_counter() - started)
            found.append(percentile(times, 0.5))
    return found


async def repaints(folder):
    """Resident MiB after 50 repaints of the largest map and a failed route each, and after 5."""
    async with bench(folder / "repaints.db", USUAL) as fight:
        battle = await Battle(fight, USUAL + 1).begin(chasm(LARGEST, LARGEST))
        sizes = []
        for row in range(1, 51):
            await battle.run(Paint(terrain="wall", at=f"Z{row}"))
            sizes.append(resident_mib())
    return sizes[-1], sizes[4]
