"""A chase, in words."""

from bot.ui.cards import text
from bot.ui.cards.card import Card, Color
from bot.ui.cards.text import bold
from bot.views.chase import ChaseView, RunnerView


def _runner(number: int, runner: RunnerView) -> str:
    where = (
        "the quarry" if runner.quarry else f"{runner.gap} yd behind" if runner.gap else "at contact"
    )
    if runner.follows and not runner.quarry:
        where += f" {'with ' if not runner.gap else ''}{text.plain(runner.follows)}"
    notes = {
        runner.pace.title(): not runner.down,
        "down": runner.down,
        "Winded": runner.winded,
        "mounted": runner.mounted,
        f"{text.counted(runner.sprints, 'Sprint')} so far": runner.sprints,
    }
    return f"{number}\\. {bold(runner.name)}, {where} · " + ", ".join(
        n for n, on in notes.items() if on
    )


def lines_of(view: ChaseView) -> list[str]:
    sight = f"{view.visibility} yd" if view.visibility is not None else "none, on open ground"
    return [
        *(_runner(n, runner) for n, runner in enumerate(view.runners, 1)),
        f"Visibility Distance: {sight}",
    ]


def chase(view: ChaseView) -> Card:
    return Card("The chase", lines_of(view), color=Color.INFO)
