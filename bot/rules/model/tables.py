"""The stand-in tables, and a server's replacements laid over them."""

import tomllib
from collections.abc import Mapping
from functools import cache, cached_property
from importlib import resources
from itertools import groupby
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, Field, model_validator

from bot.rules.model.bodies import Size
from bot.rules.model.dice import D12
from bot.rules.model.gear import ArmorStats, CriticalThreshold, Pounds, WeaponStats
from bot.rules.model.house import HouseAction, HouseCondition
from bot.rules.model.sites import Tn
from bot.rules.model.stats import PRISMS, Stats
from bot.rules.model.table_values import WHOLE, faces_in, span_of, unchanged
from bot.rules.model.vocabulary import Count, Document, Fate, Level, Name, RadTable, Rating
from bot.text.names import series

T = TypeVar("T")
Replacements = dict[str, dict[str, Any]]
"""Section, then row, then that row's value, as in the TOML file."""

Thresholds = Annotated[list[Annotated[int, Field(ge=0, le=9)]], Field(min_length=12, max_length=12)]
Positive = Annotated[int, Field(ge=1, le=1000)]
BodyPounds = Annotated[int, Field(ge=1, le=100_000)]
ActionPoints = Annotated[int, Field(ge=0, le=20)]


def data_text(name: str) -> str:
    return resources.files("bot.rules").joinpath("data", name).read_text("utf-8")


def data(name: str) -> dict[str, Any]:
    return tomllib.loads(data_text(name))


def _covers_the_die(rows: dict[str, Fate]) -> dict[str, Fate]:
    faces = [face for span in rows for face in faces_in(span)]
    gaps = [str(face) for face in range(1, D12 + 1) if face not in faces]
    overlaps = [str(face) for face in range(1, D12 + 1) if faces.count(face) > 1]
    faults = [f"has a gap at {series(gaps)}"] if gaps else []
    faults += [f"has an overlap at {series(overlaps)}"] if overlaps else []
    if faults:
        raise ValueError(" and ".join(faults))
    return rows


def _unbroken(rows: dict[int, T]) -> dict[int, T]:
    if gaps := [str(row) for row in range(min(rows), max(rows)) if row not in rows]:
        raise ValueError(f"has a gap: no row for {series(gaps[:5])}")
    return rows


def nearest_row(rows: Mapping[int, object], rating: int) -> int:
    return max(min(rows), min(rating, max(rows)))


class Switches(Document):
    exploding_die: bool
    natural_one_fails: bool


class Numbers(Document):
    undefended_tn: Rating
    prone_target: Rating
    prone_attacker: Rating
    close_range: Rating
    long_range: Rating
    heavy_suppression: Rating
    ranged_defense: Positive
    initiative_die: Positive
    carrying_capacity: Positive
    capacity_per_strength: Count
    capacity_per_size: Positive
    bleeding_rounds: Positive
    fatal_bleeding_rounds: Positive
    fatal_bleeding_tn: Rating
    slow_choke_rounds: Positive
    drowning_rounds: Positive
    scatter_yards: Positive
    concealment_tn: Rating
    morale_tn: Rating
    lay_in_wait_ap: ActionPoints
    aggressive_riding_ap: ActionPoints
    mounting_ap: ActionPoints
    saddle_feet: Positive
    water_softens: Count
    large_squares: Annotated[int, Field(ge=1, le=6)]
    huge_squares: Annotated[int, Field(ge=1, le=6)]
    unpriced_ap: ActionPoints
    stow_ap: ActionPoints
    small_pounds: BodyPounds
    human_pounds: BodyPounds
    large_pounds: BodyPounds
    huge_pounds: BodyPounds
    sizes_too_big: Positive
    extraordinary_strength: Rating
    change_target_degrees: Positive
    reach_feet: Positive
    long_reach_feet: Positive
    jump_feet: Positive
    parkour_feet: Positive
    bow_close_yards: Positive
    bow_effective_yards: Positive
    bow_long_yards: Positive
    thrown_close_yards: Positive
    thrown_effective_yards: Positive
    thrown_long_yards: Positive
    blast_yards: Positive
    blast_step_yards: Positive
    blast_value_step: Count
    darkness: Rating
    light_feet: Positive
    dim_light_feet: Count
    light_ap: ActionPoints
    torch_hours: Positive
    lantern_hours: Positive
    dim_sight_yards: Positive
    lingering_rounds: Positive
    volley_yards: Positive
    display_yards: Positive
    earshot_feet: Positive
    search_minutes: Positive
    lock_ap: Positive
    lock_minutes: Positive
    lock_tn: Tn
    secret_tn: Tn
    force_tn: Tn
    round_seconds: Positive
    intoxicated_hours: Positive
    waking_hours: Positive
    minor_days: Positive
    moderate_days: Positive
    severe_days: Positive
    shaken_days: Positive
    impaired_days: Positive


