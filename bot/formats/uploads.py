"""Reading uploads as people really save them, and saying where one went wrong."""

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from bot.rules.model import limits
from bot.rules.model.sheet import FORMAT
from bot.text.names import quoted, tidy
from bot.text.refusal import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_STRINGS = re.compile(r'"(?:[^"\\\n]|\\.)*+"')
_FENCED = re.compile(r"(\s*)```\w*(\n.*\n)```\s*", re.DOTALL)
_FAULTS_SHOWN = 5


def check_size(size: int, most: int = limits.FILE_BYTES) -> None:
    if size > most:
        raise Refusal(f"That file is {size:,} bytes, and the limit is {most:,}. Send it in parts.")


def decode(content: bytes, most: int = limits.FILE_BYTES) -> str:
    check_size(len(content), most)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refusal("That is a workbook or an archive. Save it as CSV, JSON or TOML first.")
    encodings = [name for mark, name in _MARKS if content.startswith(mark)][:1]
    head = content[:200]
    if not encodings and head.count(0) > len(head) // 8:  # UTF-16 without its mark.
        encodings = ["utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ("utf-8", "cp1252"):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        text = re.sub(r"\r+\n?", "\n", text).lstrip("\ufeff").rstrip("\x1a\0")
        text = text.replace("\N{NO-BREAK SPACE}", " ")
        if fenced := _FENCED.fullmatch(text):  # Copied from a chat. Line numbers are kept.
            text = fenced[1] + fenced[2]
        if not text.strip():
            raise Refusal("That file is empty. Check that it was saved, and send it again.")
        return text
    raise Refusal("That file is not text that I can read. Save it as UTF-8.")


def check_nesting(text: str) -> None:
    """Refuse depth before a parser recurses into it."""
    depth = 0
    for bracket in re.findall(r"[\[\]{}]", _STRINGS.sub("", text)):
        depth = depth + 1 if bracket in "[{" else max(0, depth - 1)
        if depth > limits.NESTING:
            raise Refusal(
                f"That file is nested more than {limits.NESTING} deep. Start from an export."
            )


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Refusal(f"The key {quoted(key)} appears twice in one object. Keep one.")
        found[key] = value
    return found


def read_json(text: str) -> dict[str, Any]:
    check_nesting(text)
    try:
        found = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That is not valid JSON: line {error.lineno}, column {error.colno}: {error.msg}. "
            "Look there for a stray comma, a curly quote or a + sign."
        ) from None
    except ValueError:
        raise Refusal("That file holds a number that is far too long. Correct it.") from None
    if not isinstance(found, dict):
        raise Refusal('That file must hold one JSON object, such as {"name": "Kael"}.')
    return tidied_object(found)


def tidied_object(data: dict[str, Any]) -> dict[str, Any]:
    """Parsed data with every text made one clean line. A null is as good as leaving a key out."""
    given = [(tidy(key), _tidied(value)) for key, value in data.items() if value is not None]
    return _without_repeats(given)


def _tidied(value: object) -> object:
    if isinstance(value, str):
        return tidy(value)
    if isinstance(value, list):
        return [_tidied(item) for item in value]
    return tidied_object(value) if isinstance(value, dict) else value


def check_format(data: dict[str, Any]) -> dict[str, Any]:
    """The data, if this version can read its format. A file that names none is in the first."""
    given = str(data.get("format", 1))
    if given not in map(str, range(1, FORMAT + 1)):
        raise Refusal(
            f"its format is {quoted(given)}, and this bot reads formats up to {FORMAT}. If a "
            "newer bot wrote it, ask this one's host to upgrade."
        )
    return data | {"format": int(given)}


def faults(error: ValidationError) -> str:
    lines = []
    for fault in error.errors(include_url=False)[:_FAULTS_SHOWN]:
        parts = [f"#{part + 1}" if isinstance(part, int) else part[:40] for part in fault["loc"]]
        where = ".".join(part for part in parts if part != "[key]").replace(".#", " #")
        what = {"extra_forbidden": "is an unknown key", "missing": "is missing"}.get(fault["type"])
        if what is None:
            what = re.sub(r"^(Value error, |Input |String |List |Dictionary )", "", fault["msg"])
            if isinstance(fault["input"], str | int | float):
                what += f", not {quoted(str(fault['input']))}"
        lines.append(f"{where} {what}".strip())
    more = error.error_count() - len(lines)
    return "; ".join(lines) + (f"; and {more} more" if more else "") + "."


@contextmanager
def located(where: str) -> Iterator[None]:
    """Prefix any complaint with the place in the file that it concerns."""
    try:
        yield
    except ValidationError as error:
        raise Refusal(f"{where}: {faults(error)} Correct that, and try again.") from None
    except Refusal as refusal:
        raise Refusal(f"{where}: {refusal.text}") from None
