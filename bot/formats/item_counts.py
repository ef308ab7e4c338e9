"""Items with their numbers, as people type them: 40 Gold, Torch ×3, Arrows: 20."""

import re

_NUMBER = r"([0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,10})"
_A_MEASURE = r"(?:ft|feet|foot|yd|yard|lb|pound|inch|day)s?\b"
_BEFORE = re.compile(rf"(?i){_NUMBER} *[x×]? +(?!{_A_MEASURE})(.+)")
_AFTER = re.compile(rf"(?i)(.+?)(?: +x| *[×:=]) *{_NUMBER}")
_ALL_OF = re.compile(r"(?i)all (?:of )?(?:(?:the|my|our|his|her|their) )?(.+)")
_IN_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELLED = {"a": 1, "an": 1} | {word: number for number, word in enumerate(_IN_WORDS, 1)}
ALL = -1
"""In place of a number: as many as there are."""
_BETWEEN_ITEMS = re.compile(r"[;\n]|,(?![0-9]{3}\b)|(?<![0-9]),")


def split(text: str) -> tuple[str, int | None]:
    """An item's name, and its number if one is given. That of a 10 ft pole is part of its name."""
    if match := _BEFORE.fullmatch(text):
        return match[2], int(match[1].replace(",", ""))
    if match := _AFTER.fullmatch(text):
        return match[1], int(match[2].replace(",", ""))
    return text, None


def asked_for(text: str) -> tuple[str, int | None]:
    """As `split`, and also as people ask for things: "all the gold", "two arrows", "a torch"."""
    if match := _ALL_OF.fullmatch(text):
        return match[1], ALL
    first, _, rest = text.partition(" ")
    if rest and first.lower() in _SPELLED:
        return rest, _SPELLED[first.lower()]
    return split(text)


def parts(text: str) -> list[str]:
    """One to a line, or with commas between."""
    return [part.strip() for part in _BETWEEN_ITEMS.split(text) if part.strip()]


def listed(text: str) -> list[tuple[str, int]]:
    return [(name, 1 if count is None else count) for name, count in map(split, parts(text))]
