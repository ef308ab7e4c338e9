"""Items with their numbers, as people type them: 40 Gold, Torch ×3, Arrows: 20."""

import re

_NUMBER = r"([0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,10})"
_A_MEASURE = r"(?:ft|feet|foot|yd|yard|lb|pound|inch|day)s?\b"
_BEFORE = re.compile(rf"(?i){_NUMBER} *[x×]? +(?!{_A_MEASURE})(.+)")
_AFTER = re.compile(rf"(?i)(.+?)(?: +x| *[×:=]) *{_NUMBER}")
_BETWEEN_ITEMS = re.compile(r"[;\n]|,(?![0-9]{3}\b)|(?<![0-9]),")


def split(text: str) -> tuple[str, int | None]:
    """An item's name, and its number if one is given. That of a 10 ft pole is part of its name."""
    if match := _BEFORE.fullmatch(text):
        return match[2], int(match[1].replace(",", ""))
    if match := _AFTER.fullmatch(text):
        return match[1], int(match[2].replace(",", ""))
    return text, None


def listed(text: str) -> list[tuple[str, int]]:
    """One to a line, or with commas between."""
    found = (split(part.strip()) for part in _BETWEEN_ITEMS.split(text) if part.strip())
    return [(name, 1 if count is None else count) for name, count in found]
