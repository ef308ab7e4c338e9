"""A forecast beside the same fight played through the dispatcher, by Play it.

Run with `uv run python -m tests.tools.agreement [fights] [map] [seed]`. It plays 200 on the Tavern.
"""

import asyncio
import math
import random
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from bot.context.context import Context
from bot.dispatch import forecasts
from bot.dispatch.dispatcher import Dispatcher
from bot.rules.forecast.tally import Ending, Result, Tally
from bot.rules.rounds import turns
from bot.store.database import Database
from bot.usecases.autoplay import PlayIt
from bot.usecases.battle_map import StageMap
from bot.usecases.encounters import Launch
from bot.usecases.forecast.request import ShowForecast
from bot.usecases.npc import AddNpcs
from bot.usecases.rad import RollOwed
from bot.usecases.scene_next import NextTurn
from bot.usecases.sheet import CreateSheet
from tests.tools.benchmark.bench import GM, Bench, caller

HEROES = ("Soldier", "Archer")
FOES = (("Thug", 2), ("Poacher", 1), ("Wolf", 1))
FIGURES = {"Party wins": "won", "A hero dies": "deadly", "Party falls": "fell"}


async def stage(bench, server, heroes, foes, map_name):
    for user, hero in enumerate(heroes, GM + 1):
        await bench.run(server, CreateSheet(name=f"{hero} {user}", hero=hero), user)
    for name, count in foes:
        await bench.run(server, AddNpcs(name=name, count=count, encounter="Ambush"))
    if map_name:
        await bench.run(server, StageMap(encounter="Ambush", map=map_name))


async def forecast(bench, server):
    async def nothing(_):
        pass

    _, outcome = await bench.run(server, ShowForecast(encounter="Ambush"))
    with patch.object(forecasts, "MOST_SECONDS", 600):  # To ±5 points, however busy the machine.
        return await bench.table.forecasts.run(outcome.private.report.snapshot, nothing)


async def state(bench, server):
    async with bench.table.database.read() as sql:
        ctx = await Context.open(sql, caller(server), None)
        return ctx.play, await ctx.work.load_scene(ctx.asker.current_scene)


async def _played(bench, server):
    await bench.run(server, Launch(encounter="Ambush"))
    await bench.run(server, NextTurn())
    while True:
        play, scene = await state(bench, server)
        fighters = play.fighters(scene)
        if owing := [hero for hero in fighters if hero.owed]:
            await bench.run(server, RollOwed(character=owing[0].id))
        elif beaten := turns.beaten_sides(fighters):
            dead = [hero.id for hero in fighters if not (hero.npc or hero.alive)]
            return Result(Ending.FELL if "party" in beaten else Ending.WON, scene.round, [], dead)
        else:
            up = [npc.id for npc in turns.holders(play, scene)] or scene.current
            await bench.run(server, PlayIt(scene=scene.id, actors=up))


async def disagreements(path, fights, map_name, seed=1):
    """The figures that differ by more than the two margins allow. It prints them all."""
    database = await Database.open(path)
    try:
        bench = Bench(Dispatcher(database, random.Random(seed)), path)
        played = Tally()
        for server in range(1, fights + 1):
            await stage(bench, server, HEROES, FOES, map_name)
            if server == 1:
                foretold = await forecast(bench, server)
            played.add(await _played(bench, server))
    finally:
        await database.close()
    found = []
    for label, count in FIGURES.items():
        ours, theirs = (tally.chance(getattr(tally, count)) for tally in (foretold, played))
        print(f"{label}: forecast {ours.share:.1%} ±{ours.margin:.1%}, played {theirs.share:.1%}")
        if abs(ours.share - theirs.share) > math.hypot(ours.margin, theirs.margin):
            found.append(label)
    return found


def main(fights="200", map_name="Tavern", seed="1"):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "agreement.db"
        return bool(asyncio.run(disagreements(path, int(fights), map_name, int(seed))))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
