"""What /recap costs in a campaign of 50,000 entries."""

import asyncio
import sqlite3
from contextlib import closing

from bot.usecases.harm import Wound
from bot.usecases.recap import DownloadRecap, ShowRecap
from bot.usecases.roll import Roll
from tests.tools.benchmark.bench import bench, percentile
from tests.tools.benchmark.stalls import usual_attack

LONG, OTHER, SHORT = 1, 2, 3
ENTRIES = 50_000
PLAYER = 2


async def _play(fight, server, entries):
    """Ten commands, of which three are worth telling, repeated to make up that many."""
    await fight.run(server, Roll(test="stamina", tn=8, note="I put my shoulder to it."), PLAYER)
    await fight.run(server, Roll(test="stamina", character="Guard 1", secret=True, note="Lying."))
    await fight.run(server, Wound(target="Hero 3", level="severe"))
    for _ in range(7):
        await fight.run(server, Roll(test="stamina", character="Hero 2", tn=8, dice="5"))
    columns = "server_id, scene_id, channel_id, user_id, at, players, doc, notable"
    with closing(sqlite3.connect(fight.path)) as db, db:
        db.execute(
            "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < ?) "
            f"INSERT INTO journal (interaction, {columns}) SELECT n || '/' || id, {columns} "
            "FROM c CROSS JOIN (SELECT * FROM journal ORDER BY id DESC LIMIT 10)",
            (entries // 10,),
        )
    with closing(sqlite3.connect(fight.path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


async def _first_page(fight, server):
    return percentile([(await fight.run(server, ShowRecap(), PLAYER))[0] for _ in range(20)], 0.5)


async def measures(folder):
    """For each: its name, its milliseconds, the baseline's, and the greatest ratio allowed."""
    async with bench(folder / "story.db", SHORT) as fight:
        await _play(fight, LONG, ENTRIES)
        await _play(fight, SHORT, 500)
        pages = [await _first_page(fight, server) for server in (LONG, SHORT)]
        yield "/recap's first page at 50,000 entries, against 500", *pages, 1.5
        usual = await usual_attack(fight)
        download = asyncio.create_task(fight.run(LONG, DownloadRecap()))
        times = []
        while not download.done():
            times += [(await fight.attack(OTHER))[0], (await fight.undo(OTHER))[0]]
        yield "The slowest command beside the GM's download of those", max(times) * 1000, usual, 50
        alone, _ = await fight.run(LONG, DownloadRecap())
        yield "That download, against an attack", alone * 1000, usual, None
