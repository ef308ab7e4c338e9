"""How long one campaign's attacks take while another does the heaviest things that it may."""

import asyncio
import sqlite3
from contextlib import closing

from bot.rules.model import limits
from bot.usecases.battle_map import SaveMap
from bot.usecases.gm_export import Export
from bot.usecases.gm_import import Import
from bot.usecases.harm import Wound
from bot.usecases.npc import AddNpcs
from bot.usecases.privacy import ExportMine
from bot.usecases.scene_end import EndScene
from tests.tools.benchmark.bench import CHARACTERS, bench, percentile
from tests.tools.benchmark.ground import IN_THE_SCENE, noise

BUSY, CROWDED, COPY, OTHER = 1, 2, 3, 4


def _roster():
    rows = (f"Extra {n},1,2,sword; chainmail\n" for n in range(limits.CHARACTERS - CHARACTERS))
    return f"Name,Strength,Armed Combat,Gear\n{''.join(rows)}".encode()


def _repeat_the_last_entry(path, times):
    columns = "server_id, scene_id, channel_id, user_id, at, players, doc"
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(
            "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < ?) "
            f"INSERT INTO journal (interaction, {columns}) SELECT -n, {columns} FROM c, journal "
            "WHERE id = (SELECT max(id) FROM journal)",
            (times,),
        )
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


async def _attacks_while(fight, busy):
    times = []
    while busy(times):
        times += [(await fight.attack(OTHER))[0], (await fight.undo(OTHER))[0]]
    return times


async def slowest_attacks(folder):
    """For each heavy command: its name, the slowest command beside it, and an attack's p50."""
    async with bench(path := folder / "neighbors.db", OTHER) as fight:
        for name in ("Goblin", "Wolf"):
            count = (limits.FIGHTERS - IN_THE_SCENE) // 2
            await fight.run(CROWDED, AddNpcs(name=name, count=count, initiative=0))
        await fight.attack(BUSY)
        _repeat_the_last_entry(path, limits.RECAPPED)
        picture = noise((10_000, limits.MAP_PIXELS // 10_000), "JPEG")
        usual = percentile((await _attacks_while(fight, lambda times: len(times) < 200))[::2], 0.5)

        async def beside(server, request):
            heavy = asyncio.create_task(fight.run(server, request))
            times = await _attacks_while(fight, lambda _: not heavy.done())
            return max(times) * 1000, heavy.result()[1]

        slowest, _ = await beside(BUSY, Import(content=_roster()))
        yield "a roster of 1,000", slowest, usual
        slowest, exported = await beside(BUSY, Export())
        yield "an export of 1,000", slowest, usual
        [file] = exported.private.report.files
        for name, server, request in (
            ("an import of that export", COPY, Import(content=file.content, replace=True)),
            ("a privacy export of 20,000 entries", BUSY, ExportMine()),
            ("a recap of 20,000 entries", BUSY, EndScene()),
            ("a map of 60 megapixels", BUSY, SaveMap(content=picture, columns=limits.MAP_SQUARES)),
            ("a wound for 60 targets", CROWDED, Wound(target="everyone", level="severe")),
        ):
            yield name, (await beside(server, request))[0], usual
