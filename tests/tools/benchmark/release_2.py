"""The same attack on release 2 and on this tree, each in a process of its own."""

import subprocess
import sys
import zipfile
from contextlib import ExitStack
from pathlib import Path

from tests.tools.benchmark.bench import percentile

COMMIT = "d0c9571"
SAMPLES = 1000
_CHECKOUT = Path(__file__).parents[3]
# For each server named on its input, it attacks, undoes that, and prints the attack's time.
_WORKER = """
import asyncio, pathlib, sys
from tests.tools.benchmark.bench import bench
async def serve():
    async with bench(pathlib.Path(sys.argv[1]), 100) as fight:
        for server in map(int, sys.stdin):
            seconds, _ = await fight.attack(server)
            await fight.undo(server)
            print(seconds, flush=True)
asyncio.run(serve())
"""


def unpacked(folder):
    """The folder that holds release 2's tree."""
    archive, released = folder / "release-2.zip", folder / "release-2"
    subprocess.run(["git", "archive", "--output", archive, COMMIT], cwd=_CHECKOUT, check=True)
    with zipfile.ZipFile(archive) as files:
        files.extractall(released)
    return released


def attack_beside_ours(folder):
    """Our p50, then release 2's. They take turns, so that a slow spell falls on both."""
    released = unpacked(folder)
    with ExitStack() as running:
        workers = [
            running.enter_context(
                subprocess.Popen(
                    [sys.executable, "-c", _WORKER, folder / f"worker-{n}.db"],
                    cwd=tree,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for n, tree in enumerate([_CHECKOUT, released])
        ]
        times = [[_attack(worker, n % 100 + 1) for worker in workers] for n in range(SAMPLES)]
    return [percentile(side, 0.5) for side in zip(*times, strict=True)]


def _attack(worker, server):
    print(server, file=worker.stdin, flush=True)
    return float(worker.stdout.readline())
