"""Forgiving name matching: an exact name wins, a tie is listed, a typo only suggests."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from bot.text.refusal import Misnamed

T = TypeVar("T", bound=Hashable)

_DASHES = str.maketrans(dict.fromkeys("−–—‒﹣－", "-") | {"＋": "+"})
_SILENT = re.compile("[\u0300-\u036f\ufe00-\ufe0f'’‘ʼ`´]")
# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "þ": "th", "æ": "ae", "œ": "oe"}
)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BETWEEN_NUMBERS = re.compile(r"[\s,;]+")
_NUMBER = re.compile(r"\d+")
_SUFFIX = re.compile(r"(?<=\S) \([a-z]+\)$")
_ON_A_NUMBER = {"Pc", "Pd", "Ps", "Pe", "Pi", "Pf", "Po", "Sm"}
_LISTED = 8
_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ves", "fe"), ("ies", "y"), ("men", "man"))


def tidy(text: str) -> str:
    """One line with single spaces, composed accents and no control characters."""
    return " ".join(_CONTROL.sub(" ", unicodedata.normalize("NFC", text)).split())


def tidy_lines(text: str) -> str:
    return "\n".join(map(tidy, text.strip().split("\n")))


def plain_signs(text: str) -> str:
    return text.translate(_DASHES)


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    """The words of a name without case, accents, punctuation or "and".

    A name with no letters keeps its symbols, so that "🔥 1" is not "⚡ 1", nor "? (house)"
    "! (house)".
    """
    bare = _SILENT.sub("", unicodedata.normalize("NFKD", _SILENT.sub("", text))).casefold()
    name = _SUFFIX.sub("", text)
    if any(map(str.isalpha, name)):
        found = _plain_words(bare)
    else:
        symbols = unicodedata.normalize("NFKC", name).replace("\ufe0f", "").casefold().split()
        found = [word for part in symbols for word in _symbol_words(part)]
        found += _plain_words(text[len(name) :].casefold())
    return tuple(word for word in found if word != "and") or (bare.strip(),)


def _plain_words(text: str) -> list[str]:
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return spaced.translate(_PLAIN_LETTERS).split()


def _symbol_words(part: str) -> list[str]:
    """Punctuation on a number is no part of it, as in "#2" or "+1"."""
    if not any(map(str.isdigit, part)):
        return [part]
    return "".join(" " if unicodedata.category(c) in _ON_A_NUMBER else c for c in part).split()


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Equal for any two spellings of one name."""
    return "".join(words(text))


def singulars(text: str) -> list[str]:
    """What a name might be the plural of, folded."""
    key = fold(text)
    return [key.removesuffix(end) + stem for end, stem in _PLURALS if key.endswith(end)]


def is_same_noun(a: str, b: str) -> bool:
    return fold(a) in {fold(b), *singulars(b)} or fold(b) in singulars(a)


def quoted(text: str) -> str:
    """Echo input in a message without flooding it."""
    text = tidy(text)
    return f"“{text[:59]}…”" if len(text) > 60 else f"“{text}”"


def series(items: Sequence[str], last: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def first_few(lines: Sequence[str], most: int) -> list[str]:
    more = [f"…and {len(lines) - most} more."] if len(lines) > most else []
    return [*lines[:most], *more]


def some_of(names: Sequence[str], most: int) -> str:
    """Such as "Kael, Brom and 3 more"."""
    return series([*names[:most], f"{len(names) - most} more"] if names[most:] else names)


def split_list(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;\n]", text) if part.strip()]


def split_numbers(text: str) -> list[str]:
    return [part for part in _BETWEEN_NUMBERS.split(text) if part]


def _starts_words(typed: tuple[str, ...], name: tuple[str, ...]) -> bool:
    rest = iter(name)
    return all(any(word.startswith(part) for word in rest) for part in typed)


def _has_numbers(typed: str, name: str) -> bool:
    """Numbers match whole, so that Goblin 1 is never Goblin 10."""
    wanted, found = (_NUMBER.findall(" ".join(words(text))) for text in (typed, name))
    rest = iter(found)
    return all(number in rest for number in wanted)


class Index(Generic[T]):
    """Things by name. The first name given for a thing is the one that is shown."""

    def __init__(self, what: str, entries: Iterable[tuple[str, T]], hint: str = "") -> None:
        self.what = what
        self.hint = hint
        self._entries = list(entries)
        self._labels: dict[T, str] = {}
        for name, thing in self._entries:
            self._labels.setdefault(thing, name)

    def label(self, thing: T) -> str:
        return self._labels[thing]

    def folded(self) -> dict[str, T]:
        """For many exact look-ups. Of two things with one name, the first wins."""
        return {fold(name): thing for name, thing in reversed(self._entries)}

    def _where(self, test: Callable[[str], bool]) -> list[T]:
        return list(dict.fromkeys(thing for name, thing in self._entries if test(name)))

    def exact(self, text: str) -> list[T]:
        key = fold(text)
        return self._where(lambda name: name == text) or self._where(
            lambda name: fold(name) == key and _has_numbers(text, name)
        )

    def candidates(self, text: str) -> list[T]:
        """The best tier of matches: exact, else by prefix, else by the starts of words."""
        key, typed = fold(text), words(text)
        if not key:
            return []
        return (
            self.exact(text)
            or self._where(lambda name: fold(name).startswith(key) and _has_numbers(text, name))
            or self._where(lambda n: _starts_words(typed, words(n)) and _has_numbers(text, n))
        )

    def among(self, keep: Callable[[T], bool]) -> "Index[T]":
        return Index(self.what, (entry for entry in self._entries if keep(entry[1])), self.hint)

    def suggestions(self, text: str, likeness: int = 60) -> list[T]:
        from rapidfuzz import fuzz, process  # noqa: PLC0415 - only a typo needs it

        folded = [fold(name) for name, _ in self._entries]
        near = process.extract(
            fold(text), folded, scorer=fuzz.ratio, score_cutoff=likeness, limit=5
        )
        return list(dict.fromkeys(self._entries[index][1] for _, _, index in near))[:3]

    def search(self, text: str) -> list[T]:
        """Everything worth offering while someone types."""
        if not text.strip():
            return list(self._labels)
        key = fold(text)
        inside = self._where(lambda name: key in fold(name))
        return list(dict.fromkeys(self.candidates(text) + inside)) or self.suggestions(text)

    def pick(self, text: str) -> T:
        found = self.candidates(text)
        if len(found) == 1:
            return found[0]
        if found:
            question = f"{quoted(text)} could be {self._some(found)}. Which do you mean?"
            raise Misnamed(question, text, [*map(self.label, found)])
        if near := self.suggestions(text):
            advice = f"Did you mean {self._some(near)}?"
        elif self.hint or not self._labels:
            advice = self.hint
        else:
            near = list(self._labels)
            advice = f"Choose {self._some(near, 12)}."
        answer = f"No {self.what} matches {quoted(text)}. {advice}".strip()
        raise Misnamed(answer, text, [*map(self.label, near)])

    def pick_many(self, text: str) -> list[T]:
        """Read a list, unless the whole text is one name with commas in it."""
        parts = [text] if self.exact(text) else split_list(text) or [text]
        return list(dict.fromkeys(self.pick(part) for part in parts))

    def _some(self, things: list[T], most: int = _LISTED) -> str:
        labels = [self._labels[thing] for thing in things[:most]]
        if len(things) > most:
            labels.append(f"{len(things) - most} more")
        return series(labels, "or")


def index_of(what: str, names: Iterable[str], hint: str = "") -> Index[str]:
    return Index(what, ((name, name) for name in names), hint)
