"""How long commands take: alone, in a large store, and under load."""

import asyncio
import random
import time
from collections import defaultdict

from bot.rules.model.events import Wounded
from bot.usecases.autocomplete import Subject, Suggest
from tests.tools.benchmark.bench import CHARACTERS, bench, caller, percentile

SAMPLES = 500


async def alone(folder):
    """The p50 of an attack with 1,000 and with 100,000 characters stored."""
    chance, times = random.Random(1), defaultdict(list)
    async with (
        bench(folder / "small.db", 1000 // CHARACTERS) as small,
        bench(folder / "large.db", 100_000 // CHARACTERS) as large,
    ):
        # Taken in turns, so that a slow spell of the disk falls on both alike.
        for _ in range(SAMPLES):
            for name, fight, servers in (("small", small, 100), ("large", large, 10_000)):
                server = chance.randint(1, servers)
                seconds, outcome = await fight.attack(server)
                assert any(isinstance(event, Wounded) for event in outcome.public.events)
                times[name].append(seconds)
                await fight.undo(server)
    return {name: percentile(seconds, 0.5) for name, seconds in times.items()}


async def under_load(folder, tables=50, per_second=50, seconds=30):
    """The p99 and the p50, from when a command was due. Commands arrive at random."""
    chance, waits = random.Random(1), []
    async with bench(folder / "load.db", tables) as fight:

        async def command(number, due):
            lap, server = divmod(number, tables)
            _, outcome = await (fight.undo if lap % 2 else fight.attack)(server + 1)
            waits.append(time.perf_counter() - due)
            await fight.redraw_trackers(outcome)

        async with asyncio.TaskGroup() as running:
            due = time.perf_counter()
            for number in range(per_second * seconds):
                due += chance.expovariate(per_second)
                await asyncio.sleep(due - time.perf_counter())
                running.create_task(command(number, due))
    return percentile(waits, 0.99), percentile(waits, 0.5)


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
