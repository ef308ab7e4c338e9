"""A text file of stat blocks: where each begins, and whose it is."""

import re
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from unicodedata import east_asian_width

from bot.formats import counted_gear, creature_words, head_counts, uploads
from bot.formats.arrivals import Draft
from bot.formats.stat_names import Section, StatNames, section_headed
from bot.formats.stat_scanner import GivenTwice, Scanner, unmarked
from bot.rules.model import limits
from bot.text.names import quoted
from bot.text.refusal import Refusal

_NAMED = re.compile(r"(?:character |npc )?(?:name|npc|character) ?[:=|-] ?", re.IGNORECASE)
_AFTER_A_NAME = re.compile(r" (?:-|is|has) | ?[:(\[|;]")
_PAIR = re.compile(r"([^\W\d][^\d,;:=|()\[\].+-]{0,60}+)[ :=|(\[.+-]*+(?=\d)")
_NUMBER = re.compile(r"[+-]?\d+")
_COLUMN_GAP = re.compile(r"(?<=[\w\])])(?:\t| {3})\s*+(?=[^\W\d])")
# The words that open a sentence such as "Sister Ansa runs the hospice".
_PROPER_NAME = re.compile(
    r"(?>(?:[^\W\da-z]\S*+ (?>(?:(?:the|of|de|von|van) )*))+)(?=[a-z]\S*+ \S++ \S)"
)
_TITLE = re.compile(r"^(scene|session|chapter|encounter|act) \d|character sheet$", re.IGNORECASE)
_COUNT = re.compile(r"(?:count|qty|quantity) ?[:=|]? ?[x×]?([0-9]{1,4})", re.IGNORECASE)
_STYLES_TRIED = 3


@dataclass
class _Line:
    number: int
    text: str
    after_gap: bool
    rated: set[str]
    name: str = ""
    """Whom it would introduce, if it opens a block."""
    rest: str = ""
    style: str = ""
    """How that name is set out. A file sets all of its names out alike."""


def read(text: str, names: StatNames) -> tuple[list[Draft], list[str]]:
    uploads.check_count(len(re.findall(r"\w+|[^\s*#|=-]", text)), limits.FILE_WORDS, "words")
    lines = _lines(text, names)
    if not any(line.rated for line in lines):
        return [], []
    styles = list(dict.fromkeys(line.style for line in lines if line.name))[:_STYLES_TRIED]
    if "labeled" in styles:
        styles = ["labeled"]
    if not styles:
        raise Refusal("That stat block has no name. Put the name on its first line.")
    # The first name-like line may be a title. Then its one block has each rating many times.
    readings = {one: _blocks(lines, one) for one in styles}
    several = (one for one, found in readings.items() if len(found) > 1 and not _repeats(found))
    style = next(several, styles[0]) if _repeats(readings[styles[0]]) else styles[0]
    blocks = readings[style]
    uploads.check_count(len(blocks), limits.CHARACTERS, "characters")
    before = [line for line in lines if line.number < blocks[0][0].number]
    if any(line.rated for line in before):
        raise Refusal(f"Line {before[0].number}: a stat block starts with the character's name.")
    skipped = [f"Line {line.number} is skipped: {quoted(line.text)}." for line in before]
    return [_draft(block, names) for block in blocks], skipped


def _lines(text: str, names: StatNames) -> list[_Line]:
    lines: list[_Line] = []
    for number, raw in enumerate(text.split("\n"), 1):
        bare = _as_pairs(unmarked(_COLUMN_GAP.sub(" | ", raw.strip()))).strip("=|_ ")
        if not (re.search(r"\w", bare) or _is_emoji(bare)):
            continue
        after_gap = not lines or lines[-1].number < number - 1
        if lines and (paired := _under_headings(lines[-1].text, bare, names)):
            bare, after_gap = paired, lines.pop().after_gap
        elif lines and _is_wrapped(lines[-1].text, bare, names):
            above = lines.pop()
            bare, after_gap = f"{above.text} {bare}", above.after_gap
        lines.append(_Line(number, bare, after_gap, set(_ratings_in(bare, names).values())))
        _find_name(lines[-1], raw.strip(), names)
    # Emoji alone are a name if nameless ratings follow them, and otherwise an ornament.
    return [
        line
        for line, below in zip_longest(lines, lines[1:])
        if not _is_emoji(line.text) or (below and below.rated and not below.name and line.after_gap)
    ]


def _is_emoji(text: str) -> bool:
    is_pictured = "\ufe0f" in text or any(east_asian_width(c) == "W" for c in text[: limits.NAME])
    return is_pictured and not re.search(r"\w", text)


def _as_pairs(line: str) -> str:
    """Write out "Archery ●●○" and "Str/Spd: 1/0" as a name and a number each."""
    line = re.sub(r"(?<=[\w:]) ?+([●★]*+)[○☆]*+(?<=[●★○☆])", lambda dots: f" {len(dots[1])}", line)
    if slashed := re.fullmatch(r"([^\d:=+-]++)[:=]? ?([\d+/ -]++)", line):
        labels, numbers = (part.split("/") for part in slashed.groups())
        if len(labels) == len(numbers) > 1:
            return ", ".join(map(" ".join, zip(labels, map(str.strip, numbers), strict=True)))
    return line


def _is_wrapped(above: str, line: str, names: StatNames) -> bool:
    """Whether a rating's name is broken across two lines, as in text from a PDF."""
    tail, head = re.split(r"[,:;\d]", above[-40:])[-1], re.split(r"[:+\d(-]", line[:40])[0]
    whole = names.rating(f"{tail} {head}")
    both_are_words = all(any(map(str.isalpha, part)) for part in (tail, head))
    return bool(len(above) < limits.TEXT and both_are_words and whole)


