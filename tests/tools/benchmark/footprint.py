"""Start-up time and memory, each in a process of its own."""

import gc
import os
import statistics
import subprocess
import sys
from pathlib import Path

from tests.tools.benchmark.bench import bench

_TEMPLATE = """
import time; started = time.perf_counter()
{}
print(time.perf_counter() - started, open("/proc/self/statm").read().split()[1])
"""
_DEPENDENCIES = """
import aiosqlite, discord, discord.ext.commands, dotenv, rapidfuzz
from pydantic import BaseModel, Field, TypeAdapter
"""
# Everything that happens before the first network call.
_START = """
import asyncio, pathlib, sys
from bot.cli import loading
with loading.for_good():
    from bot.cli.serve import create_bot
from bot.store.database import Database
async def start(path):
    tree = create_bot(path).tree
    [command.to_dict(tree) for command in tree.get_commands()]
    await (await Database.open(path)).close()
asyncio.run(start(pathlib.Path(sys.argv[1])))
"""
_PAGE_MIB = 4096 / 2**20


def _measure(code, path):
    command = [sys.executable, "-c", _TEMPLATE.format(code), str(path)]
    # With bytecode cached, as it is after an install.
    cached = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(path.parent)}
    done = subprocess.run(command, capture_output=True, check=True, env=cached)
    seconds, pages = done.stdout.split()
    return float(seconds) * 1000, int(pages) * _PAGE_MIB


def start_up(folder, runs=9):
    """Milliseconds and MiB, for the bot and then for its dependencies alone."""
    pairs = [
        [_measure(code, folder / "start.db") for code in (_START, _DEPENDENCIES)]
        for _ in range(runs)
    ]
    return [[statistics.median(run[side][n] for run in pairs) for n in (0, 1)] for side in (0, 1)]


async def growth(folder, commands=1000):
    """Resident MiB after some commands, and after ten times as many."""
    sizes, done = [], 0
    async with bench(folder / "long.db", 20) as fight:
        for goal in (commands, 10 * commands):
            while done < goal:
                for command in (fight.attack, fight.undo):
                    await fight.redraw_trackers((await command(done // 2 % 20 + 1))[1])
                done += 2
            gc.collect()
            sizes.append(int(Path("/proc/self/statm").read_text().split()[1]) * _PAGE_MIB)  # noqa: ASYNC240
    return sizes
