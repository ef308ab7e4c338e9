"""What is written on a character sheet. This is also the exchange format."""

import math
from enum import StrEnum
from typing import Annotated, Any, Final, Literal, Self

from pydantic import Field, ModelWrapValidatorHandler, model_validator
from pydantic.json_schema import SkipJsonSchema

from bot.rules.model import limits, old_gear
from bot.rules.model.belongings import Item
from bot.rules.model.bodies import Body, Size
from bot.rules.model.causes import Caused
from bot.rules.model.conditions import DECLARED, ENTANGLED_ARM, Grip, Kind, Limbs
from bot.rules.model.gear import (
    LOWEST_CRITICAL_THRESHOLD,
    Armor,
    BadassItem,
    CriticalThreshold,
    Weapon,
)
from bot.rules.model.handouts import MediaKey
from bot.rules.model.tables import Thresholds
from bot.rules.model.vocabulary import (
    BOXES,
    Count,
    DamageType,
    Document,
    Level,
    Location,
    Name,
    Note,
    RadTable,
    Rating,
    Side,
    Split,
    Status,
    Track,
)

FORMAT: Final = 3
"""Of the files that this version writes."""
_IN_THE_BOOK = {kind.id: kind for kind in DECLARED}

Ratings = Annotated[dict[Name, Rating], Field(max_length=limits.TABLE_ROWS)]
TagList = Annotated[list[Name], Field(max_length=12)]


class Stage(Document):
    level: Level
    months: Count


def _is_empty(value: object) -> bool:
    return not value


class Box(Document):
    """A filled box, as a later wound found it."""

    number: int
    rank: int
    cause: Caused = None


class Landing(Document):
    """How a wound came by its box."""

    number: int
    """Its place in the order of its bearer's wounds."""
    dealt: Level
    beside: list[Box] = []
    """The boxes that were filled already, if they made it overflow."""

    @property
    def boxes(self) -> tuple[int, ...]:
        ranks = [box.rank for box in self.beside]
        return tuple(map(ranks.count, (1, 2, 3, 4)))


class Wound(Document):
    level: Level
    location: Location | None = None
    type: DamageType | None = None
    source: Note = ""
    note: Note = ""
    permanent: bool = False
    recovery: list[Stage] = Field(default_factory=list, max_length=4)
    """The stages that an injury's Mental Trauma steps down through, the present one first."""
    taunt_in: int | None = None
    """The scene in which an enemy caused it, by a taunt or a spell."""
    secret: bool = False
    """Whether its source and note are for the GM alone."""
    scene: int | None = None
    """The scene in which it was taken, for that scene's recap."""
    hours: int = Field(default=0, ge=0, le=limits.HOURS)
    """How long it has been mending. For an injury's Trauma, since its last whole month."""
    cause: Caused = None
    marked_by: Caused = None
    """The cause of its (P), where a R.A.D. gave it that."""
    landing: SkipJsonSchema[Landing | None] = Field(default=None, exclude_if=_is_empty)

    @property
    def rad_key(self) -> str | None:
        """The source that stands for its being in box 12, and so for its R.A.D."""
        return f"rad {self.landing.number}" if self.landing else None


class Edge(StrEnum):
    TURN_START = "turn start"
    TURN_END = "turn end"
    ROUND_END = "round end"
    SCENE_END = "scene end"
    HOUR = "hour"
    REST = "rest"


class Timer(Document):
    """Runs out once `edge` has passed `count` times. `whose` defaults to the bearer."""

    edge: Edge
    whose: int | None = None
    count: int = Field(default=1, ge=1, le=limits.HOURS)


class Hazard(Document):
    """Harm from the surroundings. With a TN it is resisted; with locations, armor counts."""

    name: Name
    physical: Level | None = None
    mental: Level | None = None
    type: DamageType = DamageType.CHEMICALS
    tn: int | None = Field(default=None, ge=-limits.NUMBER, le=100 * limits.NUMBER)
    scaling: Rating = 0
    """Added to the TN each time that it comes due again."""
    location: Location | None = None
    also: list[Location] = Field(default=[], max_length=len(Location))
    """The other locations that it is split among."""
    split: Split = Split.PRIMARY
    armor: bool | None = None
    """Whether armor counts, where the location does not say."""
    shield: bool = False
    resisted: bool = True
    """Whether the mind makes its test."""
    horror: int | None = Field(default=None, ge=1, le=12)
    """The one that its threat to the mind counts as."""


