"""A worker process that plays one forecast: `python -m bot.forecaster SEED`.

It reads a snapshot from its input, and writes a line for each fight. Whoever started it stops it.
"""

import gc
import json
import os
import random
import sys
from contextlib import suppress

from bot.rules.forecast.rehearsal import Rehearsal
from bot.rules.forecast.snapshot import Snapshot

_NICENESS = 5
"""So that the bot gets the processor first."""


def main(seed: str) -> None:
    snapshot = Snapshot.model_validate_json(sys.stdin.buffer.read())
    rehearsal = Rehearsal(snapshot, random.Random(seed))  # noqa: S311 - these dice decide nothing
    gc.freeze()  # Or each collection would look through every module again.
    with suppress(BrokenPipeError):  # The bot has gone.
        while True:
            sys.stdout.write(f"{json.dumps(rehearsal.fight())}\n")
            sys.stdout.flush()


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    main(sys.argv[1])
