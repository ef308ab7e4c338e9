"""How deadly the starter cast is: seeded fights, played as a forecast plays them.

Run with `uv run python -m tests.tools.deadliness [fights]`. It prints the tables in docs/cast.md.
"""

import sys
from typing import NamedTuple

from bot.formats import statline
from tests.tools.fights import snapshot, tally_of

FIRST_FIGHT = (("Soldier", "Archer", "Pilgrim"), ("Goblin",) * 3)


class Record(NamedTuple):
    wins: float
    deaths: float
    """The share of fights in which at least one hero dies."""
    rounds: float


def measure(heroes, foes, fights):
    tally = tally_of(snapshot(heroes, foes), fights, seed=f"{heroes} {foes}")
    return Record(tally.won / fights, tally.deadly / fights, sum(tally.rounds.elements()) / fights)


def _cell(record):
    return f"{record.wins:.0%} / {record.deaths:.0%} / {record.rounds:.1f}"


def main(fights=500):
    heroes = list(statline.ready_made("heroes"))
    print(f"| Foe | {' | '.join(heroes)} |\n|{'---|' * (len(heroes) + 1)}")
    for foe in statline.ready_made("foes"):
        cells = [_cell(measure((hero,), (foe,), fights)) for hero in heroes]
        print(f"| {foe} | {' | '.join(cells)} |", flush=True)
    first = measure(*FIRST_FIGHT, fights)
    print("\n| Fight | Heroes win | A hero dies | Mean rounds |\n|---|---|---|---|")
    print(
        "| Soldier, Archer and Pilgrim against three Goblins "
        f"| {first.wins:.1%} | {first.deaths:.1%} | {first.rounds:.1f} |"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
