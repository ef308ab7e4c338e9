"""A sheet as a JSON file: written whole, and read forgivingly without dropping anything."""

import json
import re
from base64 import b64encode
from collections.abc import Callable, Container, Hashable
from typing import Any, NamedTuple, TypeVar

from bot.formats import format_1, map_files, pictures, uploads
from bot.rules.actions.book import catalog
from bot.rules.core import equipment, hands
from bot.rules.model import limits
from bot.rules.model.character import BYSTANDERS, ENEMIES, PARTY
from bot.rules.model.handouts import key_of
from bot.rules.model.ledger import forget_causes
from bot.rules.model.sheet import Sheet
from bot.rules.model.stats import Group, key_for
from bot.rules.model.tables import Tables
from bot.rules.model.vocabulary import DAMAGE_TYPES, LOCATIONS
from bot.text.names import Index, fold, plain_signs, quoted
from bot.text.refusal import Refusal

T = TypeVar("T", bound=Hashable)
_ENUM_KEYS = {"level", "damage", "drain", "heals", "layer", "side", "status", "interception"}
_FREE_KEYS = {*Group, "ratings"}


def side_named(text: str | None) -> str | None:
    """A side as typed. "Party" must be the party, or its members would count as enemies."""
    usual = {PARTY: PARTY, ENEMIES: ENEMIES, "enemy": ENEMIES, "none": None}
    usual |= {BYSTANDERS: BYSTANDERS, "bystander": BYSTANDERS}
    return usual.get(fold(text), text) if text else None


def portable(sheet: Sheet) -> Sheet:
    """A copy of the sheet alone, with nothing that refers to one server's characters or scenes."""
    copy = Sheet.model_validate(sheet.model_dump(include=Sheet.model_fields.keys() - {"format"}))
    forget_causes(copy)
    copy.conditions = [x for x in copy.conditions if not x.bookkeeping]
    for condition in copy.conditions:
        condition.other = None
        if condition.timer:
            condition.timer.whose = None
    for record in copy.horrors:
        record.incident = None
    for wound in (*copy.physical_trauma, *copy.mental_trauma):
        wound.taunt_in = wound.scene = None
    return copy


def with_marks(data: dict[str, Any], sheet: Sheet, dropped: Container[str] = ()) -> dict[str, Any]:
    """Say of written gear whether it is `ready` or `dropped`, for whoever reads the file."""
    for weapon, written in zip(sheet.weapons, data["weapons"], strict=True):
        written["ready"] = sheet.is_ready(weapon)
        written["dropped"] = weapon.name in dropped
    for piece, written in zip(sheet.armor, data["armor"], strict=True):
        written["ready"] = not piece.is_shield or sheet.is_ready(piece)
    return data


def to_data(sheet: Sheet, portrait: bytes = b"") -> dict[str, Any]:
    """A sheet that travels alone carries its portrait, in base64, in place of the key."""
    written = b64encode(portrait).decode() or None
    return portable(sheet).model_dump(mode="json") | {"portrait": written}


def write(sheet: Sheet, dropped: Container[str] = (), portrait: bytes = b"") -> bytes:
    data = with_marks(to_data(sheet, portrait), sheet, dropped)
    return (json.dumps(data, indent=2, ensure_ascii=False) + "\n").encode()


class SheetFile(NamedTuple):
    sheet: Sheet
    remarks: list[str]
    portrait: bytes
    """Empty if it has none."""


def read(content: bytes, tables: Tables) -> tuple[Sheet, list[str]]:
    """The sheet, and remarks on anything that was kept but is unknown here."""
    return read_whole(content, tables)[:2]


def read_whole(content: bytes, tables: Tables) -> SheetFile:
    text = uploads.decode(content)
    uploads.check_values(text)
    data = uploads.read_json(text)
    if "characters" in data:
        raise Refusal("That is a whole server, not one sheet. A GM reads it with /gm import.")
    key = next((key for key in data if key_for(key) == "portrait"), "portrait")
    written = str(data.pop(key, ""))
    sheet, remarks = from_data(data, tables, "That sheet")
    portrait = b""
    if re.fullmatch("[0-9a-f]{32}", written):
        remarks.append("Its portrait stayed in the server export. /sheet portrait sets one.")
    elif written:
        with uploads.located("That sheet's portrait"):
            portrait = pictures.portrait(map_files.decoded(written))
    sheet.portrait = key_of(portrait) if portrait else None
    return SheetFile(sheet, remarks, portrait)


def from_data(data: dict[str, Any], tables: Tables, where: str) -> tuple[Sheet, list[str]]:
    sheet, remarks = checked(data, tables, where)
    return portable(sheet), remarks


def checked(data: dict[str, Any], tables: Tables, where: str) -> tuple[Sheet, list[str]]:
    """The sheet, still with its references to the other characters of its file."""
    with uploads.located(where):
        sheet = Sheet.model_validate(normal := _normal("", uploads.check_format(data)))
        remarks = _match_ratings(sheet, tables) + _match_names(sheet, tables)
        remarks += _skills_assumed(sheet, normal.get("weapons", []), tables)
        _check_lists(sheet)
    forget_causes(sheet)
    if sheet.format == 1:
        format_1.upgrade(sheet)
    equipment.detach_altered(sheet, tables)
    equipment.follow_catalog(sheet, tables)
    hands.mend(sheet)
    return sheet, remarks


