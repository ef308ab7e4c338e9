"""Reading a site's own file, which is TOML. docs/site-files.md lists its keys."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    model_validator,
)

from bot.formats import statline, toml_text, uploads
from bot.rules.harm import hazards
from bot.rules.harm.horror import HORRORS
from bot.rules.model import limits
from bot.rules.model.belongings import Item, ItemCount
from bot.rules.model.gear import Armor, Pounds, Weapon
from bot.rules.model.light import Flame, Light
from bot.rules.model.sites import (
    Container,
    Dread,
    Ending,
    Fitting,
    Foe,
    Lock,
    Part,
    Plan,
    Prose,
    Room,
    Stairs,
    Tn,
    Topic,
    Trap,
)
from bot.rules.model.squares import Square
from bot.rules.model.stats import key_for
from bot.rules.model.tables import Tables
from bot.rules.model.vocabulary import DAMAGE_TYPES, LEVELS, Document, Name
from bot.rules.sites import stocking
from bot.text.names import Index, quoted, tidy, tidy_lines
from bot.text.refusal import Refusal

T = TypeVar("T")
Table = dict[str, Any]

LIGHTS = Index(
    "light", [(name, light) for light in Light for name in (light.name.lower(), light.words)]
)
_MOST_VALUES = 2 * limits.FILE_VALUES


class Unplaced(NamedTuple):
    """Foes that the file puts in a room, and on no square."""

    foe: Foe
    """Its square is only its room's."""
    number: int


class SiteText(NamedTuple):
    plan: Plan
    """Not yet checked against the map."""
    grid: str
    map_name: str
    unplaced: list[Unplaced]
    rooms_of_foes: list[tuple[Foe, Square]]
    """Each foe that has a square and is listed under a room, with that room's."""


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


class _Entry(Document):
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


class _File(_Entry):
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


class _Room(_Entry):
    at: At
    name: Line | None = None
    text: Text = ""
    gm_note: Text = ""
    light: Words | None = None
    horror: Any = None
    foes: Any = []


class _Horror(_Entry):
    horror: Words
    level: Words = "shaken"


class _Foes(_Entry):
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


class _Topic(_Entry):
    ask: Words
    answer: Text
    tn: Tn | None = None
    otherwise: Text = ""
    joins: bool = False
    yields: bool = False


class _Closable(_Entry):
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


class _Container(_Closable):
    name: Line = "Chest"
    items: Any = []


class _Item(_Entry):
    name: Line
    count: ItemCount = 1
    weight: Pounds = 0
    gear: bool = True
    """Whether its name is looked up in the catalog."""
    weapon: Weapon | None = None
    armor: Armor | None = None
    flame: Flame | None = None


class _Trap(_Entry):
    at: At
    name: Line = "Trap"
    find: TnToFind = None
    fall: int | None = None
    wound: Words | None = None
    type: Words | None = None
    poison: Words | None = None


class _Stairs(_Entry):
    at: At
    name: Line = "Stairs"
    to: Line | None = None
    arrive: At | None = None
    endings: Any = []


class _Ending(_Entry):
    text: Text
    needs: Line | None = None


E = TypeVar("E", bound=_Entry)


def read(text: str, tables: Tables, name: str) -> SiteText:
    """`name` is for a file that gives none."""
    data = toml_text.parse(text, _MOST_VALUES)
    with uploads.located("That site"):
        return _Reader(tables).site(data, name)


def read_part(key: str, entry: Table, tables: Tables) -> Part:
    """One table of the list under that key, other than foes."""
    reader = _Reader(tables)
    makers: dict[str, tuple[type[_Entry], Callable[[Any], Part]]] = {
        "rooms": (_Room, reader.room),
        "doors": (_Closable, reader.door),
        "traps": (_Trap, reader.trap),
        "containers": (_Container, reader.container),
        "stairs": (_Stairs, reader.stairs),
    }
    kind, make = makers[key]
    return make(kind.model_validate(entry, context=tables.numbers))


def _pick(key: str, index: Index[T], text: str | None) -> T | None:
    with uploads.located(key):
        return None if text is None else index.pick(text)


def _entries(key: str, given: object, most: int, by_name: str) -> Iterator[tuple[str, object]]:
    """Each table of a list, with where it is in the file.

    Where `by_name` is set, a name may stand for its table, and the list may be a table by names.
    A plain value in that is taken for the key `by_name`.
    """
    if isinstance(given, list | dict) and len(given) > most:
        raise Refusal(f"There are more than {most} {key}. Remove some.")
    if isinstance(given, dict) and by_name:
        for name, value in given.items():
            entry = value if isinstance(value, dict) else {by_name: value}
            yield f"{key}.{tidy(name)[: limits.NAME]}", {"name": name} | entry
        return
    for number, value in enumerate(given if isinstance(given, list) else [given], 1):
        yield f"{key} #{number}", {"name": value} if by_name and isinstance(value, str) else value


