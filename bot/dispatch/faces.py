"""Whose faces a card carries. A face goes only where its name may."""

from bot.context import portraits
from bot.context.context import Context
from bot.dispatch import hearing
from bot.dispatch.outcome import Telling
from bot.rules.model.events import Began, Event, Said
from bot.views import moments, secrecy
from bot.views.moments import Kind
from bot.views.reports import Page, Report, Screen, SheetReport


def in_story(told: list[Event], veils: secrecy.Veils | None) -> list[int]:
    """Whom a story is about, if anyone. Its events must still have their mentions."""
    speakers = (event.subject for event in told if isinstance(event, Said))
    who = _star(told) or next(speakers, None)
    return [who] if who and who not in secrecy.hidden_in(veils or {}) else []


def _star(told: list[Event]) -> int | None:
    """Whose moment it is. A die makes one only for whoever has the card to themself."""
    moment = moments.of(told)
    if moment is None:
        return None
    mains = [event for event in told if isinstance(event, Began) and not event.aside]
    return moment.who if moment.kind <= Kind.FIGHT_OVER or mains == moment.beat[:1] else None


def _in_report(report: Report | None) -> list[int]:
    match report:
        case SheetReport():
            return [report.character_id]
        case Page() | Screen():
            return report.about
    return []


async def add(ctx: Context, tellings: list[Telling]) -> None:
    """Give each telling the faces of those whom it is about."""
    for telling in tellings:
        about = telling.about or _in_report(telling.report)
        await ctx.work.load(about)
        everyone = hearing.everyone(ctx)
        found = await portraits.of(ctx, (everyone[who] for who in about if who in everyone))
        telling.faces = list(found.values())
