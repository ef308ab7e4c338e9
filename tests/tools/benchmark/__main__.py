import asyncio
import tempfile
from pathlib import Path

from bot.cli import loading


def row(measure, ours, baseline, unit, most=None):
    target = f"≤ {most}×, {'met' if ours <= most * baseline else '**missed**'}" if most else "none"
    print(
        f"| {measure} | {ours:.1f} {unit} | {baseline:.1f} {unit} | {ours / baseline:.2f}× "
        f"| {target} |",
        flush=True,
    )


def main(folder):
    with loading.for_good():
        from tests.tools.benchmark import (  # noqa: PLC0415
            footprint,
            latency,
            others,
        )

    print("| Measure | Bot | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    before, after = asyncio.run(footprint.growth(folder))
    p50 = asyncio.run(latency.alone(folder))
    row("Attack p50, against its bare statements", p50["small"], p50["bare"], "ms", 3)
    row("The same, against those statements batched", p50["small"], p50["batched"], "ms")
    row("Attack p50 with 100,000 characters, against 1,000", p50["large"], p50["small"], "ms", 1.25)
    p99, _ = asyncio.run(latency.under_load(folder, bursts=False))
    row("p99 at a steady 200 commands a second, against that p50", p99, p50["small"], "ms", 25)
    p99, lag = asyncio.run(latency.under_load(folder, bursts=True))
    row("p99 at that rate in bursts, against that p50", p99, p50["small"], "ms", 25)
    row("Trackers' p99 in those bursts, against the commands'", lag, p99, "ms")
    reads, writes = asyncio.run(latency.beside_writers(folder))
    row("Autocomplete p99, against 50 writers' p99", reads, writes, "ms", 0.25)
    (bot_ms, bot_mib), (bare_ms, bare_mib) = footprint.start_up(folder)
    row("Start-up, against importing the dependencies", bot_ms, bare_ms, "ms", 1.5)
    row("Idle memory, against the same", bot_mib, bare_mib, "MiB", 1.5)
    row("Memory after 10,000 commands, against 1,000", after, before, "MiB", 1.02)
    row("Odds of an attack, against icepool", *others.odds_beside_icepool(), "ms", 1)
    calls = asyncio.run(others.discord_calls(folder))
    print(f"| Discord calls until an attack's card shows | {calls} | | | 1 |")


if __name__ == "__main__":
    # Beside the project, since a temporary folder may be in memory, where a commit is free.
    with tempfile.TemporaryDirectory(dir=".", prefix=".benchmark-") as scratch:
        main(Path(scratch).resolve())
