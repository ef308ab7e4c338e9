"""A declared action, and what is stored when it pauses for a choice."""

from enum import StrEnum
from typing import NamedTuple

from pydantic import Field

from bot.rules.model.dice import Check, Hand, Roll
from bot.rules.model.house import HouseAction
from bot.rules.model.squares import Point, Square
from bot.rules.model.vocabulary import Document, Location, Precision, Split

EXCHANGE = "attack"
"""The action that leaves its maneuver to be chosen once the dice are known."""


class Circumstances(Document):
    """What the people at the table add to a test."""

    advantage: int = 0
    disadvantage: int = 0
    bonus: int = 0
    situation: list[str] = Field(default_factory=list)


class Part(StrEnum):
    """A field of an order that only some actions read."""

    TARGETS = "targets"
    SQUARE = "to"
    WEAPON = "weapon"
    AMOUNT = "amount"
    OPTION = "option"
    SKILL = "skill"
    TN = "tn"
    DEFENSE = "defense"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"
    BONUS = "bonus"
    SITUATION = "situation"
    LOCATIONS = "locations"
    SPLIT = "split"
    PRECISION = "precision"
    SHIELD = "shield"


class Order(Circumstances):
    """One character's declared action. Whatever is left out takes its default."""

    action: str
    actor: int
    targets: list[int] = Field(default_factory=list)
    weapon: str | None = None
    defense: str | None = None
    skill: str | None = None
    option: str | None = None
    tn: int | None = None
    amount: int | None = None
    locations: list[Location] = Field(default_factory=list)
    split: Split = Split.PRIMARY
    precision: Precision | None = None
    shield: bool | None = None
    """The GM's word on whether the shield is in the way."""
    note: str = ""
    to: Square | None = None
    """Where a move is bound, or what a potion or a volley is aimed at."""
    improvised: HouseAction | None = None
    """The test and the effect that an Improvise was given."""
    open_exchange: bool = False
    """Whether the maneuver is still to be chosen once the dice are known."""
    asks_maneuver: bool = False
    """Whether it is chosen even for one who would otherwise just strike."""
    by_gm: bool = False
    force: bool = False

    def gives(self, part: Part) -> bool:
        default = Order.model_fields[part].get_default(call_default_factory=True)
        return bool(getattr(self, part) != default)


class Remedy(NamedTuple):
    label: str
    order: Order


class Step(StrEnum):
    DEFEND = "defend"
    ROLL = "roll"
    EVADE = "evade"
    MANEUVER = "maneuver"
    RULING = "ruling"
    APPLY = "apply"


class Attempt(Document):
    """An action under way: which target and step come next, and the numbers so far."""

    order: Order
    queue: list[int | None]
    """One entry for each resolution, such as each arrow."""
    index: int = 0
    step: Step = Step.DEFEND
    answers: dict[Step, str] = Field(default_factory=dict)
    check: Check | None = None
    maneuvers: dict[str, Check] = Field(default_factory=dict)
    shared_roll: Roll | None = None
    landed: int = 0
    lands_at: Point | None = None
    """Where a potion that missed came down."""


class Choice(Document):
    """A paused action. It waits on the actor's record until answered or defaulted."""

    id: int
    chooser: int | None
    """None is the GM."""
    prompt: str
    options: list[str]
    default: str
    attempt: Attempt
    hand: Hand
    command: int | None = None
    """The command that began the action, of which the answer is a later step."""
