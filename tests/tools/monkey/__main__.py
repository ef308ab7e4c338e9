"""python -m tests.tools.monkey SEED STEPS [--keep-going] [--shrink]."""

import argparse
import asyncio
import json
import sys

from tests.tools.monkey.run import play, shrink


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("seed", type=int)
    parser.add_argument("steps", type=int)
    parser.add_argument("--keep-going", action="store_true", help="report each kind of failure")
    parser.add_argument("--shrink", action="store_true", help="print the first in fewer steps")
    given = parser.parse_args()
    failures = asyncio.run(play(given.seed, given.steps, keep_going=given.keep_going))
    if not failures:
        print(f"ok: seed {given.seed}, {given.steps} steps")
        return 0
    failure, steps = failures[0]
    if given.shrink:
        for number, step in asyncio.run(shrink(steps, failure.kind)):
            print(number, json.dumps(step, ensure_ascii=False)[:400])
    print(f"FAILED: seed {given.seed}, step {steps[-1][0]}: {failure}"[:600].replace("\n", " "))
    return 1


if __name__ == "__main__":
    sys.exit(main())
