"""Sorting a chase's runners into the few lanes that a phone has room for."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.views.chase import RunnerView

MOST_LANES = 7


@dataclass(frozen=True)
class Lane:
    runners: dict[int, RunnerView]
    """By their numbers, which count from 1 in the order of the view."""

    @property
    def first(self) -> RunnerView:
        return next(iter(self.runners.values()))

    @property
    def nearest(self) -> int:
        return min(runner.gap for runner in self.runners.values())

    @property
    def farthest(self) -> int:
        return max(runner.gap for runner in self.runners.values())

    @property
    def numbers(self) -> str:
        """Such as "2–5, 8"."""
        runs = groupby(enumerate(sorted(self.runners)), key=lambda pair: pair[1] - pair[0])
        spans = ([number for _, number in run] for _, run in runs)
        return ", ".join(f"{s[0]}–{s[-1]}" if len(s) > 1 else str(s[0]) for s in spans)

    @property
    def place(self) -> str:
        if self.first.quarry:
            return "Quarry"
        if self.nearest != self.farthest:
            return f"{self.nearest:,}–{self.farthest:,} yd"
        return f"{self.nearest:,} yd" if self.nearest else "Contact"

    @property
    def mixed(self) -> bool:
        return len({_gait(runner) for runner in self.runners.values()}) > 1

    @property
    def state(self) -> str:
        """The pace, then whatever else is true of some or all of the lane."""
        everyone = self.runners.values()
        words = ["mixed paces" if self.mixed else _gait(self.first)]
        for word, count in (
            ("Winded", sum(runner.winded for runner in everyone)),
            ("mounted", sum(runner.mounted for runner in everyone)),
        ):
            if count:
                words.append(word if count == len(everyone) else f"{count} {word}")
        return ", ".join(words)


def grouped(runners: Sequence[RunnerView]) -> list[Lane]:
    """The quarry, then a lane for each gap and pace from the nearest back."""
    groups: dict[tuple[bool, int, str], dict[int, RunnerView]] = {}
    for number, runner in enumerate(runners, 1):
        groups.setdefault((runner.quarry, runner.gap, _gait(runner)), {})[number] = runner
    lanes = map(Lane, groups.values())
    return sorted(lanes, key=lambda lane: (not lane.first.quarry, lane.nearest))


def condensed(lanes: list[Lane]) -> list[Lane]:
    """The nearest pursuers decide a chase, so it is the stragglers who share a lane."""
    if len(lanes) <= MOST_LANES:
        return lanes
    leaders, stragglers = lanes[: MOST_LANES - 1], lanes[MOST_LANES - 1 :]
    return [*leaders, Lane({n: r for lane in stragglers for n, r in lane.runners.items()})]


def _gait(runner: RunnerView) -> str:
    return "Down" if runner.down else runner.pace.title()
