"""How long commands take: alone, in a large store, and under load."""

import asyncio
import random
import time
from collections import defaultdict
from unittest.mock import patch

import aiosqlite

from bot.rules.model.events import Wounded
from bot.store import migrate
from bot.store.database import WRITER_SETTINGS
from bot.store.sql import Connection
from bot.usecases.autocomplete import Subject, Suggest
from tests.tools.benchmark.bench import CHARACTERS, bench, caller, percentile

SAMPLES = 500


async def _trips_of_an_attack(fight):
    recorded, trip = [], Connection.trip

    async def note(connection, statements):
        recorded.append(statements)
        return await trip(connection, statements)

    with patch.object(Connection, "trip", note):
        _, outcome = await fight.attack(1)
    assert any(isinstance(event, Wounded) for event in outcome.public.events)
    await fight.undo(1)
    return recorded


def _afresh(statement, number):
    """The journal refuses a repeated entry, and SQLite skips an unchanged page."""
    text, values, many = statement
    if many:
        values = [(*row[:-1], row[-1] + " " * (number % 2)) for row in values]
    elif "INSERT INTO journal" in text:
        values = (values[0] + 10 + number, *values[1:6], f"bare {number}", *values[7:])
    return statement._replace(values=values)


async def _one_by_one(connection, statements):
    for text, values, many in statements:
        await (connection.executemany if many else connection.execute_fetchall)(text, values)


async def _replay(connection, send, trips, number):
    prepared = [[_afresh(statement, number) for statement in trip] for trip in trips]
    started = time.perf_counter()
    for statements in prepared:
        await send(connection, statements)
    return time.perf_counter() - started


async def alone(folder):
    """The p50 of an attack with 1,000 and 100,000 characters stored, and of its statements."""
    chance, times = random.Random(1), defaultdict(list)
    async with (
        bench(folder / "small.db", 1000 // CHARACTERS) as small,
        bench(folder / "large.db", 100_000 // CHARACTERS) as large,
    ):
        trips = await _trips_of_an_attack(small)
        for name in ("bare", "batched"):
            migrate.back_up(folder / "small.db", folder / f"{name}.db")
        async with (
            aiosqlite.connect(folder / "bare.db", isolation_level=None) as bare,
            Connection(folder / "batched.db") as batched,
        ):
            for connection in (bare, batched):
                await connection.executescript(f"PRAGMA journal_mode = WAL; {WRITER_SETTINGS}")
            # Taken in turns, so that a slow spell of the disk falls on all alike.
            for number in range(SAMPLES):
                for name, fight, servers in (("small", small, 100), ("large", large, 10_000)):
                    server = chance.randint(1, servers)
                    times[name].append((await fight.attack(server))[0])
                    await fight.undo(server)
                times["bare"].append(await _replay(bare, _one_by_one, trips, number))
                times["batched"].append(await _replay(batched, Connection.trip, trips, number))
    return {name: percentile(seconds, 0.5) for name, seconds in times.items()}


async def under_load(folder, *, bursts, tables=200, per_second=200, seconds=10):
    """The p99 from when a command was due: until its card, and until its tracker is redrawn."""
    chance, waits, lags = random.Random(1), [], []
    async with bench(folder / f"load-{bursts}.db", tables) as fight:
        ahead = range(0) if bursts else range(0, tables, 2)
        for server in ahead:
            await fight.attack(server + 1)

        async def command(number, due):
            lap, server = divmod(number, tables)
            undoing = (lap + (server in ahead)) % 2
            _, outcome = await (fight.undo if undoing else fight.attack)(server + 1)
            waits.append(time.perf_counter() - due)
            # Discord takes 50 edits a second from a bot, so the rest are coalesced.
            if number % (per_second // 50) == 0:
                await fight.redraw_trackers(outcome)
                lags.append(time.perf_counter() - due)

        async with asyncio.TaskGroup() as running:
            due = time.perf_counter()
            for number in range(per_second * seconds):
                due += chance.expovariate(per_second) if bursts else 1 / per_second
                await asyncio.sleep(due - time.perf_counter())
                running.create_task(command(number, due))
    return percentile(waits, 0.99), percentile(lags, 0.99)


async def beside_writers(folder, writers=50, laps=15):
    """The p99 of autocomplete, and of the writes that it runs beside."""
    writes, reads = [], []
    questions = [
        (Subject.TARGETS, "gu"),
        (Subject.ACTION, ""),
        (Subject.WEAPON, "s"),
        (Subject.TEST, "ar"),
    ]
    async with bench(folder / "busy.db", writers) as fight:

        async def write(server):
            for _ in range(laps):
                writes.extend([(await fight.attack(server))[0], (await fight.undo(server))[0]])

        writing = asyncio.gather(*map(write, range(1, writers + 1)))
        while not writing.done():
            subject, typed = questions[len(reads) % len(questions)]
            started = time.perf_counter()
            outcome = await fight.table.handle(caller(1, 3), Suggest(subject=subject, typed=typed))
            reads.append(time.perf_counter() - started)
            assert outcome.private.report.choices
            await asyncio.sleep(0.01)
        await writing
    return percentile(reads, 0.99), percentile(writes, 0.99)