def _under_headings(above: str, line: str, names: StatNames) -> str | None:
    """A row of numbers under a row of ratings, written out as pairs."""
    numbers = line.replace("|", " ").split()
    if not all(map(_NUMBER.fullmatch, numbers)):
        return None
    for headings in ([above], above.split("|"), above.split()):
        if len(headings) == len(numbers) and any(map(names.rating, headings)):
            return ", ".join(map(" ".join, zip(headings, numbers, strict=True)))
    return None


def _ratings_in(text: str, names: StatNames) -> dict[int, str]:
    """Roughly: each rating that stands beside a number, by where its name starts."""
    found = {}
    for pair in _PAIR.finditer(text):
        starts = [word.start() for word in re.finditer(r"\S+", pair[1])][-4:]
        if start := next(([n] for n in starts if names.rating(pair[1][n:])), None):
            found[pair.start() + start[0]] = names.rating(pair[1][start[0] :]) or ""
    for pair in re.finditer(r"(?:^|[,:;] )[+-]?\d++ ([^\d,;.]{1,40}+)", text):
        if key := names.rating(pair[1]):
            found.setdefault(pair.start(), key)
    return found


def _find_name(line: _Line, raw: str, names: StatNames) -> None:
    labeled = _NAMED.match(line.text)
    text = line.text[labeled.end() :] if labeled else line.text
    ends = [*_ratings_in(text, names), len(text)] if line.rated else [len(text)]
    if stop := _AFTER_A_NAME.search(text, 1):
        ends.append(stop.start())
    # "Rook, the Younger" is one name. "Yara, hedge knight" is a name and a note.
    if stop := re.search(r",|(?<=\w{4})\. " if line.rated else r", (?!the )[a-z]", text):
        ends.append(stop.start())
    end = min(ends)
    name = text[:end].strip(' ,-[]"“”')
    if (times := head_counts.AFTER_A_NAME.match(text, end)) and (
        head_counts.split(name + times[0]).number is not None
    ):
        name, end = name + times[0], times.end()
    rest, noun = text[end:], head_counts.split(name).name
    is_gear = names.gear(name) or (noun != name and counted_gear.find(name, names))
    is_other = _COUNT.fullmatch(text) or section_headed(name) or names.rating(name) or is_gear
    is_of_a_creature = creature_words.gear_at(text, 0) or _is_only_a_shape(name, line)
    is_field = rest.lstrip().startswith(":") and not line.rated and line.number > 1
    is_prose = (
        name.endswith((".", "!", "?"))
        or len(name.split()) > 8
        or (name[:1].islower() and noun[:1].islower())
    )
    if line.rated and not labeled and (proper := _PROPER_NAME.match(name)):
        name, rest = proper[0].strip(), text[text.index(proper[0]) + proper.end() :]
    if not name or len(name) > limits.NAME or _TITLE.search(name):
        return
    if labeled or not (is_other or is_of_a_creature or is_field or (is_prose and line.number > 1)):
        marks = re.match(r"[#*_=>\[ -]*", raw)
        line.name, line.rest = name, rest
        line.style = "labeled" if labeled else f"{marks and marks[0]}{bool(line.rated)}"


def _is_only_a_shape(name: str, line: _Line) -> bool:
    """“Serpent” is a name where a block may start, and a body under one."""
    return (
        creature_words.shape(name) is not None
        and not line.after_gap
        and not line.text.startswith(f"{name}:")
    )


def _blocks(lines: list[_Line], style: str) -> list[list[_Line]]:
    starts = [n for n, line in enumerate(lines) if line.name and line.style == style]
    blocks: list[list[_Line]] = []
    rated: set[str] = set()
    holds_several = len(starts) > 2 and _repeats([lines])
    for start, end in pairwise([*starts, len(lines)]):
        part, first = lines[start:end], lines[start]
        more = {key for line in part for key in line.rated}
        stands_apart = first.after_gap or first.rated or more & rated or "#" in style
        if not blocks or style == "labeled" or (rated and more and stands_apart):
            blocks.append(part)
            rated = more
        elif not rated and first.after_gap and holds_several and _opens_with_ratings(part):
            blocks[-1], rated = part, more  # What came before was a title.
        else:
            blocks[-1] += part
            rated |= more
    return blocks


def _opens_with_ratings(part: list[_Line]) -> bool:
    return any(line.rated and not line.after_gap for line in part[:2])


def _repeats(blocks: list[list[_Line]]) -> bool:
    keys = ([key for line in block for key in line.rated] for block in blocks)
    return any(len(rated) > len(set(rated)) for rated in keys)


def _draft(block: list[_Line], names: StatNames) -> Draft:
    scanner = Scanner(names)
    counts = (_COUNT.fullmatch(line.text) for line in block[1:])
    count = next((int(match[1]) for match in counts if match), None)
    for line in [block[0], *(line for line in block[1:] if not _COUNT.fullmatch(line.text))]:
        with uploads.located(f"Line {line.number}"):
            before = scanner.section
            try:
                scanner.read(line.rest if line is block[0] else line.text)
            except GivenTwice as twice:
                advice = "If two characters are here, put a blank line and a name before each."
                raise Refusal(twice.text, advice=advice) from None
            # A heading alone covers the lines below it. One with text covers only that text.
            if scanner.section is not before and not section_headed(line.text):
                scanner.section = Section.RATINGS
    where = f"Line {block[0].number}"
    draft = Draft(where, block[0].name, scanner.found)
    with uploads.located(where):
        draft.count_heads(count)
    return draft
