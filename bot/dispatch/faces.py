"""Whose faces a card carries. A face goes only where its name may."""

from bot.context import portraits
from bot.context.context import Context
from bot.dispatch import hearing
from bot.dispatch.outcome import Telling
from bot.rules.model.events import Event, Said
from bot.views import secrecy
from bot.views.reports import Page, Report, Screen, SheetReport


def in_story(told: list[Event], veils: secrecy.Veils | None) -> list[int]:
    """Whom a story is about, if anyone. Its events must still have their mentions."""
    who = next((event.subject for event in told if isinstance(event, Said)), None)
    return [who] if who and who not in secrecy.hidden_in(veils or {}) else []


def _in_report(report: Report | None) -> list[int]:
    match report:
        case SheetReport():
            return [report.character_id]
        case Page() | Screen():
            return report.about
    return []


async def add(ctx: Context, tellings: list[Telling]) -> None:
    """Give each telling the faces of those whom it is about."""
    everyone = hearing.everyone(ctx)
    for telling in tellings:
        about = _in_report(telling.report) or telling.about
        found = await portraits.of(ctx, (everyone[who] for who in about if who in everyone))
        telling.faces = list(found.values())
