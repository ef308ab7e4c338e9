"""The keys of each table in a site's own file, and how loosely they may be written."""

from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    model_validator,
)

from bot.rules.model import limits
from bot.rules.model.belongings import ItemCount
from bot.rules.model.gear import Armor, Pounds, Weapon
from bot.rules.model.light import Flame
from bot.rules.model.sites import (
    Lock,
    Prose,
    Tn,
)
from bot.rules.model.squares import Square
from bot.rules.model.stats import key_for
from bot.rules.model.vocabulary import Document, Name
from bot.text.names import tidy, tidy_lines
from bot.text.refusal import Refusal


def _square(value: object) -> Square:
    if not (isinstance(value, str) and (square := Square.named(value))):
        raise ValueError('should be a square in quotes, such as "C3"')
    return square


def _line(value: object) -> object:
    return tidy(value) if isinstance(value, str) else value


def _listed(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _true_is(stand_in: str) -> BeforeValidator:
    """For a TN that may be given as true, and is then that stand-in."""

    def convert(value: object, info: ValidationInfo) -> object:
        if isinstance(value, bool):
            return getattr(info.context, stand_in) if value else None
        return value

    return BeforeValidator(convert)


At = Annotated[Square, BeforeValidator(_square)]
Line = Annotated[Name, BeforeValidator(_line)]
Text = Annotated[Prose, AfterValidator(tidy_lines)]
Words = Annotated[str, Field(max_length=limits.NOTE), BeforeValidator(_line)]
TnToFind = Annotated[Tn | None, _true_is("secret_tn")]
TnToPick = Annotated[Tn | None, _true_is("lock_tn")]


class Keys(Document):
    """A table of the file. Its keys may be in any case, and an empty text is left out."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _respelled(cls, given: object) -> object:
        if not isinstance(given, dict):
            raise ValueError("should be a table of keys and values")
        keys = {key_for(key): value for key, value in given.items()}
        if len(keys) < len(given):
            raise ValueError("has two keys that mean the same")
        return {key: value for key, value in keys.items() if value != ""}


class FileKeys(Keys):
    name: Line | None = None
    story: Text = ""
    light: Words = "good"
    start: At | None = None
    grid: str = ""
    map: Line | None = None
    rooms: Any = []
    foes: Any = []
    doors: Any = []
    traps: Any = []
    containers: Any = []
    stairs: Any = []


class RoomKeys(Keys):
    at: At
    name: Line | None = None
    text: Text = ""
    gm_note: Text = ""
    light: Words | None = None
    horror: Any = None
    foes: Any = []


class HorrorKeys(Keys):
    horror: Words
    level: Words = "shaken"


class FoesKeys(Keys):
    name: Line
    template: Line | None = None
    count: Annotated[int, Field(ge=1, le=limits.SITE_FOES)] | None = None
    at: Annotated[list[At], Field(max_length=limits.SITE_FOES), BeforeValidator(_listed)] = []
    pinned: bool = True
    stats: Text = ""
    items: Any = []
    leader: bool = False
    heroes: int = 1
    says: Text = ""
    topics: Any = []
    runs: bool = False


class TopicKeys(Keys):
    ask: Words
    answer: Text
    tn: Tn | None = None
    otherwise: Text = ""
    joins: bool = False
    yields: bool = False


class ClosableKeys(Keys):
    at: At
    secret: TnToFind = None
    locked: TnToPick = None
    key: Line | None = None
    barred: bool = False

    @property
    def lock(self) -> Lock | None:
        if self.barred and (self.locked or self.key):
            raise Refusal("What is barred opens only by force. Leave out barred, or the lock.")
        if self.barred or self.locked or self.key:
            return Lock(tn=self.locked, key=self.key)
        return None


class ContainerKeys(ClosableKeys):
    name: Line = "Chest"
    items: Any = []


class ItemKeys(Keys):
    name: Line
    count: ItemCount = 1
    weight: Pounds = 0
    gear: bool = True
    """Whether its name is looked up in the catalog."""
    weapon: Weapon | None = None
    armor: Armor | None = None
    flame: Flame | None = None


class TrapKeys(Keys):
    at: At
    name: Line = "Trap"
    find: TnToFind = None
    fall: int | None = None
    wound: Words | None = None
    type: Words | None = None
    poison: Words | None = None


class StairsKeys(Keys):
    at: At
    name: Line = "Stairs"
    to: Line | None = None
    arrive: At | None = None
    endings: Any = []


class EndingKeys(Keys):
    text: Text
    needs: Line | None = None
