"""Memory: when idle, and after many commands."""

import gc
import subprocess
import sys
from pathlib import Path

from tests.tools.benchmark.bench import bench

_TEMPLATE = """
{}
print(open("/proc/self/statm").read().split()[1])
"""
_DEPENDENCIES = """
import aiosqlite, charset_normalizer, discord, discord.ext.commands, dotenv, rapidfuzz
import PIL.Image, scipy.sparse.csgraph, shapely
from pydantic import BaseModel, Field, TypeAdapter
"""
# Everything that happens before the first network call.
_START = """
import asyncio, pathlib, sys
from bot.cli.serve import create_bot
from bot.store.database import Database
async def start(path):
    tree = create_bot(path).tree
    [command.to_dict(tree) for command in tree.get_commands()]
    await (await Database.open(path)).close()
asyncio.run(start(pathlib.Path(sys.argv[1])))
"""
_PAGE_MIB = 4096 / 2**20


def idle(folder):
    """Resident MiB in a fresh process, for the bot and then for its dependencies alone."""
    commands = (
        [sys.executable, "-c", _TEMPLATE.format(code), folder / "start.db"]
        for code in (_START, _DEPENDENCIES)
    )
    return [int(subprocess.check_output(command)) * _PAGE_MIB for command in commands]


def resident_mib():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * _PAGE_MIB


async def growth(folder, commands=1000):
    """Resident MiB after some commands, and after ten times as many."""
    sizes, done = [], 0
    async with bench(folder / "long.db", 20) as fight:
        for goal in (commands, 10 * commands):
            while done < goal:
                for command in (fight.attack, fight.undo):
                    await fight.redraw_trackers((await command(done // 2 % 20 + 1))[1])
                done += 2
            sizes.append(resident_mib())
    return sizes
