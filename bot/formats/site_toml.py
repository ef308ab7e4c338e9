"""Reading a site's own file, which is TOML. docs/site-files.md lists its keys."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from bot.formats import statline, toml_text, uploads
from bot.formats.site_toml_keys import (
    ClosableKeys,
    ContainerKeys,
    EndingKeys,
    FileKeys,
    FoesKeys,
    HorrorKeys,
    ItemKeys,
    Keys,
    RoomKeys,
    StairsKeys,
    TopicKeys,
    TrapKeys,
)
from bot.rules.harm import hazards
from bot.rules.harm.horror import HORRORS
from bot.rules.model import limits
from bot.rules.model.belongings import Item
from bot.rules.model.light import Light
from bot.rules.model.sites import (
    Container,
    Dread,
    Ending,
    Fitting,
    Foe,
    Part,
    Plan,
    Room,
    Stairs,
    Topic,
    Trap,
)
from bot.rules.model.squares import Square
from bot.rules.model.stats import key_for
from bot.rules.model.tables import Tables
from bot.rules.model.vocabulary import DAMAGE_TYPES, LEVELS
from bot.rules.sites import stocking
from bot.text.names import Index, quoted, tidy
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


E = TypeVar("E", bound=Keys)


def read(text: str, tables: Tables, name: str) -> SiteText:
    """`name` is for a file that gives none."""
    data = toml_text.parse(text, _MOST_VALUES)
    with uploads.located("That site"):
        return _Reader(tables).site(data, name)


def read_part(key: str, entry: Table, tables: Tables) -> Part:
    """One table of the list under that key, other than foes."""
    reader = _Reader(tables)
    makers: dict[str, tuple[type[Keys], Callable[[Any], Part]]] = {
        "rooms": (RoomKeys, reader.room),
        "doors": (ClosableKeys, reader.door),
        "traps": (TrapKeys, reader.trap),
        "containers": (ContainerKeys, reader.container),
        "stairs": (StairsKeys, reader.stairs),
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
        file = FileKeys.model_validate(data)
        if file.grid.strip() and file.map:
            raise Refusal("It gives both a grid and a map. Leave one out.")
        if not (file.grid.strip() or file.map):
            raise Refusal(
                "grid is missing. Draw the map there, or name a saved one with map. Either goes "
                "above the first [table]."
            )
        most = limits.SITE_THINGS
        rooms = self.each("rooms", file.rooms, RoomKeys, self.room, limits.ROOMS, "at")
        self.read_foes(file.foes, None)
        plan = Plan(
            name=file.name or name,
            story=file.story,
            light=_pick("light", LIGHTS, file.light),
            start=file.start,
            rooms=rooms,
            foes=tuple(self.foes),
            doors=self.each("doors", file.doors, ClosableKeys, self.door, limits.DOORS),
            traps=self.each("traps", file.traps, TrapKeys, self.trap, most),
            containers=self.each(
                "containers", file.containers, ContainerKeys, self.container, most
            ),
            stairs=self.each("stairs", file.stairs, StairsKeys, self.stairs, most),
        )
        return SiteText(plan, file.grid, file.map or "", self.unplaced, self.rooms_of_foes)

    def room(self, room: RoomKeys) -> Room:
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
            entry = HorrorKeys.model_validate(
                given if isinstance(given, dict) else {"horror": given}
            )
            # Their names hold commas, so semicolons also part them.
            named = (HORRORS.pick_many(part.strip()) for part in entry.horror.split(";"))
            names = dict.fromkeys(horror.name for horrors in named for horror in horrors)
            return Dread(horror="; ".join(names), level=LEVELS.pick(entry.level))

    def read_foes(self, given: object, room: Square | None) -> None:
        if isinstance(given, dict) and "name" in map(key_for, given):
            given = [given]
        self.each(
            "foes", given, FoesKeys, lambda foes: self.add(foes, room), limits.SITE_FOES, "count"
        )

    def add(self, foes: FoesKeys, room: Square | None) -> None:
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

    def foe(self, foes: FoesKeys, at: Square) -> Foe:
        if foes.stats and foes.template:
            raise Refusal("It has both stats and a template. Leave one out.")
        with uploads.located("stats"):
            statline.parse(foes.stats, self.tables)
        topics = self.each("topics", foes.topics, TopicKeys, self.topic, limits.TOPICS)
        as_given = foes.model_dump(include={"name", "stats", "leader", "heroes", "says", "runs"})
        template = foes.template or foes.name
        return Foe(at=at, template=template, items=self.lots(foes.items), topics=topics, **as_given)

    def topic(self, topic: TopicKeys) -> Topic:
        if bool(topic.tn) != bool(topic.otherwise):
            raise Refusal("A tn goes with otherwise, the answer if it is missed. Give both.")
        return Topic(**topic.model_dump())

    def door(self, door: ClosableKeys) -> Fitting:
        return Fitting(at=door.at, secret=door.secret, lock=door.lock)

    def trap(self, trap: TrapKeys) -> Trap:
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

    def container(self, box: ContainerKeys) -> Container:
        items = self.lots(box.items)
        return Container(at=box.at, name=box.name, lock=box.lock, secret=box.secret, items=items)

    def lots(self, given: object) -> tuple[Item, ...]:
        lots = self.each("items", given, ItemKeys, self.items, limits.ITEMS, "count")
        return tuple(item for lot in lots for item in lot)

    def items(self, item: ItemKeys) -> list[Item]:
        if item.weapon or item.armor or not item.gear:
            given = item.model_dump(mode="json", exclude={"gear"})
            return [Item.model_validate(uploads.tidied_object(given))]
        details = {"weight": item.weight, "flame": item.flame}
        found = stocking.items_named(item.name, item.count, self.tables)
        return [piece.model_copy(update=details) for piece in found]

    def stairs(self, stairs: StairsKeys) -> Stairs:
        endings = self.each(
            "endings", stairs.endings, EndingKeys, lambda x: Ending(**x.model_dump()), limits.TOPICS
        )
        if endings and stairs.to:
            raise Refusal("Only stairs that lead out have endings. Leave out to, or them.")
        return Stairs(
            at=stairs.at, name=stairs.name, to=stairs.to, arrive=stairs.arrive, endings=endings
        )