class Condition(Document):
    name: Name
    """Its kind's id, or the name of an effect that a GM made up."""
    other: int | None = None
    amount: int = Field(default=0, ge=-limits.NUMBER * 10, le=limits.NUMBER * 10)
    note: Note = ""
    """Only ever shown. No rule reads it."""
    timer: Timer | None = None
    applies_to: TagList = []
    """For a custom effect: the tags of the tests whose TN moves by `amount`."""
    on_total: bool = False
    once: bool = False
    until_treated: bool = False
    hazard: Hazard | None = None
    secret: bool = False
    limbs: Limbs | None = None
    """For a binding. With none named, it ties the hands."""
    grip: Grip | None = None
    location: Location | None = None
    """The Hit Location that is aimed at, or the arm that is entangled."""
    hands: int = Field(default=1, ge=1, le=2, exclude_if=lambda hands: hands == 1)
    """How many of the other's hands a hold or a choke takes."""
    at_mercy: bool = Field(default=False, exclude_if=_is_empty)
    """Whether an Execution Position rests on its bearer's being unable to resist."""
    tactic: Name | None = None
    """What it is about: an action that no longer impresses or is assisted, or an Aim's weapon."""
    cause: Caused = None
    replaced: SkipJsonSchema[list["Condition"]] = Field(default_factory=list, exclude_if=_is_empty)
    """Those that it put an end to, which come back if it is voided."""

    def is_a(self, *kinds: Kind) -> bool:
        name = self.name
        for kind in kinds:  # noqa: SIM110 - a fight asks this more than anything else
            if kind.id == name:
                return True
        return False

    @property
    def kind(self) -> Kind | None:
        """Its declaration in the book. Rules ask `Play.kind`, which also knows a group's own."""
        return _IN_THE_BOOK.get(self.name)

    @property
    def by_whip(self) -> bool:
        return self.grip not in {None, Grip.REAR}

    @property
    def is_concealed(self) -> bool:
        """Whether it is a GM's own effect, of which players do not know even the name."""
        return self.secret and self.kind is None

    @property
    def bookkeeping(self) -> bool:
        return self.kind is not None and self.kind.bookkeeping

    @property
    def label(self) -> str:
        return self.kind.label if self.kind else self.name[0].upper() + self.name[1:]

    @property
    def reads(self) -> str:
        """As in "Brom is Prone"."""
        return (self.kind and self.kind.reads) or f"is {self.label}"


class HorrorState(Document):
    exposures: int = Field(default=0, ge=0, le=3)
    badge: bool = False
    fractured: bool = False


class Exposure(Document):
    """One step in a character's history with a horror: a test, or the GM's amendment."""

    incident: int | None = None
    fractures: bool = False
    sets_exposures: int | None = None
    secret: bool = False
    cause: Caused = None
    before: HorrorState = Field(default_factory=HorrorState)
    incident_before: int | None = None
    resolved_before: bool = False


class HorrorRecord(HorrorState):
    horror: int = Field(ge=1, le=12)
    condition: Note = ""
    """The name of the permanent condition that a fracture left."""
    resolved: bool = False
    incident: int | None = None
    known: HorrorState | None = None
    """What the player last saw, while secret tests have moved the truth on."""
    history: SkipJsonSchema[list[Exposure]] = Field(default_factory=list, exclude_if=_is_empty)
    """The latest steps, which a void plays again without its own."""


class Penalty(Document):
    amount: Rating
    applies_to: TagList
    unless_adapted: bool = False


class Injury(Document):
    name: Name
    penalties: list[Penalty] = Field(default=[], max_length=6)
    pace: int = Field(default=100, ge=0, le=100)
    """Movement, in percent, until a prosthetic makes up for it."""
    note: Note = ""
    breath: int = Field(default=100, ge=0, le=100)
    """How long breath can be held, in percent."""
    hands_lost: int = Field(default=0, ge=0, le=2)
    side: Side | None = Field(default=None, exclude_if=_is_empty)
    cause: Caused = None


class Prosthetic(Document):
    name: Name
    injury: Name | None = None
    cost: float = Field(default=0, ge=0, le=20)


class Spell(Document):
    name: Name
    power: int = Field(default=0, ge=0, le=3)
    level: Level | None = None
    """What it does to a target. The level's name says which track."""
    type: DamageType = DamageType.ARCANE
    critical_threshold: CriticalThreshold = LOWEST_CRITICAL_THRESHOLD
    drain: Level | None = None
    heals: Level | None = None
    """The worst wound that it can heal."""
    note: Note = ""


class Mount(Document):
    name: Name = "Mount"
    speed: Rating
    stamina: Rating = 0


class StandingOrder(StrEnum):
    ASK = "ask"
    ATTACK = "attack"
    BLOCK = "block"
    TRIP = "trip"
    GRAB = "grab"
    LEAVING = "leaving"
    """Saved for whoever leaves reach. Then an NPC attacks, and a player is asked."""
    NONE = "none"


