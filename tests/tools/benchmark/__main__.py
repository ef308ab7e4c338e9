import asyncio
import sys
import tempfile
from pathlib import Path

from bot.cli.serve import SECONDS_A_THREAD_RUNS
from tests.tools.benchmark import (
    footprint,
    forecasts,
    ground,
    latency,
    neighbors,
    others,
    release_2,
    sites,
    stalls,
    story,
    taps,
)

RATIOS = "| Measure | Bot | Baseline | Ratio | Target |\n|---|---|---|---|---|"


def row(measure, ours, baseline, unit, most=None):
    target = f"≤ {most}×, {'met' if ours <= most * baseline else '**missed**'}" if most else "none"
    print(
        f"| {measure} | {ours:.1f} {unit} | {baseline:.1f} {unit} | {ours / baseline:.2f}× "
        f"| {target} |",
        flush=True,
    )


def speed(folder):
    print(RATIOS)
    before, after = asyncio.run(footprint.growth(folder))
    row("Attack p50, against release 2's", *release_2.attack_beside_ours(folder), "ms", 1.2)
    p50 = asyncio.run(latency.alone(folder))
    row("Attack p50 with 100,000 characters, against 1,000", p50["large"], p50["small"], "ms", 1.25)
    slow, usual = asyncio.run(latency.under_load(folder))
    row("p50 at 50 commands a second, against an attack alone", usual, p50["small"], "ms", 10)
    row("p99 at 50 commands a second, against its p50", slow, usual, "ms", 10)
    reads, writes = asyncio.run(latency.beside_writers(folder))
    row("Autocomplete p99, against 50 writers' p99", reads, writes, "ms", 0.25)
    row("Idle memory, against importing the dependencies", *footprint.idle(folder), "MiB", 1.5)
    row("Memory after 10,000 commands, against 1,000", after, before, "MiB", 1.02)
    row("Odds of an attack, against icepool", *others.odds_beside_icepool(), "ms", 1)
    calls = asyncio.run(others.discord_calls(folder))
    print(f"| Discord calls until an attack's card shows | {calls} | | | 1 |")


def positions(folder):
    print(RATIOS)
    placed = asyncio.run(ground.placed_beside_unplaced(folder))
    row("Attack p50 among 60 placed fighters, against unplaced", *placed, "ms", 1.25)
    move = asyncio.run(ground.move_beside_an_attack(folder))
    row("Move p50 with its route and fog, against an unplaced attack", *move, "ms", 5)
    move = asyncio.run(ground.move_beside_an_attack(folder, by_night=True))
    row("That move in the dark among 8 lights, against an unplaced attack", *move, "ms", 5)
    *times, size = asyncio.run(ground.picture_beside_its_background(folder))
    row("A map's picture, against decoding and encoding its background", *times, "ms", 3)
    row("That picture's size, against its limit", size, 500, "KB", 1)


def waits(folder):
    async def measure():
        async for name, slowest, usual in neighbors.slowest_attacks(folder):
            row(f"The slowest command beside {name}", slowest, usual, "ms", 50)

    print(RATIOS)
    asyncio.run(measure())


def routes(folder):
    async def measure():
        async for name, held, usual in stalls.longest_holds(folder):
            row(name, held, usual, "ms", 50)

    print(RATIOS)
    asyncio.run(measure())
    row("The turn card at ten times the area", *asyncio.run(stalls.by_area(folder)), "ms", 12)
    row("Memory after 50 repaints, against 5", *asyncio.run(stalls.repaints(folder)), "MiB", 1.05)


def dungeons(folder):
    async def measure():
        async for name, held, usual in sites.longest_holds(folder):
            row(name, held, usual, "ms", 50)

    print(RATIOS)
    usual = asyncio.run(sites.attack_among_sleepers(folder, sites.USUAL_SIZE))
    row("Attack p50 in a site of 100 rooms and 200 foes, against a scene of six", *usual, "ms", 1.5)
    largest = asyncio.run(sites.attack_among_sleepers(folder, sites.LARGEST))
    row("The same in the largest site", *largest, "ms")
    asyncio.run(measure())


def tactics(folder):
    print(RATIOS)
    ours, released = forecasts.fight_beside_release_2(folder)
    row(
        "A fight of three against three with no map, against release 2's", ours, released, "ms", 0.5
    )
    taken, beside, usual = asyncio.run(forecasts.four_against_eight(folder))
    row(
        "A forecast of four against eight to ±5 points, against an attack", taken, usual, "ms", 2000
    )
    row("Another campaign's attack p50 meanwhile, against its usual", beside, usual, "ms", 5)
    held, usual = asyncio.run(forecasts.play_it(folder))
    row("The lock during Play it for 12 foes, against an attack", held, usual, "ms", 50)


def recaps(folder):
    async def measure():
        async for name, ours, baseline, most in story.measures(folder):
            row(name, ours, baseline, "ms", most)

    print(RATIOS)
    asyncio.run(measure())


def count(measure, found, most):
    print(
        f"| {measure} | {found:g} | ≤ {most}, {'met' if found <= most else '**missed**'} |",
        flush=True,
    )


def effort(folder):
    print("| Measure | Bot | Target |\n|---|---|---|")
    attack, group, singly, posted = asyncio.run(taps.round_of_four_against_eight(folder))
    count("Taps to attack", attack, 1)
    three = asyncio.run(taps.three_attacks_on_one_foe(folder))
    count("Taps for a turn of three attacks on one foe", three, 5)
    count("Taps to run three foes as a group", group, 4)
    count("Taps to run three foes one by one", singly, 8)
    count("Public messages in a round of 4 against 8", posted, 12)
    count("Lines on an attack's card", asyncio.run(taps.lines_on_an_attack(folder)), 4)
    count("Taps from the greeting to a first roll", asyncio.run(taps.to_a_first_roll(folder)), 6)


PARTS = {
    "speed": speed,
    "positions": positions,
    "routes": routes,
    "dungeons": dungeons,
    "tactics": tactics,
    "waits": waits,
    "recaps": recaps,
    "effort": effort,
}


if __name__ == "__main__":
    sys.setswitchinterval(SECONDS_A_THREAD_RUNS)
    # Beside the project, since a temporary folder may be in memory, where a commit is free.
    with tempfile.TemporaryDirectory(dir=".", prefix=".benchmark-") as scratch:
        for part in sys.argv[1:] or PARTS:
            PARTS[part](Path(scratch).resolve())
            print()