class _Reader:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.foes: list[Foe] = []
        self.unplaced: list[Unplaced] = []
        self.rooms_of_foes: list[tuple[Foe, Square]] = []

    def each(
        self,
        key: str,
        given: object,
        kind: type[E],
        make: Callable[[E], T],
        most: int,
        by_name: str = "",
    ) -> tuple[T, ...]:
        """Make something of each table under a key. A refusal says which table it was."""
        made = []
        for where, entry in _entries(key, given, most, by_name):
            with uploads.located(where):
                made.append(make(kind.model_validate(entry, context=self.tables.numbers)))
        return tuple(made)

    def site(self, data: Table, name: str) -> SiteText:
        file = _File.model_validate(data)
        if file.grid.strip() and file.map:
            raise Refusal("It gives both a grid and a map. Leave one out.")
        if not (file.grid.strip() or file.map):
            raise Refusal(
                "grid is missing. Draw the map there, or name a saved one with map. Either goes "
                "above the first [table]."
            )
        most = limits.SITE_THINGS
        rooms = self.each("rooms", file.rooms, _Room, self.room, limits.ROOMS, "at")
        self.read_foes(file.foes, None)
        plan = Plan(
            name=file.name or name,
            story=file.story,
            light=_pick("light", LIGHTS, file.light),
            start=file.start,
            rooms=rooms,
            foes=tuple(self.foes),
            doors=self.each("doors", file.doors, _Closable, self.door, limits.DOORS),
            traps=self.each("traps", file.traps, _Trap, self.trap, most),
            containers=self.each("containers", file.containers, _Container, self.container, most),
            stairs=self.each("stairs", file.stairs, _Stairs, self.stairs, most),
        )
        return SiteText(plan, file.grid, file.map or "", self.unplaced, self.rooms_of_foes)

    def room(self, room: _Room) -> Room:
        self.read_foes(room.foes, room.at)
        return Room(
            at=room.at,
            name=room.name,
            text=room.text,
            gm_note=room.gm_note,
            light=_pick("light", LIGHTS, room.light),
            horror=None if room.horror is None else self.horror(room.horror),
        )

    def horror(self, given: object) -> Dread:
        with uploads.located("horror"):
            entry = _Horror.model_validate(given if isinstance(given, dict) else {"horror": given})
            # Their names hold commas, so semicolons also part them.
            named = (HORRORS.pick_many(part.strip()) for part in entry.horror.split(";"))
            names = dict.fromkeys(horror.name for horrors in named for horror in horrors)
            return Dread(horror="; ".join(names), level=LEVELS.pick(entry.level))

    def read_foes(self, given: object, room: Square | None) -> None:
        if isinstance(given, dict) and "name" in map(key_for, given):
            given = [given]
        self.each(
            "foes", given, _Foes, lambda foes: self.add(foes, room), limits.SITE_FOES, "count"
        )

    def add(self, foes: _Foes, room: Square | None) -> None:
        count = foes.count or len(foes.at) or 1
        if count < len(foes.at):
            raise Refusal(f"It has {len(foes.at)} squares for a count of {count}. Make them agree.")
        if not (home := room or next(iter(foes.at), None)):
            raise Refusal(
                f"at is missing. Give {quoted(foes.name)} a square, or list it in a room."
            )
        if count + len(self.foes) + sum(group.number for group in self.unplaced) > limits.SITE_FOES:
            raise Refusal(f"A site holds {limits.SITE_FOES} foes. Remove some.")
        foe = self.foe(foes, home)
        for at in foes.at:
            self.foes.append(foe.model_copy(update={"at": at, "pinned": foes.pinned}))
            if room:
                self.rooms_of_foes.append((self.foes[-1], room))
        if left := count - len(foes.at):
            self.unplaced.append(Unplaced(foe, left))

    def foe(self, foes: _Foes, at: Square) -> Foe:
        if foes.stats and foes.template:
            raise Refusal("It has both stats and a template. Leave one out.")
        with uploads.located("stats"):
            statline.parse(foes.stats, self.tables)
        topics = self.each("topics", foes.topics, _Topic, self.topic, limits.TOPICS)
        as_given = foes.model_dump(include={"name", "stats", "leader", "heroes", "says", "runs"})
        template = foes.template or foes.name
        return Foe(at=at, template=template, items=self.lots(foes.items), topics=topics, **as_given)

    def topic(self, topic: _Topic) -> Topic:
        if bool(topic.tn) != bool(topic.otherwise):
            raise Refusal("A tn goes with otherwise, the answer if it is missed. Give both.")
        return Topic(**topic.model_dump())

    def door(self, door: _Closable) -> Fitting:
        return Fitting(at=door.at, secret=door.secret, lock=door.lock)

    def trap(self, trap: _Trap) -> Trap:
        # Its own hint is about the options of a command.
        poisons = hazards.substance_index().among(lambda _: True)
        poisons.hint = ""
        return Trap(
            at=trap.at,
            name=trap.name,
            find=trap.find or self.tables.numbers.secret_tn,
            fall=trap.fall,
            wound=_pick("wound", LEVELS, trap.wound),
            type=_pick("type", DAMAGE_TYPES, trap.type),
            poison=_pick("poison", poisons, trap.poison),
        )

    def container(self, box: _Container) -> Container:
        items = self.lots(box.items)
        return Container(at=box.at, name=box.name, lock=box.lock, secret=box.secret, items=items)

    def lots(self, given: object) -> tuple[Item, ...]:
        lots = self.each("items", given, _Item, self.items, limits.ITEMS, "count")
        return tuple(item for lot in lots for item in lot)

    def items(self, item: _Item) -> list[Item]:
        if item.weapon or item.armor or not item.gear:
            given = item.model_dump(mode="json", exclude={"gear"})
            return [Item.model_validate(uploads.tidied_object(given))]
        details = {"weight": item.weight, "flame": item.flame}
        found = stocking.items_named(item.name, item.count, self.tables)
        return [piece.model_copy(update=details) for piece in found]

    def stairs(self, stairs: _Stairs) -> Stairs:
        endings = self.each(
            "endings", stairs.endings, _Ending, lambda x: Ending(**x.model_dump()), limits.TOPICS
        )
        if endings and stairs.to:
            raise Refusal("Only stairs that lead out have endings. Leave out to, or them.")
        return Stairs(
            at=stairs.at, name=stairs.name, to=stairs.to, arrive=stairs.arrive, endings=endings
        )
