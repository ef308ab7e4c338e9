"""Running forecasts, each in a worker process of its own, so that none holds up a table."""

import asyncio
import json
import logging
import os
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bot.rules.forecast.tally import Ending, Result, Tally
from bot.text.refusal import Refusal

log = logging.getLogger(__name__)

MOST_SECONDS = 25
WORKERS = 2
"""For the whole bot. Any other campaign's forecast waits its turn."""
_WORKER = (sys.executable, "-P", "-m", "bot.forecaster")
_OTHERWISE_WELL = "Nothing else is affected."


class Forecasts:
    def __init__(self) -> None:
        self.workers: set[Process] = set()
        self._campaigns: set[int] = set()
        self._slots = asyncio.Semaphore(WORKERS)
        self._closed = False

    @contextmanager
    def turn_of(self, campaign: int) -> Iterator[None]:
        """A campaign has one forecast at a time."""
        if campaign in self._campaigns:
            raise Refusal("A forecast is running for this campaign. Ask again when it is done.")
        self._campaigns.add(campaign)
        try:
            yield
        finally:
            self._campaigns.discard(campaign)

    async def run(self, snapshot: bytes, tally: Tally) -> None:
        """Add fights to the tally until it is precise, or the time is up.

        Raises:
            Refusal: If the worker fails, or finishes no fight in time.
        """
        async with self._slots:
            worker = await self._start()
            try:
                with suppress(TimeoutError):
                    async with asyncio.timeout(MOST_SECONDS):
                        await self._listen(worker, snapshot, tally)
            finally:
                _stop(worker)
                self.workers.discard(worker)
                await worker.communicate()
        if not tally.fights:
            raise Refusal(
                f"Not one such fight could be played in {MOST_SECONDS} seconds. Try fewer "
                "fighters, or a smaller map."
            )

    async def _start(self) -> Process:
        self._require_open()
        # It finds the very code that is running here, whether installed or not.
        paths = os.pathsep.join(path or os.curdir for path in sys.path)
        environment = os.environ | {"PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"}
        try:
            worker = await asyncio.create_subprocess_exec(
                *_WORKER, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment
            )
        except OSError as error:
            log.warning("Could not start a forecast's worker: %s", error)
            raise Refusal(f"The host could not start a forecast. {_OTHERWISE_WELL}") from None
        self.workers.add(worker)
        return worker

    async def _listen(self, worker: Process, snapshot: bytes, tally: Tally) -> None:
        assert worker.stdin
        assert worker.stdout
        assert worker.stderr
        self._require_open()
        worker.stdin.write(snapshot)
        worker.stdin.close()
        async for line in worker.stdout:
            if line.endswith(b"\n"):
                ending, *rest = json.loads(line)
                tally.add(Result(Ending(ending), *rest))
            if tally.is_precise:
                return
        self._require_open()
        trace = (await worker.stderr.read()).decode(errors="replace")
        log.warning("A forecast's worker ended with status %s. %s", await worker.wait(), trace)
        raise Refusal(f"The forecast stopped unexpectedly. {_OTHERWISE_WELL} Try it again.")

    def _require_open(self) -> None:
        if self._closed:
            raise Refusal("The bot is shutting down or restarting. Ask again in a minute.")

    def close(self) -> None:
        self._closed = True
        for worker in self.workers:
            _stop(worker)


def _stop(worker: Process) -> None:
    with suppress(ProcessLookupError):
        worker.kill()
