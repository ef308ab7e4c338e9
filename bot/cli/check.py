"""`kingsmark check`: read a file as the bot would, and say what is in it."""

import re
from pathlib import Path

from bot.cli.failure import Failure
from bot.formats import server_json, sheet_json, tables_toml, uploads
from bot.formats.roster import read_roster
from bot.rules.core import belongings
from bot.rules.model import limits
from bot.rules.model.sheet import Sheet
from bot.rules.model.tables import Replacements, Tables, stock_tables
from bot.text.refusal import Refusal

_TOML_SECTION = re.compile(r"^ *\[[a-z_.]+\] *(#.*)?$", re.MULTILINE)


def check(path: Path) -> None:
    try:
        uploads.check_size(path.stat().st_size, limits.SERVER_FILE_BYTES)
        lines = _read(path.read_bytes(), path.suffix.lower())
    except OSError as error:
        raise Failure(f"Cannot read {path}: {error.strerror}.") from None
    except Refusal as refusal:
        raise Failure(f"{path} is refused. {refusal}") from None
    print(*lines, sep="\n")


def _read(content: bytes, suffix: str) -> list[str]:
    tables = stock_tables()
    if uploads.is_archive(content):
        return _roster(content, tables)
    text = uploads.decode(content, limits.SERVER_FILE_BYTES)
    if suffix == ".json" or uploads.is_json(content):
        if "characters" in uploads.read_json(text):
            return _server(text)
        sheet, remarks = sheet_json.read(content, tables)
        return ["A sheet.", *_sheet(sheet, tables), *(f"Note: {remark}" for remark in remarks)]
    if suffix == ".toml" or (suffix not in {".csv", ".md"} and _TOML_SECTION.search(text)):
        changes = tables_toml.amended({}, tables_toml.read(content), only_if_new=True)
        return ["A tables file.", *_tables(changes)]
    return _roster(content, tables)


def _roster(content: bytes, tables: Tables) -> list[str]:
    arrivals, remarks = read_roster(content, tables)
    return [
        f"A roster. Characters: {len(arrivals)}.",
        *(line for arrival in arrivals for line in _sheet(arrival.character, tables)),
        *(f"Note: {remark}" for remark in remarks),
    ]


def _server(text: str) -> list[str]:
    server, tables, characters = server_json.read_server(text)
    rules = ", ".join(rule for rule, chosen in server.house_rules if chosen)
    return [
        f"A server export. Characters: {len(characters)}. House rules: {rules or 'none'}.",
        *_tables(server.tables),
        *(line for one in characters for line in _sheet(one, tables)),
    ]


def _tables(replacements: Replacements) -> list[str]:
    changes = tables_toml.differences({}, replacements)
    return [f"Rows that replace stand-ins: {len(changes)}.", *(f"  {line}" for line in changes)]


def _sheet(sheet: Sheet, tables: Tables) -> list[str]:
    ratings = sheet.prisms | sheet.attributes | sheet.skills
    parts = {
        "Ratings": [f"{tables.stats.label(key)} {n:+}" for key, n in ratings.items() if n],
        "Weapons": [weapon.name for weapon in sheet.weapons],
        "Armor": [piece.name for piece in sheet.armor],
        "Items": [belongings.label(item) for item in sheet.items],
        "Spells": [spell.name for spell in sheet.spells],
        "Physical Trauma": [str(wound.level) for wound in sheet.physical_trauma],
        "Mental Trauma": [str(wound.level) for wound in sheet.mental_trauma],
        "Conditions": [condition.name for condition in sheet.conditions],
    }
    listed = (f"  {label}: {', '.join(items)}" for label, items in parts.items() if items)
    return [f"{sheet.name} ({sheet.status})", *listed]
