"""The worker process that plays one forecast.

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

_NICENESS = 10


def main() -> None:
    given = sys.stdin.buffer.read()
    # The snapshot is the seed, so the same question gets the same answer.
    dice = random.Random(given)  # noqa: S311 - these dice decide nothing
    rehearsal = Rehearsal(Snapshot.model_validate_json(given), dice)
    gc.freeze()  # Or each collection would look through every module again.
    with suppress(BrokenPipeError):  # The bot has gone.
        while True:
            sys.stdout.write(f"{json.dumps(rehearsal.fight())}\n")
            sys.stdout.flush()


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    main()
