"""What an edit changed on a character, as before → after."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum

from pydantic import BaseModel

from bot.formats.statline import COUNTERS
from bot.rules.harm import healing, horror
from bot.rules.model.character import Character
from bot.rules.model.events import Edited
from bot.rules.model.sheet import HorrorRecord
from bot.rules.model.stats import Group
from bot.rules.model.tables import Tables

_Edit = tuple[str, str, str]
_NAMED_LISTS = {
    "weapons": "Weapon",
    "armor": "Armor",
    "badass_armor": "Badass Armor",
    "spells": "Spell",
    "injuries": "Injury",
    "prosthetics": "Prosthetic",
    "conditions": "Condition",
    "items": "Item",
}
_TRACKS = {"physical_trauma": "Physical Trauma", "mental_trauma": "Mental Trauma"}
_LABELS = {key: counter.label for key, counter in COUNTERS.items()}
_LABELS |= {"gm_note": "GM's note", "extra": "Cleared away with its scene"}
# The bot's own bookkeeping, which nobody edits.
_UNSHOWN = {"format", "id", "player", "chosen", "fighter", "pending", "last_weapon", "last_action"}
_UNSHOWN |= {"stock", "hours", "other", "timer", "secret", "incident", "known", "reprieve_open"}
_UNSHOWN |= {"cause", "replaced", "history", "ledger", "made_from", "stem", "met", "unknown"}
_UNSHOWN |= {"gripping", "threatens_with", "in_tow", "dropped", "flame"}


def between(before: Character, after: Character, tables: Tables) -> list[Edited]:
    return [
        Edited(who=str(after), what=what, before=old, after=new)
        for key, value in before
        if key not in _UNSHOWN and value != getattr(after, key)
        for what, old, new in _of_field(key, before, after, tables)
        if old != new
    ]


def _of_field(key: str, before: Character, after: Character, tables: Tables) -> Iterator[_Edit]:
    old, new = getattr(before, key), getattr(after, key)
    if key in set(Group):
        for rating in old | new:
            yield tables.stats.label(rating), _text(old.get(rating, 0)), _text(new.get(rating, 0))
    elif key in _NAMED_LISTS:
        yield from _of_items(_NAMED_LISTS[key], _by_name(old), _by_name(new), tables)
    elif key in _TRACKS:
        were, are = (
            Counter(healing.wound_label(x, after) for x in wounds) for wounds in (old, new)
        )
        yield _TRACKS[key], "; ".join((were - are).elements()), "; ".join((are - were).elements())
    elif key == "held":
        was, now = (", ".join(sorted(set(held.values()))) for held in (old, new))
        yield "In hand", was, now
    elif key == "portrait":
        yield "Portrait", "the old one" if old else "", "a new one" if new else ""
    elif key == "horrors":
        yield from _of_items("Horror", _by_horror(old), _by_horror(new), tables)
    else:
        yield _LABELS.get(key, _words(key).capitalize()), _text(old), _text(new)


def _by_name(items: Sequence[BaseModel]) -> dict[str, BaseModel]:
    shown = (item for item in items if not getattr(item, "bookkeeping", False))
    return {getattr(item, "label", None) or dict(item)["name"]: item for item in shown}


def _by_horror(records: list[HorrorRecord]) -> dict[str, BaseModel]:
    return {horror.ALL[record.horror - 1].name: record for record in records}


def _of_items(
    kind: str, old: dict[str, BaseModel], new: dict[str, BaseModel], tables: Tables
) -> Iterator[_Edit]:
    gone = [name for name in old if name not in new]
    added = [name for name in new if name not in old]
    if len(gone) == len(added) == 1:
        yield kind, gone[0], added[0]
    else:
        yield from ((kind, name, "") for name in gone)
        yield from ((kind, "", name) for name in added)
    for name, item in old.items():
        if name in new:
            yield from _of_item(name, item, new[name], tables)


def _of_item(name: str, old: BaseModel, new: BaseModel, tables: Tables) -> Iterator[_Edit]:
    for key, was in old:
        now = getattr(new, key)
        if isinstance(was, dict):
            for part in was | now:
                yield f"{name}, {part}", _text(was.get(part, 0)), _text(now.get(part, 0))
        elif key == "skill":
            yield f"{name}, skill", tables.stats.label(was), tables.stats.label(now)
        elif key not in _UNSHOWN:
            yield f"{name}, {_words(key)}", _text(was), _text(now)


def _words(key: str) -> str:
    return key.replace("_", " ")


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case Enum():
            return getattr(value, "label", None) or _words(value.name).title()
        case int():
            return str(value).replace("-", "−")
        case list():
            return ", ".join(map(_text, value))
        case BaseModel():
            return " ".join(_text(part) for _, part in value if part)
    return str(value)
