"""A group's own actions and conditions, as data. `rules.actions.house` makes them playable."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from bot.rules.model import limits
from bot.rules.model.vocabulary import DamageType, Document, Level, Name, Note, Rating, Track

Words = Annotated[list[Name], Field(max_length=12)]
Whom = Literal["actor", "target"]


class Node(Document):
    """It is of one kind, which is the one of these keys that it has."""

    def _require_one_of(self, *keys: str) -> Self:
        if sum(bool(getattr(self, key)) for key in keys) != 1:
            raise ValueError(f"must have exactly one of: {', '.join(keys)}")
        return self


class HouseNeed(Node):
    who: Whom = "actor"
    has: Name | None = None
    lacks: Name | None = None
    item: Name | None = None
    rating: Name | None = None
    at_least: Rating = 1

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        return self._require_one_of("has", "lacks", "item", "rating")


class HouseEffect(Node):
    who: Whom = "target"
    condition: Name | None = None
    end: Name | None = None
    wound: Level | None = None
    type: DamageType = DamageType.CONCUSSIVE
    damage: bool = False
    """The weapon's, as from a Strike."""
    push: int = Field(default=0, ge=0, le=100)
    disarm: bool = False
    say: Note = ""
    horror: int | None = Field(default=None, ge=1, le=12)
    """One of the Twelve Horrors, by its number."""
    level: Level = Level.SHAKEN
    """Of that horror."""

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if self.who == "actor" and (self.damage or self.push or self.disarm or self.horror):
            raise ValueError("can only befall the target")
        if self.level.track is not Track.MENTAL:
            raise ValueError("must have a level from shaken to broken")
        if self.level is not Level.SHAKEN and not self.horror:
            raise ValueError("has a level, which only a horror takes")
        kinds = ("condition", "end", "wound", "damage", "push", "disarm", "say", "horror")
        return self._require_one_of(*kinds)


Effects = Annotated[list[HouseEffect], Field(max_length=limits.HOUSE_NODES)]


class HouseAction(Document):
    ap: int = Field(default=2, ge=0, le=20)
    summary: Note = ""
    skill: Note = ""
    against: Note = ""
    """What the target rolls, or "defense" for their best in melee."""
    tn: Rating | None = None
    surcharge: Rating = 0
    carries: Literal["touch", "voice", "sight"] | None = None
    hands: int | None = Field(default=None, ge=0, le=2)
    """The free hands that it takes. If left out: its weapon's, or one for a hold, or none."""
    posture: Literal["any", "upright", "settled"] = "any"
    moves: bool = False
    maneuver: bool = True
    """Whether a hit can become it, where it costs 2 AP and the target's body opposes it."""
    only: Words = []
    """The characters or templates that have it. With none, everyone does."""
    targets: int = Field(default=1, ge=1, le=limits.HOUSE_TARGETS)
    area: int = Field(default=0, ge=0, le=limits.HOUSE_AREA_FEET)
    """It catches everyone within this many feet of where it is aimed, or else of its actor."""
    needs: list[HouseNeed] = Field(default=[], max_length=limits.HOUSE_NODES)
    effects: Effects = []
    on_failure: Effects = []

    @model_validator(mode="after")
    def _has_one_test(self) -> Self:
        if self.against and self.tn is not None:
            raise ValueError("has both against and tn, and can be rolled against only one")
        if self.area and self.targets > 1:
            raise ValueError("has both area and targets, and an area catches whoever is in it")
        if self.area and self.carries == "touch":
            raise ValueError("has an area, so it must carry by voice or sight")
        return self


class HouseModifier(Document):
    amount: Rating
    tests: Words = ["all tests"]
    on: Literal["tn", "total", "attackers"] = "tn"


class HouseCondition(Document):
    summary: Note = ""
    modifiers: list[HouseModifier] = Field(default=[], max_length=limits.HOUSE_NODES)
    bans: Words = []
    rounds: int = Field(default=0, ge=0, le=limits.NUMBER)
    hours: int = Field(default=0, ge=0, le=limits.HOURS)
    lasts: Literal["scene", "rest", "ended"] | None = None
    """With no duration at all, it lasts for the scene."""

    @model_validator(mode="after")
    def _has_one_duration(self) -> Self:
        if sum(map(bool, (self.rounds, self.hours, self.lasts))) > 1:
            raise ValueError("can have only one of rounds, hours and lasts")
        return self
