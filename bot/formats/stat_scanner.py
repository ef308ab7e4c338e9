"""Finding the ratings and gear in text, however it is laid out."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field

from bot.formats import counted_gear, creature_words
from bot.formats.counted_gear import Counted
from bot.formats.stat_names import Section, StatNames, section_headed, whole_number
from bot.rules.core import belongings
from bot.rules.model.bodies import Body, Size
from bot.rules.model.gear import Armor, Weapon
from bot.text.names import fold, plain_signs, quoted, tidy, words
from bot.text.refusal import Mistakes, Refusal

# Every repeat is possessive, so that time stays linear.
_LETTER = r"[^\W\d_]"
# A group repeats as (?>(?:…)*), since (?:…)*+ matches wrongly before Python 3.11.5.
_DIGITS = r"(?P<digits>\d++(?>(?:[.,/d-]\d++)*)%?)"
_WORDS = re.compile(rf"{_LETTER}(?>(?:{_LETTER}|['’&]| (?={_LETTER}|&)|[-_](?={_LETTER}))*)")
_NUMBER_AFTER = re.compile(
    rf"(?: ?\((?P<aside>{_LETTER}[^\d()]{{0,30}}+)\))?"
    rf"(?P<gap>[ :=|(\[.…]*+(?:- ?(?=[+-]))?)(?P<sign>[+-]?)(?P<space> ?){_DIGITS}"
)
_NUMBER_BEFORE = re.compile(rf"(?P<sign>[+-]?)(?P<space> ?){_DIGITS}(?P<gap> ?(?:in |to )?)")
_ASIDE = re.compile(r" ?(?:\([^()]*+\)|\[[^\[\]]*+\]|[x×] ?\d++|[+-]?\d++(?= ?(?:[,;.|]|$)))")
_ANOTHER_CELL = re.compile(r" ?\| ?[+-]?\d++ ?(\||$)")
_TO_CLAUSE_END = re.compile(r"[^,;|.!?]*+")
_BETWEEN = re.compile(r"[,;](?!\d)")
_BULLET = re.compile(r"^(?:[#>•◦▪‣·]++ ?|[-+*] (?!\d)|\d{1,2}[.)] )+")
_EMPHASIS = re.compile(r"[*`~]++|\[\[|\]\]|(?<!\w)_++|_++(?!\w)")
_FILLERS = {"a", "an", "and", "&", "with", "has", "carries", "carrying", "wears", "wearing"}
_FILLERS |= {"wields", "none", "nothing", "plus", "w"}
_LEADS = {"in", "at", "with", "has", "and"}
_ATTACKS = re.compile(r" ?(?:(?:natural )?(?:attacks?|weapons?) ?: ?)?", re.IGNORECASE)
_LONGEST_NAME = 6


class GivenTwice(Refusal):
    pass


@dataclass
class StatLine:
    ratings: dict[str, int] = field(default_factory=dict)
    signed: set[str] = field(default_factory=set)
    """The ratings that were written with a + or a −."""
    gear: list[str] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    """How many there are of some ammunition, or of a piece of the `gear`."""
    own_gear: list[Weapon | Armor] = field(default_factory=list)
    """What is spelled out, and not taken from the catalog."""
    sees_in_dark: bool = False
    incorporeal: bool = False
    size: Size | None = None
    body: Body | None = None
    notes: list[str] = field(default_factory=list)
    """Whatever is neither a rating nor catalog gear."""
    remarks: list[str] = field(default_factory=list)

    @property
    def is_a_creature(self) -> bool:
        """Whether it gives anything but a human's body, which is for the GM to say."""
        return self.incorporeal or bool({self.size, self.body} - {None, "human"})

    def rate(self, key: str, digits: str, names: StatNames) -> None:
        value = whole_number(key, digits, names.tables)
        if self.ratings.setdefault(key, value) != value:
            raise GivenTwice(f"{names.ratings.label(key)} is given twice. Keep one of the two.")
        if digits[0] in "+-":
            self.signed.add(key)


def unmarked(line: str) -> str:
    """A line without its bullet and its Markdown."""
    return tidy(_EMPHASIS.sub("", _BULLET.sub("", tidy(plain_signs(line)))))


