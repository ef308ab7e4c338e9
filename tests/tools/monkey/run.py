"""A whole run, and shrinking one that failed."""

import logging
import random
import tempfile
from contextlib import asynccontextmanager, closing
from pathlib import Path

import simcord

from bot.app import create_bot
from tests.strict_discord import StrictDiscord
from tests.tools.monkey.checks import Checks
from tests.tools.monkey.chooser import Monkey
from tests.tools.monkey.failures import Complaints, Failure
from tests.tools.monkey.steps import Runner
from tests.tools.monkey.world import World


@asynccontextmanager
async def open_world():
    complaints, dice = Complaints(), random.Random()
    logging.getLogger().addHandler(complaints)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "monkey.db")
        bot, env = create_bot(path, dice=dice), None
        try:
            async with simcord.run(bot, settle_timeout=60) as env:
                await env.settle()
                StrictDiscord(env)
                world = World(env, path)
                with closing(world.db):
                    await env.settle()
                    yield Runner(world, Checks(world, complaints), dice)
        finally:
            await (env.bot if env else bot).close()
            logging.getLogger().removeHandler(complaints)


async def fails_alike(steps, kind):
    async with open_world() as runner:
        for number, step in steps:
            try:
                await runner.run(number, step)
            except Failure as failure:
                if failure.kind == kind:
                    return True
    return False


async def shrink(steps, kind, tries=80):
    """Drop ever smaller runs of steps, for as long as the last one still fails the same way."""
    size = max(1, len(steps) // 2)
    while size and tries:
        at = len(steps) - 1
        while at > 0 and tries:
            start, tries = max(0, at - size), tries - 1
            if await fails_alike(shorter := steps[:start] + steps[at:], kind):
                steps = shorter
            at = start
        size = min(size, len(steps)) // 2
    return steps


async def play(seed, count, *, keep_going=False):
    steps, failures = [], {}
    async with open_world() as runner:
        monkey = Monkey(runner, seed)
        for number in range(count + 1):
            step = None
            try:
                step = await monkey.step(number) if number < count else ["audit"]
                await runner.run(number, step)
            except Failure as failure:
                if failure.kind not in failures:
                    failures[failure.kind] = failure, [*steps, (number, step or monkey.typing)]
                    print(
                        f"step {number}: {step or monkey.typing!s:.300}"[:400], failure, sep="\n  "
                    )
            steps += [(number, step)] if step else []
            if failures and not keep_going:
                break
        print(dict(runner.checks.counts))
    return list(failures.values())