class Load(Document):
    up_to: Positive | None = None
    speed: Rating


class Fists(Document):
    damage: Level
    critical_threshold: CriticalThreshold


class Tables(Document):
    switches: Switches
    numbers: Numbers
    physical_thresholds: Annotated[dict[Rating, Thresholds], AfterValidator(_unbroken)]
    mental_thresholds: Annotated[dict[Rating, Thresholds], AfterValidator(_unbroken)]
    rad: dict[RadTable, Annotated[dict[str, Fate], AfterValidator(_covers_the_die)]]
    movement: Annotated[dict[Rating, tuple[Count, Count, Count]], AfterValidator(_unbroken)]
    encumbrance: dict[Literal["light", "moderate", "heavy", "severe", "overloaded"], Load]
    unarmed: Annotated[dict[Rating, Fists], AfterValidator(_unbroken)]
    skills: dict[Name, str]
    attributes: dict[Name, str]
    weapons: dict[Name, WeaponStats]
    armor: dict[Name, ArmorStats]
    kits: dict[Name, list[Name]]
    weights: dict[Name, Pounds] = {}
    actions: dict[Name, HouseAction] = {}
    conditions: dict[Name, HouseCondition] = {}
    confirmed: dict[str, list[str]] = {}
    replaced: dict[tuple[str, str], Any] = Field(default={}, exclude=True)
    """A campaign's own rows as they are stored, by section and key."""

    @model_validator(mode="after")
    def _references_hold(self) -> Self:
        for skill, prism in self.skills.items():
            if prism not in PRISMS:
                raise ValueError(f"skills.{skill} must be {series(list(PRISMS), 'or')}")
        for name, weapon in self.weapons.items():
            if weapon.skill not in self.stats.usual_prism:
                raise ValueError(f"weapons.{name} uses the unknown skill {weapon.skill}")
        for kit, pieces in self.kits.items():
            for piece in pieces:
                if piece not in self.weapons and piece not in self.armor:
                    raise ValueError(f"kits.{kit} lists {piece}, which is no weapon or armor")
        shares = [load.up_to or 10_000 for load in self.encumbrance.values()]
        if shares != sorted(set(shares)):
            raise ValueError("encumbrance has an overlap: each up_to must pass the one before")
        return self

    @cached_property
    def stats(self) -> Stats:
        return Stats(self.skills, self.attributes)

    def stand_ins(self, section: str, row: object) -> list[str]:
        """The names of the values in a row that are still stand-ins."""
        key = str(row)
        stock_row = stock_rows().get(section, {}).get(key)
        if (section, key) not in self.replaced:
            return [WHOLE] if stock_row is None else unchanged(section, stock_row, stock_row)
        if stock_row is None:
            return []
        # A row of one value is stored only once that value has been set.
        settled = {WHOLE, *self.confirmed.get(f"{section}.{key}", ())}
        kept = unchanged(section, stock_row, self.replaced[section, key])
        return [name for name in kept if name not in settled]

    def pounds_of(self, size: Size) -> int:
        return int(getattr(self.numbers, f"{size}_pounds"))

    def is_stand_in(self, section: str, row: object, *values: str) -> bool:
        """Whether any of these values of the row is one. With none named, whether any at all is."""
        left = self.stand_ins(section, row)
        return any(value in left for value in values or left)

    def rad_spans(self, table: RadTable) -> dict[str, tuple[Fate, bool]]:
        """Each run of faces with one fate, and whether it is a stand-in."""
        left = self.stand_ins("rad", table)
        runs = groupby(range(1, D12 + 1), lambda face: (self.fate(table, face), str(face) in left))
        return {span_of(list(faces)): row for row, faces in runs}

    def fate(self, table: RadTable, face: int) -> Fate:
        return next(fate for span, fate in self.rad[table].items() if face in faces_in(span))


@cache
def stock_rows() -> Replacements:
    return data("standins.toml")


def with_replacements(replacements: Replacements) -> Tables:
    """Raises `pydantic.ValidationError` if the result is not a sound set of tables."""
    stock = stock_rows()
    merged = {
        name: stock.get(name, {}) | replacements.get(name, {}) for name in stock | replacements
    }
    replaced = {
        (name, key): row for name, rows in replacements.items() for key, row in rows.items()
    }
    return Tables.model_validate(merged | {"replaced": replaced})


@cache
def stock_tables() -> Tables:
    return with_replacements({})