class Scanner:
    """Reads one character's text, a line at a time, into `found`.

    What it does not know goes to the notes. In what was `typed` it is refused instead, unless it
    stands under a heading, since a typo is then the likelier cause and is easily mended.
    """

    def __init__(self, names: StatNames, *, typed: bool = False, name: str = "") -> None:
        self.found, self.section = StatLine(), Section.RATINGS
        self._names, self._typed, self._name = names, typed, name
        self._line, self._unread = "", list[tuple[int, int]]()
        self._counted: dict[int, Counted] = {}
        self.mistakes = Mistakes()
        """Those in what was typed, for the caller to refuse once all of it is read."""

    def read(self, line: str) -> None:
        self._line, self._unread, at = unmarked(line), [], 0
        self._counted = counted_gear.find(self._line, self._names)
        stops = [*self._counted, len(self._line)]
        while at < len(self._line):
            # A run of words stops at counted gear, as in "Bow and arrows (20)".
            in_prose = self.section is Section.NOTES
            stop = len(self._line) if in_prose else stops[bisect_right(stops, at)]
            try:
                at = self._step(at, stop, in_prose=in_prose)
            except Refusal as mistake:
                if not self._typed:
                    raise
                self.mistakes.add(mistake)
                at = next((gap.end() for gap in _BETWEEN.finditer(self._line, at)), len(self._line))
        self.found.notes += [self._line[start:end].strip(" ,;|") for start, end in self._unread]
        self._name = ""

    def _step(self, at: int, stop: int, *, in_prose: bool) -> int:
        """Read whatever starts here, and return where it ends."""
        if end := self._own_gear(at) or self._whole_clause(at) or self._shape(at):
            return end
        if at in self._counted and not in_prose:
            return self._count(at, self._counted[at])
        if phrase := _WORDS.match(self._line, at, stop):
            return self._phrase(phrase)
        if self._line[at] != " " and (number := _NUMBER_BEFORE.match(self._line, at)):
            return self._number_first(number)
        return at + 1

    def _count(self, at: int, counted: Counted) -> int:
        name, counts = counted.name, self.found.counts
        # Outside a list of gear, it may be the end of a sentence: "She caught two arrows."
        ends_a_note = bool(self._unread) and not self._line[self._unread[-1][1] : at].strip()
        if not name or (ends_a_note and self.section is not Section.GEAR):
            return self._keep(at, counted.end)
        if name in belongings.AMMUNITION or counted.number:
            counts[name] = counts.get(name, 0) + counted.number
        if name not in belongings.AMMUNITION and counted.number:
            self.found.gear.append(name)
        if counted.typed:
            self.found.remarks.append(f"{quoted(counted.typed)} is read as {name}.")
        return counted.end

    def _whole_clause(self, at: int) -> int | None:
        """A server's own gear may have a number or a bracket in its name."""
        if at and self._line[at - 1] not in ",;:":
            return None
        clause = re.split("[,;]", self._line[at : at + 62], maxsplit=1)[0]
        item = self._names.gear(clause)
        if item is None or self.section is Section.NOTES or _WORDS.fullmatch(item):
            return None
        self.found.gear.append(item)
        return at + len(clause)

    def _own_gear(self, at: int) -> int | None:
        if at and self._line[at - 1] not in ",;:":
            return None
        lead = _ATTACKS.match(self._line, at)
        found = creature_words.gear_at(self._line, lead.end() if lead else at)
        if not found or (section_headed(found[0].name) and not found[0].natural):
            return None
        self.found.own_gear.append(found[0])
        return found[1]

    def _shape(self, at: int) -> int | None:
        """A clause that is only a size, a body or both: "Large, four-legged", "Size: huge"."""
        if self.section is Section.NOTES or (at and self._line[at - 1] not in ",;"):
            return None
        clause = re.split("[,;]", self._line[at : at + 62], maxsplit=1)[0]
        if creature_words.sees_in_dark(clause):
            self.found.sees_in_dark = True
            return at + len(clause)
        if not (shape := creature_words.shape(clause)):
            return None
        self.found.size = shape.size or self.found.size
        self.found.body = shape.body or self.found.body
        return at + len(clause)

    def _phrase(self, phrase: re.Match[str]) -> int:
        text, end = phrase[0], phrase.end()
        is_label = self._line[end : end + 2].strip().startswith(":")
        number = _NUMBER_AFTER.match(self._line, end)
        if self.section is Section.NOTES:
            # Prose runs on to the end of its line, or in a paste, to the next heading.
            resumes = is_label and section_headed(text) and self._typed
            if phrase.start() and not resumes:
                return self._keep(phrase.start(), self._clause_end(end))
        if number and self._rating_ending(phrase, number):
            return number.end()
        if number and self._counts_gear(number):
            number = None
        if self.section is not Section.NOTES or section_headed(text):
            gear_before = len(self.found.gear)
            if self._known(text.split()):
                return self._past_asides(phrase) if len(self.found.gear) > gear_before else end
        if is_label and not number and self._names.rating(text) and self._rating_follows(end):
            return end  # A PRISM that heads its skills.
        return self._unknown(phrase, number)

    def _counts_gear(self, number: re.Match[str]) -> bool:
        """As in "Sling + 20 stones". Among ratings, "Falconry 1 sword" is a rating and a sword."""
        joins = bool(number["sign"] and number["space"])
        return number.start("digits") in self._counted and (joins or self.section is Section.GEAR)

    def _rating_follows(self, at: int) -> bool:
        phrase = _WORDS.search(self._line, at, at + 60)
        return bool(phrase and self._names.rating(phrase[0]))

    def _rating_ending(self, phrase: re.Match[str], number: re.Match[str]) -> bool:
        """Pasted lines run together, so gear or a heading may come just before the name."""
        said = re.sub(" (at|of|is)$", "", phrase[0]).split()
        for start in range(max(0, len(said) - _LONGEST_NAME), len(said)):
            key = self._names.rating(" ".join(said[start:]))
            if not key or self._is_qualified(number.end()):
                continue
            if self._known(said[:start]) or self._introduces(said[:start], phrase):
                self._rate(key, number)
                return True
        return False

    def _introduces(self, said: list[str], phrase: re.Match[str]) -> bool:
        """Words that lead up to a rating: "Trained in", or the name that opens a pasted block."""
        text = " ".join(said)
        if self._name and not phrase.start() and fold(text).startswith(fold(self._name)):
            return True
        if said[-1] not in _LEADS or Section.NOTES in map(section_headed, said):
            return False
        self._keep(phrase.start(), phrase.start() + len(text))
        return True

    def _is_qualified(self, at: int) -> bool:
        """As in "speed 3 on horseback", which is not the character's Speed."""
        return bool(re.match(r" (on|when|while|if|vs|against|in|to) ", self._line[at : at + 10]))

    def _rate(self, key: str, number: re.Match[str]) -> None:
        label, digits = self._names.ratings.label(key), number["digits"]
        # "str-2" is usual for a minus, but a skill is seldom below zero.
        joins_a_skill = not number["gap"] and key in self._names.tables.stats.usual_prism
        stands_alone = number["space"] and not number["gap"].strip(" .")
        if number["sign"] == "-" and (stands_alone or joins_a_skill):
            raise Refusal(
                f"{quoted(f'{label} - {digits}')} could be above or below zero. Write "
                f"{quoted(f'{label} +{digits}')} or {quoted(f'{label} -{digits}')}."
            )
        if _ANOTHER_CELL.match(self._line, number.end()):
            raise Refusal(f"{label} has several numbers. Head each column with a name, under Name.")
        self.found.rate(key, number["sign"] + digits, self._names)
        if number["sign"] == "-" and not number["gap"]:
            self.found.remarks.append(f"The dash after {label} is read as a minus sign.")
        if self.section is Section.NOTES:
            self.section = Section.RATINGS

    def _known(self, said: list[str]) -> bool:
        """Take these words if all of them are gear or headings."""
        at, section, gear, incorporeal = 0, self.section, [], False
        while at < len(said):
            ends = range(min(len(said), at + _LONGEST_NAME), at, -1)
            items = ((self._names.gear(" ".join(said[at:end])), end) for end in ends)
            item, end = next((pair for pair in items if pair[0]), (None, at + 1))
            if item:
                gear.append(item)
            elif heading := section_headed(said[at]):
                section = heading
            elif fold(said[at]) == "incorporeal":
                incorporeal = True
            elif said[at].lower() not in _FILLERS:
                return False
            at = end
        self.section = section
        self.found.gear += gear
        self.found.incorporeal |= incorporeal
        return True

    def _past_asides(self, phrase: re.Match[str]) -> int:
        """A count or a bracket after gear describes the gear, as in "Plate (-1 Speed)"."""
        aside = _ASIDE.match(self._line, phrase.end())
        if not aside or any(at in self._counted for at in range(aside.start(), aside.start() + 3)):
            return phrase.end()
        return self._keep(phrase.start(), aside.end())

    def _number_first(self, number: re.Match[str]) -> int:
        is_joined = number["sign"] and number["space"] and self.section is not Section.NOTES
        if is_joined and self._counts_gear(number):
            return number.start("digits")
        phrase = _WORDS.match(self._line, number.end())
        key = phrase and self._names.rating(phrase[0])
        if phrase and key and self.section is Section.RATINGS:
            self._rate(key, number)
            return phrase.end()
        end = phrase.end() if phrase else number.end()
        if phrase and self.section is Section.GEAR and (item := self._names.gear_like(phrase[0])):
            self.found.gear.append(item)
        elif self._typed and self.section is Section.RATINGS:
            raise _unreadable(self._line[number.start() : end])
        return self._keep(number.start(), end)

    def _unknown(self, phrase: re.Match[str], number: re.Match[str] | None) -> int:
        text = phrase[0]
        if not number and self._name and not phrase.start() and self._introduces([text], phrase):
            return phrase.end()
        if self._typed and self.section is Section.RATINGS:
            return self._completed(phrase, number)
        if self.section is Section.GEAR and (item := self._names.gear_like(text)):
            self._assume_gear(text, item)
            return self._past_asides(phrase)
        if number and len(words(text)) < 6 and len(self.found.remarks) < 3:
            if hint := self._names.did_you_mean(text):
                self.found.remarks.append(f"{quoted(text)} is not a rating.{hint}")
            return self._keep(phrase.start(), number.end())
        aside = number or _ASIDE.match(self._line, phrase.end())
        keeps_aside = aside and (number or self.section is Section.GEAR)
        return self._keep(phrase.start(), aside.end() if aside and keeps_aside else phrase.end())

    def _completed(self, phrase: re.Match[str], number: re.Match[str] | None) -> int:
        """The start of a name is enough when it is typed, as it is in every option."""
        text, ratings, catalog = phrase[0], self._names.ratings, self._names.catalog
        if number:
            key = ratings.pick(text)
            self.found.remarks.append(f"{quoted(text)} is read as {ratings.label(key)}.")
            self._rate(key, number)
            return number.end()
        like_a_rating = ratings.candidates(text) or ratings.exact(text.split()[0])
        if like_a_rating and not catalog.candidates(text):
            raise _unreadable(self._line[phrase.start() : self._clause_end(phrase.end())])
        self._assume_gear(text, catalog.pick(text))
        return phrase.end()

    def _assume_gear(self, text: str, item: str) -> None:
        self.found.gear.append(item)
        self.found.remarks.append(f"{quoted(text)} is read as {item}.")

    def _clause_end(self, at: int) -> int:
        rest = _TO_CLAUSE_END.match(self._line, at)
        assert rest
        return rest.end()

    def _keep(self, start: int, end: int) -> int:
        """Unread words with only punctuation between them stay one note, as they were written."""
        if self._line[end : end + 1] in set(".!?)]%"):
            end += 1
        if self._unread and not re.search(r"\w", self._line[self._unread[-1][1] : start]):
            start, _ = self._unread.pop()
        self._unread.append((start, end))
        return end


def _unreadable(text: str) -> Refusal:
    return Refusal(
        f"I cannot read {quoted(text)}. Write a name and then a whole number, like "
        "“ppp 1, reflexes +2, armed combat 2”."
    )
