"""/rules."""

from bot.context.context import Context
from bot.context.request import Reading, Sender, Text
from bot.text.names import Index, quoted, series, singulars, words
from bot.text.refusal import Misnamed
from bot.views import reference
from bot.views.reference import Topics
from bot.views.reports import Page, Section

_STAND_IN = "† A stand-in, not the book's. A GM can replace it with /tables."
_WHERE_TO_START = ("How to roll", "Wound", "Actions", "Conditions")
_NEAREST = 5


class LookUp(Reading):
    sender = Sender.ANYONE

    topic: Text

    async def run(self, ctx: Context) -> Page:
        index = reference.index(ctx.tables, ctx.rulebook)
        first, *others = entries = [topic(ctx.tables) for topic in _find(index, self.topic)]
        footer = _STAND_IN if any(entry.stand_in for entry in entries) else ""
        sections = [Section(f"Also: {entry.title}", entry.lines) for entry in others]
        return Page(first.title, first.lines, sections, footer)


def _named(index: Index[Topics], text: str) -> list[Topics]:
    """By that very name, or by its singular."""
    return next(filter(None, map(index.exact, (text, *singulars(text)))), [])


def _find(index: Index[Topics], text: str) -> Topics:
    found = _named(index, text) or index.candidates(text)
    if len(found) == 1:
        return found[0]
    if found:
        return index.pick(text)
    # It may be a question, such as "what is a maneuver".
    longest_first = sorted(words(text)[:12], key=len, reverse=True)
    spoken_of = [topics for word in longest_first for topics in _named(index, word)]
    near = [*map(index.label, dict.fromkeys([*spoken_of, *index.search(text)]))][:_NEAREST]
    advice = f"Did you mean {series(near, 'or')}?" if near else "These are good places to start."
    raise Misnamed(f"No rule matches {quoted(text)}. {advice}", text, near or _WHERE_TO_START)