class Tactic(StrEnum):
    """How a fighter goes about a turn that it plays by itself."""

    BY_GEAR = "by gear"
    BRAWLER = "brawler"
    SKIRMISHER = "skirmisher"
    GUARD = "guard"
    BEAST = "beast"
    COWARD = "coward"


class Sheet(Document):
    format: Literal[1, 2, 3] = FORMAT
    name: Name
    prisms: Ratings = {}
    attributes: Ratings = {}
    skills: Ratings = {}
    weapons: list[Weapon] = Field(default=[], max_length=limits.GEAR)
    armor: list[Armor] = Field(default=[], max_length=limits.GEAR)
    held: dict[Side, Name] = {}
    """The weapon, shield or item in each hand. One that takes two is in both."""
    physical_trauma: list[Wound] = []
    mental_trauma: list[Wound] = []
    conditions: list[Condition] = []
    status: Status = Status.ALIVE

    tab: Rating = 0
    favor: Count = 0
    load: Count = 0
    sees_in_dark: bool = False
    terror_level: int = Field(default=0, ge=0, le=20)
    incorporeal: bool = False
    size: Size = Size.HUMAN
    body: Body = Body.HUMAN
    physical_thresholds: Thresholds | None = None
    mental_thresholds: Thresholds | None = None
    armor_penalty: int = Field(default=0, ge=0, le=7)
    armor_speed_loss: int = Field(default=0, ge=0, le=10)
    badass_armor: list[BadassItem] = Field(default=[], max_length=limits.RECORD_LINES)
    spells: list[Spell] = Field(default=[], max_length=limits.RECORD_LINES)
    horrors: list[HorrorRecord] = Field(default=[], max_length=12)
    injuries: list[Injury] = Field(default=[], max_length=limits.RECORD_LINES)
    prosthetics: list[Prosthetic] = Field(default=[], max_length=limits.RECORD_LINES)
    mount: Mount | None = None
    owed: list[RadTable] = Field(default=[], max_length=limits.NUMBER)
    marked_for_death: bool = False
    epitaph: Note = ""
    portrait: MediaKey | None = Field(default=None, exclude_if=_is_empty)
    defense: Name | None = None
    """The defense that it prefers, or "ask"."""
    always_strike: bool = False
    interception: StandingOrder | None = None
    """What it does about a foe who leaves its reach. An NPC attacks, and a player is asked."""
    tactic: Tactic = Field(default=Tactic.BY_GEAR, exclude_if=lambda way: way is Tactic.BY_GEAR)
    merciless: bool = Field(default=False, exclude_if=_is_empty)
    """Whether its tactic finishes off the fallen."""
    notes: Note = ""
    notebook: list[Note] = Field(default=[], max_length=limits.NOTES)
    items: list[Item] = Field(default=[], max_length=limits.ITEMS)

    @model_validator(mode="wrap")
    @classmethod
    def _starts_with_a_pair(cls, given: Any, read: ModelWrapValidatorHandler[Self]) -> Self:  # noqa: ANN401
        """A sheet that does not say what is in hand holds its usual weapon, and a shield."""
        if not isinstance(given, dict) or "held" in given:
            return read(given)
        sheet = read(old_gear.with_dropped_apart(given))
        sheet.held = sheet._usual_pair(old_gear.not_ready(given))
        return sheet

    def _usual_pair(self, stowed: list[object]) -> dict[Side, str]:
        free = self.arms if self.has_hands else []
        weapons = (x for x in self.weapons_by_habit if 0 < x.hands_needed <= len(free))
        weapon = next((x for x in weapons if x.name not in stowed), None)
        shields = (x for x in self.armor if x.is_shield and not x.whole_broken)
        shield = next((x for x in shields if x.name not in stowed and x.side in free), None)
        held = {}
        if shield and len(free) > (weapon.hands_needed if weapon else 0):
            held[shield.side] = shield.name
            free.remove(shield.side)
        if weapon:
            held |= dict.fromkeys(free[: weapon.hands_needed], weapon.name)
        return held

    @model_validator(mode="after")
    def _fits_the_tracks(self) -> Self:
        for track in Track:
            if not (wounds := self.trauma(track)):
                continue
            for wound in wounds:
                if wound.level.track is not track:
                    raise ValueError(f"{wound.level} is not a level of {track}_trauma")
            for rank, (filled, boxes) in enumerate(zip(self.boxes(track), BOXES, strict=True), 1):
                if filled > boxes:
                    level = Level.of(track, rank)
                    raise ValueError(f"{track}_trauma has {filled} {level}; a track holds {boxes}")
        return self

    def trauma(self, track: Track) -> list[Wound]:
        return self.physical_trauma if track is Track.PHYSICAL else self.mental_trauma

    def boxes(self, track: Track) -> tuple[int, ...]:
        """How many boxes are filled at each level."""
        ranks = [wound.level.rank for wound in self.trauma(track)]
        return tuple(map(ranks.count, (1, 2, 3, 4)))

    def rating(self, key: str) -> int:
        if key == "tab":
            return self.tab
        written = self.skills.get(key) or self.prisms.get(key) or self.attributes.get(key, 0)
        return written - spirit_lost(self.cyborg_tenths) if key == "spirit" else written

    @property
    def cyborg_tenths(self) -> int:
        """Only whole tenths count toward losing Spirit."""
        return math.floor(round(self.cyborg_cost * 10, 6))

    @property
    def cyborg_cost(self) -> float:
        return round(sum(part.cost for part in self.prosthetics), 6)

    @property
    def carried(self) -> float:
        """In pounds: its gear and its items, and any `load` besides."""
        weapons = sum(weapon.weight * _how_many(weapon) for weapon in self.weapons)
        armor = sum(piece.weight for piece in self.armor)
        return round(self.load + weapons + armor + sum(item.pounds for item in self.items), 2)

    @property
    def hauled(self) -> float:
        """In pounds: all that goes along when it moves."""
        return self.carried

    def is_eased(self, injury: Injury, penalty: Penalty) -> bool:
        """Whether a prosthetic lifts a penalty. A plain leg restores the pace, but never all."""
        parts = [part for part in self.prosthetics if part.injury == injury.name]
        if not (parts and penalty.unless_adapted):
            return False
        would_lift_all = injury.pace < 100 and all(x.unless_adapted for x in injury.penalties)
        return not would_lift_all or any(part.cost for part in parts)

    @property
    def arms(self) -> list[Side]:
        """The sides that have a hand. A prosthetic gives back the one that it was fitted for."""
        if not self.has_hands:
            return [Side.RIGHT]  # Its jaws or its coils, which can keep up one hold.
        sides = [Side.RIGHT, Side.LEFT]
        if not self.injuries:
            return sides
        fitted = [part.injury for part in self.prosthetics]
        for injury in self.injuries:
            if injury.name in fitted:
                fitted.remove(injury.name)
                continue
            for _ in range(min(injury.hands_lost, len(sides))):
                sides.remove(injury.side if injury.side and injury.side in sides else sides[-1])
        return sides

    @property
    def has_hands(self) -> bool:
        return self.body is Body.HUMAN

    @property
    def hands(self) -> int:
        return len(self.arms) if self.has_hands else 0

    @property
    def usable_arms(self) -> list[Side]:
        """Those that are not entangled. An entangled arm keeps what it holds, to no purpose."""
        sides = self.arms
        for condition in self.conditions:
            if sides and condition.name == ENTANGLED_ARM.id:
                named = condition.location.side if condition.location else None
                sides.remove(named if named and named in sides else sides[0])
        return sides

    @property
    def free_arms(self) -> list[Side]:
        """Those that could take a thing, once they had put away what they hold."""
        return self.usable_arms

    def is_ready(self, gear: Weapon | Armor) -> bool:
        """Whether it is in all the hands that it takes, and they can be used."""
        wanted = gear.hands_needed if isinstance(gear, Weapon) else 1
        if not wanted or gear.name not in self.held.values():
            return not wanted
        return [*map(self.held.get, self.usable_arms)].count(gear.name) >= wanted

    @property
    def weapons_by_habit(self) -> list[Weapon]:
        """Those in hand first, then as listed."""
        if len(self.weapons) < 2:
            return list(self.weapons)
        return sorted(self.weapons, key=lambda weapon: weapon.name not in self.held.values())

    @property
    def held_weapon(self) -> Weapon | None:
        """The weapon that is ready for use."""
        return next(filter(self.is_ready, self.weapons_by_habit), None)

    @property
    def weapon_to_lose(self) -> Weapon | None:
        """The weapon that a disarm would take, which claws are not."""
        return next((x for x in self.weapons_by_habit if x.name in self.held.values()), None)

    @property
    def shield(self) -> Armor | None:
        """The shield that is ready for use."""
        shields = (piece for piece in self.armor if piece.is_shield and not piece.whole_broken)
        return next(filter(self.is_ready, shields), None)


def _how_many(weapon: Weapon) -> int:
    return weapon.ammunition if weapon.thrown and weapon.ammunition is not None else 1


def spirit_lost(cyborg_tenths: int) -> int:
    return (cyborg_tenths + 5) // 10
