"""Character names inside text, marked so that a viewer's secrecy can be applied afterward.

The rules write ``f"{target} is Prone"``. The result carries the target's id, and whoever shows
the text decides whether this reader may learn the name.
"""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

# Control characters, which `names.tidy` strips from everything that users type.
_MENTION = re.compile("\x02([0-9]{1,19}):([^\x02\x03]*)\x03")


SECRET_NAME = 0
"""In place of an id, for a name that no player may learn."""


def mention(character_id: int, name: str) -> str:
    return f"\x02{character_id}:{name}\x03"


def secret_name(name: str) -> str:
    return mention(SECRET_NAME, name)


@lru_cache(maxsize=256)
def mentioned(text: str) -> tuple[int, ...]:
    return tuple(int(number) for number, _ in _MENTION.findall(text) if int(number))


def names_in(text: str) -> dict[int, str]:
    """Everyone mentioned, by id."""
    return {int(number): name for number, name in _MENTION.findall(text) if int(number)}


def spell_out(text: str, name_of: Callable[[int, str], str] = lambda _, name: name) -> str:
    """Replace each mention with a name."""
    return _MENTION.sub(lambda match: name_of(int(match[1]), match[2]), text)


def renumbered(text: str, new: Callable[[int], int]) -> str:
    return _MENTION.sub(lambda match: mention(int(match[1]) and new(int(match[1])), match[2]), text)


def renamed(text: str, names: Mapping[int, str]) -> str:
    return spell_out(text, lambda who, name: mention(who, names.get(who, name)))


def printable(text: str) -> str:
    """Text from a file, without any control character but those of its mentions."""
    return "".join(letter for letter in text if letter.isprintable() or letter in "\x02\x03")
