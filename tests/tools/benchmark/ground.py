"""What positions and maps cost."""

import random
import time
from collections import defaultdict
from io import BytesIO

from PIL import Image, ImageFilter

from bot.rules.model import limits
from bot.ui.pictures.battle.picture import draw
from bot.usecases.act import TakeAction
from bot.usecases.battle_map import ShowMap, StartMap
from bot.usecases.belongings import SetItem
from bot.usecases.move import Move, Place
from bot.usecases.npc import AddNpcs
from bot.usecases.scene import SetSituation
from tests.formats.maps import universal_vtt
from tests.tools.benchmark.bench import GM, bench, caller, percentile

SAMPLES = 200
IN_THE_SCENE = 6


def noise(size, kind="WEBP"):
    """A background with as much detail as a painted one."""
    small = (size[0] // 8, size[1] // 8)
    grains = Image.frombytes("RGB", small, random.Random(1).randbytes(3 * small[0] * small[1]))
    grains.filter(ImageFilter.SMOOTH).resize(size).save(file := BytesIO(), kind)
    return file.getvalue()


def cave(lights=()):
    """48×27 squares and 200 wall points: twenty ragged walls, with a way round each."""
    chance = random.Random(1)
    walls = [
        [(x + chance.uniform(-0.3, 0.3), top + step) for step in range(10)]
        for x in range(4, 44, 4)
        for top in (2, 16)
    ]
    return universal_vtt((48, 27), walls=walls, image=noise((48 * 64, 27 * 64)), lights=lights)


async def in_turns(fight, **commands):
    """The p50 of each (server, command). Every one is undone."""
    times = defaultdict(list)
    for _ in range(SAMPLES):
        for name, (server, command) in commands.items():
            times[name].append((await command(server))[0])
            await fight.undo(server)
    return [percentile(times[name], 0.5) for name in commands]


async def placed_beside_unplaced(folder):
    """An attack among 60 fighters."""
    async with bench(folder / "placed.db", 2) as fight:
        crowd = (limits.FIGHTERS - IN_THE_SCENE) // 2
        for server in (1, 2):
            for name in ("Goblin", "Wolf"):
                await fight.run(server, AddNpcs(name=name, count=crowd, initiative=0))
        for target, yards in (("Guard", 1), ("Goblin", 20), ("Wolf", 40)):
            await fight.run(1, Place(target=target, yards=yards))
        await fight.run(1, Place(target="Guard 1", at="Hero 2"))
        return await in_turns(fight, placed=(1, fight.attack), unplaced=(2, fight.attack))


async def _enter_the_cave(fight, lights=()):
    await fight.run(1, AddNpcs(name="Goblin", count=12 - IN_THE_SCENE, initiative=0))
    await fight.run(1, StartMap(content=cave(lights)))
    for target, at in (("party", "B14"), ("Guard", "AD14"), ("Goblin", "AL8"), ("Hero 2", "C11")):
        await fight.run(1, Place(target=target, at=at))


async def _light_the_cave(fight):
    """Eight lights in the dark: the mover's torch, and seven that stay put."""
    await _enter_the_cave(fight, [(6.5 * n, 6 + 14 * (n % 2), 8) for n in range(1, 8)])
    await fight.run(1, SetSituation(situation="total darkness"))
    await light_a_torch(fight, 1, "Hero 2")


async def light_a_torch(fight, server, bearer):
    await fight.run(server, SetItem(character=bearer, name="Torch", count=1))
    await fight.run(server, TakeAction(action="Light", character=bearer, force=True))


async def move_beside_an_attack(folder, *, by_night=False):
    """Each move goes round a wall to a new square, so that no sight is remembered for it."""
    async with bench(folder / ("night.db" if by_night else "cave.db"), 2) as fight:
        await (_light_the_cave if by_night else _enter_the_cave)(fight)
        times = defaultdict(list)
        for start, goal in _trips():
            await fight.run(1, Place(target="Hero 2", at=start))
            times["move"].append((await fight.run(1, Move(character="Hero 2", to=goal)))[0])
            await fight.undo(1)
            times["attack"].append((await fight.attack(2))[0])
            await fight.undo(2)
        return percentile(times["move"], 0.5), percentile(times["attack"], 0.5)


def _trips():
    for before, after in ("CF", "GJ", "KN", "OR", "SV", "WZ"):
        for row in (3, 4, 5, 9, 10, 11, 17, 18, 19, 23, 24, 25):
            yield f"{before}{row}", f"{after}{row}"


def _p50(work):
    def once():
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return percentile([once() for _ in range(20)], 0.5)


async def picture_beside_its_background(folder):
    """The GM's whole view: its time, the time to decode and encode its background, and its KB."""
    async with bench(folder / "picture.db", 1) as fight:
        await _enter_the_cave(fight)
        view = (await fight.table.handle(caller(1, GM), ShowMap())).private.report

    def recode():
        view.board.picture((0, 0, 0)).save(BytesIO(), "JPEG", quality=84, subsampling=0)

    return _p50(lambda: draw(view)), _p50(recode), len(draw(view)[0]) / 1000
