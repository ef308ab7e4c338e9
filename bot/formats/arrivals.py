"""Characters as a roster or a stat block gives them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.formats import head_counts, sheet_json, statline, uploads
from bot.formats.stat_scanner import StatLine
from bot.rules.model import limits
from bot.rules.model.character import Character
from bot.rules.model.tables import Tables
from bot.text.names import fold, quoted
from bot.text.refusal import Refusal


@dataclass
class Draft:
    """What has been read about one row or block. Every draft is read before any is built."""

    where: str
    name: str
    line: StatLine
    holds: set[str] = field(default_factory=set)
    """What the file has a place for, even if it left that blank."""
    side: str | None = None
    group: str | None = None
    count: int = 1
    notes: list[str] = field(default_factory=list)
    """From whole columns, which need no remark for each row."""

    def count_heads(self, given: int | None = None) -> None:
        """Take a number of copies out of the name, unless it was `given` apart."""
        typed = self.name
        self.name, self.count = head_counts.settle(typed, given)
        if self.name != typed:
            self.line.remarks.append(f"{quoted(typed)} is read as {self.count} of them.")


class Arrival(NamedTuple):
    character: Character
    """An NPC without an id."""
    holds: frozenset[str]
    """The ratings and fields that the file speaks for, and "gear". An import keeps the rest."""


class Roster(NamedTuple):
    arrivals: list[Arrival]
    remarks: list[str]
    """Whatever was skipped or assumed."""


def build(drafts: list[Draft], remarks: list[str], tables: Tables) -> Roster:
    uploads.check_count(sum(draft.count for draft in drafts), limits.CHARACTERS, "characters")
    named = _named(drafts)
    arrivals = []
    for draft, names in named:
        statline.with_notes_remarked(draft.line).notes[:0] = dict.fromkeys(draft.notes)
        with uploads.located(draft.where):
            arrivals += [_arrival(draft, name, tables) for name in names]
        remarks += [f"{draft.name}: {remark}" for remark in dict.fromkeys(draft.line.remarks)]
    return Roster(arrivals, remarks)


def _named(drafts: list[Draft]) -> list[tuple[Draft, list[str]]]:
    found, taken = [], set()
    for draft in drafts:
        with uploads.located(draft.where):
            if len(draft.name) > limits.NAME:
                raise Refusal(f"a name holds {limits.NAME} characters. Shorten it.")
            copies = [f"{draft.name[: limits.NAME - 3]} {n + 1}" for n in range(draft.count)]
            names = copies if draft.count > 1 else [draft.name]
            for name in names:
                if fold(name) in taken:
                    raise Refusal(f"{quoted(name)} is on an earlier row too. Rename one.")
                taken.add(fold(name))
        found.append((draft, names))
    return found


def _arrival(draft: Draft, name: str, tables: Tables) -> Arrival:
    line = draft.line
    group = draft.group or (draft.name if draft.count > 1 else None)
    character = Character(id=0, name=name, side=sheet_json.side_named(draft.side), group=group)
    character.stem = draft.name if draft.count > 1 else None
    statline.fill_in(character, line, tables)
    given: dict[str, object] = {"gear": line.gear or line.counts or line.own_gear}
    described = ("notes", "incorporeal", "sees_in_dark", "size", "body")
    given |= {key: getattr(line, key) for key in described}
    holds = {*draft.holds, *line.ratings, *(key for key, value in given.items() if value)}
    return Arrival(character, frozenset(holds))
