import asyncio
import multiprocessing
import random
import time
from itertools import count

from tests.store.archery import SHOOT, gm, open_table, query, refusal, set_up, shots

KILLS = 20


def shoot_until_killed(path, life, acknowledgements):
    numbers = count()

    async def shoot(table):
        for number in numbers:
            interaction = f"shot-{life}-{number}"
            assert not refusal(await table.handle(gm(interaction), SHOOT))
            acknowledgements.send(interaction)

    async def volley():
        async with open_table(path) as table:
            await asyncio.gather(*(shoot(table) for _ in range(1 + life % 3)))

    asyncio.run(volley())


def processes():
    """Forked from a server that has done the imports, where the platform can."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["pytest", __name__])
    return context


def one_life(path, life):
    """Kill a writer at an arbitrary moment, and return what it acknowledged."""
    context = processes()
    ours, theirs = context.Pipe(duplex=False)
    writer = context.Process(target=shoot_until_killed, args=(path, life, theirs))
    writer.start()
    theirs.close()
    try:
        acknowledged = {ours.recv()}
        time.sleep(random.Random(life).uniform(0, 0.02))
    finally:
        writer.kill()
        writer.join()
    with ours:
        try:
            while True:
                acknowledged.add(ours.recv())
        except EOFError:
            return acknowledged


async def test_a_killed_writer_loses_nothing_acknowledged_and_applies_nothing_by_half(path):
    async with open_table(path) as table:
        await set_up(table)
    acknowledged = set()
    for life in range(KILLS):
        acknowledged |= one_life(path, life)
        rows = query(path, "SELECT interaction FROM journal WHERE interaction LIKE 'shot-%'")
        assert acknowledged <= {interaction for (interaction,) in rows}
        assert shots(path) == len(rows)
    assert query(path, "PRAGMA integrity_check") == [("ok",)]
