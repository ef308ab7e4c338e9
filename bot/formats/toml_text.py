"""What every TOML file needs: a guarded parse, and values that are written on one line."""

import re
import tomllib
from typing import Any

from bot.formats import uploads
from bot.rules.model import limits
from bot.text.refusal import Refusal

_KEY_PARTS = 6
_DEEP_KEY = re.compile(rf'(?:\.[ \t]*+(?:[\w-]++|"")[ \t]*+){{{_KEY_PARTS}}}')
# A string that is never closed matches too, or each later quote would be scanned from afresh.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.?|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.?)*+"?'''
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)


def parse(text: str, most_values: int = limits.FILE_VALUES) -> dict[str, Any]:
    """Refuses first any shape that would make parsing slow."""
    uploads.check_count(text.count("\n"), limits.FILE_LINES, "lines")
    bare = _STRING_OR_COMMENT.sub('""', text)
    uploads.check_values(bare, most_values)
    uploads.check_nesting(bare)
    # Each part of a dotted key is a level of nesting, and costs the parser more than the last.
    if _DEEP_KEY.search(bare):
        raise Refusal(f"A key there is nested more than {_KEY_PARTS} deep. Start from a download.")
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise Refusal(f"That is not valid TOML: {str(error)[:200]}. Correct that line.") from None


def inline(value: object) -> object:
    """A value for tomlkit to write on one line, with no heading for a table."""
    import tomlkit  # noqa: PLC0415 - rarely needed, and slow to import

    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(inline, value))
        return array
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({key: inline(item) for key, item in value.items() if item is not None})
    return table