def _skills_assumed(sheet: Sheet, written: list[dict[str, Any]], tables: Tables) -> list[str]:
    return [
        f"The {weapon.name} names no skill, so it uses {tables.stats.label(weapon.skill)}."
        for weapon, given in zip(sheet.weapons, written, strict=True)
        if "skill" not in given
    ]


def _exactly(index: Index[T], value: object) -> object:
    found = index.exact(value) if isinstance(value, str) else []
    return found[0] if len(found) == 1 else value


def _rekeyed(data: dict[str, Any], rekey: Callable[[str], Any]) -> dict[Any, Any]:
    found = {rekey(key): value for key, value in data.items()}
    if len(found) < len(data):
        raise Refusal(f"two of these keys mean the same: {quoted(', '.join(data))}. Keep one.")
    return found


def _normal(key: str, value: Any) -> Any:  # noqa: ANN401
    """Respell what a person might type as the format has it. The model reports the rest."""
    if isinstance(value, list | dict) and len(value) > limits.NUMBER:
        raise Refusal(f"{quoted(key or 'it')} has more than {limits.NUMBER:,} entries. Trim it.")
    if isinstance(value, list):
        items = [{"name": x} if key == "conditions" and isinstance(x, str) else x for x in value]
        return [_normal(key, item) for item in items]
    if isinstance(value, dict):
        if key == "ratings":
            value = _rekeyed(value, lambda name: _exactly(DAMAGE_TYPES, name))
        elif key not in _FREE_KEYS:
            value = _rekeyed(value, key_for)
        inner = {"ratings": "armor rating"}.get(key, "rating" if key in _FREE_KEYS else None)
        return {k: _normal(inner or k, item) for k, item in value.items() if item is not None}
    return _normal_scalar(key, value)


def _normal_scalar(key: str, value: object) -> object:
    if key in {"rating", "armor rating"}:
        if isinstance(value, bool):
            return str(value)
        if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,9}", plain_signs(value)):
            value = int(plain_signs(value))
        return abs(value) if key == "armor rating" and isinstance(value, int) else value
    if key == "type":
        return _exactly(DAMAGE_TYPES, value)
    if key in {"location", "covers"}:
        return _exactly(LOCATIONS, value)
    return fold(value) if key in _ENUM_KEYS and isinstance(value, str) else value


def _match_ratings(sheet: Sheet, tables: Tables) -> list[str]:
    stats, remarks = tables.stats, []
    given = [(group, *pair) for group in Group for pair in getattr(sheet, group).items()]
    sheet.prisms, sheet.attributes, sheet.skills = {}, {}, {}
    for group, name, rating in given:
        if found := stats.index.exact(name):
            key, home = found[0], stats.groups[found[0]]
        elif group is Group.PRISMS:
            raise Refusal(f"{quoted(name)} is no PRISM. {_did_you_mean(name, tables)}")
        else:
            key, home = key_for(name)[: limits.NAME], group
            remarks.append(
                f"{quoted(name)} is kept, but cannot be rolled until a GM adds it to the tables. "
                + _did_you_mean(name, tables)
            )
        if key in getattr(sheet, home):
            raise Refusal(f"{stats.label(key)} is given twice. Keep one.")
        getattr(sheet, home)[key] = rating
    return remarks


def _did_you_mean(name: str, tables: Tables) -> str:
    index = tables.stats.index
    near = index.candidates(name) or index.suggestions(name)
    return f"Did you mean {index.label(near[0])}?" if near else ""


def _match_names(sheet: Sheet, tables: Tables) -> list[str]:
    remarks = []
    for weapon in sheet.weapons:
        if found := tables.stats.skills.exact(weapon.skill):
            weapon.skill = found[0]
        else:
            hint = _did_you_mean(weapon.skill, tables)
            remarks.append(
                f"The {weapon.name} uses the unknown skill {quoted(weapon.skill)}. {hint}"
            )
    conditions = catalog.rulebook_for(tables).condition_index
    for condition in sheet.conditions:
        known = conditions.exact(condition.name)
        condition.name = known[0].id if known else condition.name.lower()
        if not (known or condition.applies_to):
            remarks.append(f"{quoted(condition.name)} is kept as a label, with no effect on rolls.")
    return remarks


def _check_lists(sheet: Sheet) -> None:
    # Play adds the book's conditions past the limit, and every export must import.
    if sum(not condition.kind for condition in sheet.conditions) > limits.CONDITIONS:
        raise Refusal(f"a sheet holds at most {limits.CONDITIONS} conditions of your own.")
    if len({record.horror for record in sheet.horrors}) < len(sheet.horrors):
        raise Refusal("a horror is listed twice. Keep one record for each.")
    for items in (sheet.weapons, sheet.armor, sheet.spells, sheet.items):
        seen: dict[str, int] = {}
        for item in items:
            count = seen[fold(item.name)] = seen.get(fold(item.name), 0) + 1
            if count > 1:  # Two daggers must be told apart to be named in a command.
                item.name = f"{item.name[: limits.NAME - 3]} {count}"
