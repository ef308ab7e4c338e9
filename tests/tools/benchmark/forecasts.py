"""What tactics and forecasts cost."""

import asyncio
import statistics
import subprocess
import sys
import time
from pathlib import Path

from bot.usecases.autoplay import PlayIt
from bot.usecases.encounters import Launch
from bot.usecases.scene import JoinScene
from bot.usecases.scene_next import NextTurn
from tests.tools import agreement
from tests.tools.benchmark import release_2
from tests.tools.benchmark.bench import bench, percentile
from tests.tools.benchmark.stalls import Stopwatch

USUAL = 1
BUSY = 3
HEROES = ("Soldier", "Archer", "Rogue", "Pilgrim")
EIGHT = (("Guard", 3), ("Thug", 3), ("Poacher", 2))
TWELVE = (("Thug", 12),)
_CHECKOUT = Path(__file__).parents[3]
_FIGHTS = """
import time
from tests.tools.deadliness import FIRST_FIGHT, measure
measure(*FIRST_FIGHT, 10)
started = time.process_time()
measure(*FIRST_FIGHT, 300)
print((time.process_time() - started) / 300 * 1000)
"""


def fight_beside_release_2(folder):
    """Processor time for one fight in one process: ours, then release 2's. They take turns."""

    def once(tree):
        return float(
            subprocess.check_output(
                [sys.executable, "-P", "-c", _FIGHTS], env={"PYTHONPATH": str(tree)}
            )
        )

    trees = [_CHECKOUT, release_2.unpacked(folder)]
    times = [[once(tree) for tree in trees] for _ in range(3)]
    return [statistics.median(side) for side in zip(*times, strict=True)]


async def _attack_p50(fight, goes_on):
    times = []
    while goes_on(times):
        times.append((await fight.attack(USUAL))[0])
        await fight.undo(USUAL)
        await asyncio.sleep(0.05)
    return percentile(times, 0.5)


async def four_against_eight(folder):
    """On the Tavern: the forecast's time, and an attack's p50 meanwhile and as usual."""
    async with bench(folder / "forecast.db", 2) as fight:
        await agreement.stage(fight, BUSY, HEROES, EIGHT, "Tavern")
        usual = await _attack_p50(fight, lambda times: len(times) < 100)
        started = time.perf_counter()
        running = asyncio.create_task(agreement.forecast(fight, BUSY))
        beside = await _attack_p50(fight, lambda _: not running.done())
        assert running.result().is_precise
        return (time.perf_counter() - started) * 1000, beside, usual


async def play_it(folder):
    """A group's first turn on the Tavern: the median hold of the lock, and an attack's p50."""
    async with bench(folder / "play-it.db", 2) as fight:
        usual = await _attack_p50(fight, lambda times: len(times) < 100)
        await agreement.stage(fight, BUSY, HEROES, TWELVE, "Tavern")
        await fight.run(BUSY, Launch(encounter="Ambush"))
        await fight.run(BUSY, JoinScene(character="Thug", initiative=99))
        await fight.run(BUSY, NextTurn())
        play, scene = await agreement.state(fight, BUSY)
        up = [npc.id for npc in play.fighters(scene) if npc.npc and play.is_turn_of(npc)]
        assert len(up) == 12
        stopwatch = Stopwatch(fight.table.database)
        holds = []
        for _ in range(9):
            request = PlayIt(scene=scene.id, actors=up, panel=True)
            holds.append(await stopwatch.held_by(fight.run(BUSY, request)))
            await fight.undo(BUSY)
        return statistics.median(holds), usual
