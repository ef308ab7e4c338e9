"""Speaking of several of a kind at once."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.text.names import series

_NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")
_ABOUT_ONE = re.compile(r"([^:·]{1,60}?) ([0-9]{1,6})(: | is )(.+)")
_ENDINGS = (
    ("man", "men"),
    ("lf", "lves"),
    ("ief", "ieves"),
    ("s", "ses"),
    ("x", "xes"),
    ("ch", "ches"),
    ("sh", "shes"),
)
_A_RUN = 3


def stem(name: str) -> str:
    """A name without its number."""
    match = _NUMBERED.fullmatch(name)
    return match[1] if match else name


def plural(name: str) -> str:
    noun, of, rest = name.partition(" of ")
    for ending, several in _ENDINGS:
        if noun.endswith(ending) and not noun.endswith(("Human", "Shaman")):
            return noun.removesuffix(ending) + several + of + rest
    return re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s" + of + rest


def named(names: Sequence[str]) -> str:
    """As in "Marta and Monks 1 to 10"."""
    parts = []
    for kind, run in groupby(dict.fromkeys(names), stem):
        members = list(run)
        numbers = [name.removeprefix(kind).strip() for name in members]
        if len(members) < _A_RUN or not all(numbers):
            parts += members
            continue
        first, *_, last = ordered = sorted(map(int, numbers))
        is_unbroken = last - first + 1 == len(ordered)
        listed = f"{first} to {last}" if is_unbroken else series(list(map(str, ordered)))
        parts.append(f"{plural(kind)} {listed}")
    return series(parts)


def merged(lines: Sequence[str]) -> Iterator[str]:
    """Lines that say the same of several of a kind, one after another, become one."""

    def likeness(line: str) -> tuple[str, ...]:
        match = _ABOUT_ONE.fullmatch(line)
        return match.group(1, 3, 4) if match else (line,)

    for (kind, *said), run in groupby(lines, likeness):
        alike = list(run)
        if len(alike) < _A_RUN or not said:
            yield from alike
        else:
            names = [f"{kind} {match[2]}" for match in map(_ABOUT_ONE.fullmatch, alike) if match]
            yield named(names) + said[0].replace(" is ", " are ") + said[1]
