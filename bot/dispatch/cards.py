"""Remembering which messages tell of an entry, and redrawing them when it is undone."""

from bot.context.context import Context
from bot.dispatch import faces
from bot.dispatch.outcome import Posted, Telling
from bot.store import journal
from bot.store.sql import Sql
from bot.views import secrecy
from bot.views.journal_entry import Entry, Heard

_MOST_REDRAWN = 40
"""Discord allows few edits a second. A long rewind strikes the newest cards."""


class Cards:
    """A message's id comes after the commit, so it is saved with the next one, at no extra cost."""

    def __init__(self) -> None:
        self._unsaved: list[journal.Card] = []

    def note(self, card: journal.Card) -> None:
        self._unsaved.append(card)

    async def save(self, sql: Sql) -> None:
        """Call it last in a transaction, where no refusal can roll it back."""
        cards, self._unsaved = self._unsaved, []
        await journal.save_cards(sql, cards)

    async def redrawn(self, ctx: Context) -> list[Telling]:
        struck = ctx.response.correction.struck
        cards = await journal.cards(ctx.work.store, list(struck)) if struck else []
        found = []
        for card in sorted(cards, reverse=True)[:_MOST_REDRAWN]:
            if row := await journal.entry(ctx.work.store, card.entry):
                entry = Entry.of(row)
                # Of what stayed in a private place, its scene had only the summons.
                elsewhere = entry.apart and row.scene and card.channel != row.channel
                heard = Heard.NOTHING if elsewhere else entry.heard
                told = secrecy.audible(entry.events, entry.veils, heard)
                events = secrecy.named(told, entry.veils)
                posted = Posted(card.channel, card.message)
                about = [] if struck[card.entry] else faces.in_story(told, entry.veils)
                found.append(Telling(posted, events, struck=struck[card.entry], about=about))
        await faces.add(ctx, found)
        return found
