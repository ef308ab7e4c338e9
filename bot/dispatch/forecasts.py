"""Running forecasts in worker processes, so that none holds up a table."""

import asyncio
import json
import logging
import os
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from time import perf_counter

from bot.rules.forecast.tally import Ending, Result, Tally
from bot.text.refusal import Refusal

log = logging.getLogger(__name__)

MOST_SECONDS = 25
SECONDS_BETWEEN_REPORTS = 2.0
MOST_WAITING = 20
"""Campaigns. They take turns, and Discord lets an answer be edited for only a quarter hour."""
_FIRST_ESTIMATE = 20
"""It is reported after this many fights, however quick they were."""
_MOST_WORKERS = 3
_WORKER = (sys.executable, "-P", "-m", "bot.forecaster")
_OTHERWISE_WELL = "Nothing else is affected."


Progress = Callable[[Tally], Awaitable[None]]


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Forecasts:
    """Each forecast has workers of its own, which end with it. So a crash costs only that one."""

    def __init__(self) -> None:
        self.workers: list[Process] = []
        self._campaigns: set[int] = set()
        self._running = asyncio.Lock()
        self._closed = False

    @contextmanager
    def turn_of(self, campaign: int) -> Iterator[None]:
        """A campaign has one forecast at a time."""
        if campaign in self._campaigns:
            raise Refusal("A forecast is running for this campaign. Ask again when it is done.")
        if len(self._campaigns) >= MOST_WAITING:
            raise Refusal(f"{MOST_WAITING} forecasts are waiting. Ask again in a few minutes.")
        self._campaigns.add(campaign)
        try:
            yield
        finally:
            self._campaigns.discard(campaign)

    async def run(self, snapshot: bytes, report: Progress) -> Tally:
        """Play fights until their tally is precise or the time is up, and `report` on the way.

        Raises:
            Refusal: If a worker fails, or no fight is finished in time.
        """
        tally = Tally()
        async with self._running:
            try:
                # For a fight that never comes back. Otherwise the time is checked between fights.
                with suppress(TimeoutError):
                    async with asyncio.timeout(MOST_SECONDS):
                        await self._play(snapshot, tally, report)
            finally:
                await self._dismiss()
        if not tally.fights:
            raise Refusal(
                f"Not one such fight could be played in {MOST_SECONDS} seconds. Try fewer "
                "fighters, or a smaller map."
            )
        return tally

    async def _play(self, snapshot: bytes, tally: Tally, report: Progress) -> None:
        started = perf_counter()
        reported = started
        for number in range(min(_MOST_WORKERS, _cores())):
            await self._start(number, snapshot)
        # They are read in turn, since to take whichever came first would favor short fights.
        for worker in cycle(self.workers):
            tally.add(await self._next_result(worker))
            now = perf_counter()
            if tally.is_precise or now - started >= MOST_SECONDS:
                return
            if tally.fights == _FIRST_ESTIMATE or now - reported >= SECONDS_BETWEEN_REPORTS:
                reported = now
                await report(tally)

    async def _start(self, number: int, snapshot: bytes) -> None:
        self._require_open()
        # It finds the very code that is running here, whether that is installed or not.
        paths = os.pathsep.join(path or os.curdir for path in sys.path)
        environment = os.environ | {"PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"}
        try:
            worker = await asyncio.create_subprocess_exec(
                *_WORKER, str(number), stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment
            )
        except OSError as error:
            log.warning("Could not start a forecast's worker: %s", error)
            raise Refusal(f"The host could not start a forecast. {_OTHERWISE_WELL}") from None
        self.workers.append(worker)
        self._require_open()
        assert worker.stdin
        worker.stdin.write(snapshot)
        worker.stdin.close()

    async def _next_result(self, worker: Process) -> Result:
        assert worker.stdout
        assert worker.stderr
        line = await worker.stdout.readline()
        self._require_open()
        if line.endswith(b"\n"):
            ending, *rest = json.loads(line)
            return Result(Ending(ending), *rest)
        trace = (await worker.stderr.read()).decode(errors="replace")
        log.warning("A forecast's worker ended with status %s. %s", await worker.wait(), trace)
        raise Refusal(f"The forecast stopped unexpectedly. {_OTHERWISE_WELL} Try it again.")

    async def _dismiss(self) -> None:
        self._stop_workers()
        while self.workers:
            await self.workers.pop().communicate()

    def _stop_workers(self) -> None:
        for worker in self.workers:
            with suppress(ProcessLookupError):
                worker.kill()

    def _require_open(self) -> None:
        if self._closed:
            raise Refusal("The bot is shutting down or restarting. Ask again in a minute.")

    def close(self) -> None:
        """Whoever is waiting for a forecast is told that there will be none."""
        self._closed = True
        self._stop_workers()
