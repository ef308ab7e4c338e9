"""Reading uploads as people really save them, and saying where one went wrong."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import charset_normalizer
from pydantic import ValidationError

from bot.rules.model import limits
from bot.rules.model.sheet import FORMAT
from bot.text import mentions
from bot.text.names import quoted, tidy, tidy_lines
from bot.text.refusal import Refusal

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# It also matches a string that is never closed, or each later quote would be scanned from afresh.
_STRINGS = re.compile(r'"(?>(?:[^"\\\n]++|\\.?)*)"?')
# A file that was converted twice ends its lines with two returns and a line feed.
_LINE_END = re.compile(r"\r{1,3}\n|\r")
_TERMINAL_COLOR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_FENCE = re.compile(r"^```\w*+ *+$", re.MULTILINE)
_JSON_START = re.compile(r'\s*+(\{|\[\s*+[\[{"\]])')
_FAULTS_SHOWN = 5
_NAMES_IN_A_PLAN = {"name", "template", "key", "to", "ask", "needs", "poison", "horror"}


def check_size(size: int, most: int = limits.FILE_BYTES) -> None:
    if size > most:
        raise Refusal(f"That file is {size:,} bytes, and the limit is {most:,}. Send it in parts.")


def text_of(content: bytes) -> str | None:
    """The one place where bytes become text."""
    found = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0)
    # Its own first choice can be cp1252 for a short file that is valid UTF-8.
    return str(min(found, key=lambda one: _ENCODINGS.index(one.encoding))) if found else None


def is_archive(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def decode(content: bytes, most: int = limits.FILE_BYTES) -> str:
    check_size(len(content), most)
    if is_archive(content) or content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(
            "That is a workbook or an archive. A roster can be .xlsx or .ods, without a password. "
            "Save anything else as CSV, JSON or TOML."
        )
    text = text_of(content)
    if text is None or "\0" in text.rstrip("\0"):
        raise Refusal("That file is not text that I can read. Save it as UTF-8.")
    text = _LINE_END.sub("\n", _TERMINAL_COLOR.sub("", text)).lstrip("\ufeff").rstrip("\x1a\0")
    # A fence comes with text that was copied from a chat. Its lines stay, so that they count.
    text = _FENCE.sub("", text.replace("\N{NO-BREAK SPACE}", " "))
    if not text.strip():
        raise Refusal("That file is empty. Check that it was saved, and send it again.")
    return text


def is_json(content: bytes) -> bool:
    if is_archive(content):
        return False
    return bool(_JSON_START.match(decode(content, limits.SERVER_FILE_BYTES)))


def check_count(count: int, most: int, what: str) -> None:
    if count > most:
        raise Refusal(f"That file has more than {most:,} {what}. Trim it, or send it in parts.")


def without_strings(text: str) -> str:
    return _STRINGS.sub('""', text)


def check_nesting(text: str) -> None:
    """Refuse depth before a parser recurses into it."""
    depth = 0
    for bracket in re.sub(r"[^\[\]{}]++", "", without_strings(text)):
        depth = depth + 1 if bracket in "[{" else max(0, depth - 1)
        if depth > limits.NESTING:
            raise Refusal(
                f"That file is nested more than {limits.NESTING} deep. Start from an export."
            )


def check_values(text: str, most: int = limits.FILE_VALUES) -> None:
    bare = without_strings(text)
    check_count(sum(map(bare.count, ",=[{")), most, "values")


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


def tidied_object(data: dict[str, Any], clean: Callable[[str], str] = tidy) -> dict[str, Any]:
    """Parsed data with every text made one clean line. A null is as good as leaving a key out."""
    given = [
        (tidy(key), _tidied(value, _cleaner_for(key, clean)))
        for key, value in data.items()
        if value is not None
    ]
    return _without_repeats(given)


def _cleaner_for(key: str, outer: Callable[[str], str]) -> Callable[[str], str]:
    if key == "pending":  # A paused action names characters by mentions, which secrecy needs.
        return mentions.printable
    if key == "plan":  # A site's prose has paragraphs.
        return tidy_lines
    return tidy if outer is tidy_lines and key in _NAMES_IN_A_PLAN else outer


def _tidied(value: object, clean: Callable[[str], str]) -> object:
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, list):
        return [_tidied(item, clean) for item in value]
    return tidied_object(value, clean) if isinstance(value, dict) else value


def check_format(data: dict[str, Any]) -> dict[str, Any]:
    """The data, if this version can read its format. A file that names none is in the first."""
    given = str(data.get("format", 1)).removesuffix(".0")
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
