"""The vocabulary that actions are declared in."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple, Protocol

from bot.rules.actions.parts.body import Demand
from bot.rules.core.contests import Contest
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.dice import Check
from bot.rules.model.gear import Weapon
from bot.rules.model.order import Attempt, Order, Part, Step
from bot.rules.model.rulebook import Rulebook
from bot.rules.model.squares import Square
from bot.rules.model.stats import Pool
from bot.rules.model.tags import Tag, Tags
from bot.rules.rounds import chase


class Need(NamedTuple):
    """Something that must be true first. A GM can force past it."""

    text: str
    holds: Callable[[Act], object]
    refusal: str
    """May name {actor}, {target} and {weapon}."""
    remedy: str | None = None
    """The action that would provide it."""
    advice: str = ""
    """Another way forward, which follows the refusal."""


class Moot(NamedTuple):
    """A part of the order that the action reads, except in this case."""

    part: Part
    when: Callable[[Act], object]
    why: str


class Effect(Protocol):
    @property
    def text(self) -> str: ...

    def __call__(self, act: Act, /) -> None: ...


@dataclass(frozen=True)
class Does:
    """An effect made of a plain function."""

    text: str
    function: Callable[[Act], None]

    def __call__(self, act: Act, /) -> None:
        self.function(act)


def effect(text: str) -> Callable[[Callable[[Act], None]], Does]:
    return lambda function: Does(text, function)


class Resistance(NamedTuple):
    """What a target may defend with."""

    skills: tuple[str, ...] = ()
    on_request: tuple[str, ...] = ()
    """Allowed, but never chosen by default."""
    pool: Pool = ()
    """A fixed roll, in place of a choice of skills."""
    of_the_mind: bool = False
    """Made even when unaware or helpless."""


class Test(Protocol):
    @property
    def text(self) -> str: ...

    def resistance(self, act: Act) -> Resistance | None:
        """What the target opposes it with, if it is opposed."""

    def contest(self, act: Act) -> Contest | None:
        """Its terms, or None if no roll is needed."""


class Targets(NamedTuple):
    least: int = 0
    most: int = 0
    default: Callable[[Play, Character, list[Character]], list[Character]] | None = None
    """Given those who were named, who is really meant."""
    each: bool = False
    """Whether each is resolved in turn. Otherwise the first is the subject."""
    one_roll: bool = False
    around: Callable[[Play, Character, Square], list[Character]] | None = None
    """Who is meant when it is aimed at a square."""
    text: str = ""
    """For the reference, where the action's own effects do not say whom it catches."""


class Wield(NamedTuple):
    """The weapons that an action can be done with."""

    text: str
    accepts: Callable[[Weapon], bool]
    bare_handed: bool = False
    nocked: bool = False
    """Whether a bow must have an arrow on the string, which is then paid for."""
    drawn: bool = True
    prefers: Callable[[Weapon], bool] = lambda _: True
    """Among those that it accepts, the ones to reach for first."""
    standing: Callable[[Act], Weapon] | None = None
    """Finds a weapon that stands on the ground, and is on nobody's sheet."""


@dataclass(frozen=True)
class Options:
    """The variants of an action: a closed list, or free text if `names` is empty."""

    text: str
    names: tuple[str, ...] = ()
    default: Callable[[Act], str] | None = None
    shorthands: Mapping[str, str] = field(default_factory=dict)
    """Other names for the action that imply a variant."""


class Ruling(NamedTuple):
    """A decision that the book gives to the GM. The last option stands if none is made.

    So that option must harm nobody.
    """

    prompt: str
    options: tuple[str, ...]
    is_due: Callable[[Act], bool] = lambda _: True
    implied_by_gm: str | None = None
    """The answer when it is the GM who takes the action."""
    interruptible: bool = False


class Carries(Enum):
    """How near its target an action must be taken."""

    ANYWHERE = auto()
    TOUCH = auto()
    WEAPON = auto()
    """The weapon's reach, or its range."""
    VOICE = auto()
    SIGHT = auto()


NO_TARGET = Targets()
ONE = Targets(1, 1)
MAYBE_ONE = Targets(0, 1)


@dataclass(frozen=True, eq=False)
class Action:
    name: str
    ap: int | str
    """A number, or the name of a stand-in."""
    body: Demand = field(kw_only=True)
    test: Test | None = None
    needs: tuple[Need, ...] = ()
    then: tuple[Effect, ...] = ()
    """On success, or always if there is no test."""
    otherwise: tuple[Effect, ...] = ()
    on_a_miss: tuple[Effect, ...] = ()
    """On failure, at once: before the GM is asked for any ruling."""
    always: tuple[Effect, ...] = ()
    """After each resolution, either way."""
    afterward: tuple[Effect, ...] = ()
    """Once, when every target has been resolved."""
    tags: Tags = frozenset()
    targets: Targets = NO_TARGET
    wields: Wield | None = None
    options: Options | None = None
    ruling: Ruling | None = None
    aliases: tuple[str, ...] = ()
    verb: str = ""
    """For the headline, as in "Kael attacks Brom"."""
    title: Callable[[Act], str] | None = None
    """What the headline calls it, where its label would not say enough."""
    price: Callable[[Act], int] | None = None
    """The cost, where it is not always `ap`."""
    shots: Callable[[Act], int] | None = None
    skip: Callable[[Act], str | None] | None = None
    """Why a target is passed over without a roll."""
    more_tags: Callable[[Act], Tags] | None = None
    reaction: bool = False
    """May be taken on anyone's turn."""
    amount: str = ""
    """What the `amount` option means to it."""
    players_amount: Container[int] | None = None
    """The amounts that a player may name, if the rest are the GM's."""
    carries: Carries | None = None
    """An attack carries as far as its weapon, and the rest anywhere, unless they say."""
    fetches: bool = False
    """Whether it takes something from the ground, and so must reach where that lies."""
    bends: bool = False
    """Whether its shot can pass round a pillar or a corner."""
    reads: tuple[Part, ...] = ()
    """The parts of an order that its effects read, beyond what the fields above imply."""
    moot: tuple[Moot, ...] = ()
    owners: tuple[str, ...] = ()
    """The characters or templates whose own power it is."""
    is_house_maneuver: bool = False
    """Whether a hit can be turned into it, as into one of the book's maneuvers."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "tags", self.tags | self.body.tags)

    @property
    def label(self) -> str:
        return self.aliases[0] if self.aliases else self.name

    @property
    def id(self) -> str:
        """It shares this with a condition that is named after it."""
        return self.label.lower()

    @property
    def names(self) -> Mapping[str, str | None]:
        shorthands = self.options.shorthands if self.options else {}
        return {**dict.fromkeys((*self.aliases, self.name)), **shorthands}


def rulebook_of(play: Play) -> Rulebook[Action]:
    return play.rulebook


@dataclass
class Act:
    """An action in progress, with everything that its needs and effects look at."""

    play: Play
    action: Action
    attempt: Attempt
    weapon: Weapon | None = None
    wants_advice: bool = True
    """Whether a refusal should work out the way forward, which can take a long route."""
    order: Order = field(init=False)
    actor: Character = field(init=False)

    def __post_init__(self) -> None:
        self.order = self.attempt.order
        self.actor = self.play.characters[self.order.actor]

    @property
    def maybe_target(self) -> Character | None:
        return self.play.find(self.attempt.queue[self.attempt.index])

    @property
    def target(self) -> Character:
        target = self.maybe_target
        assert target
        return target

    @property
    def targets(self) -> list[Character]:
        return [target for target in map(self.play.find, self.order.targets) if target]

    @property
    def subject(self) -> Character:
        """The target, or else the actor."""
        return self.maybe_target or self.actor

    @property
    def tool(self) -> Weapon:
        assert self.weapon
        return self.weapon

    @property
    def option(self) -> str:
        return self.order.option or ""

    @property
    def ap(self) -> int:
        """Its own cost, apart from readying a weapon or changing targets."""
        action = self.action
        if action.price:
            return action.price(self)
        return self.play.amount(action.ap)

    @property
    def check(self) -> Check:
        assert self.attempt.check
        return self.attempt.check

    @property
    def margin(self) -> int:
        return (self.attempt.check and self.attempt.check.margin) or 0

    @property
    def ruled(self) -> str | None:
        return self.attempt.answers.get(Step.RULING)

    @property
    def unaware(self) -> bool:
        return self.target.unaware or self.actor.has(c.HIDDEN)

    @property
    def rear_hold(self) -> bool:
        hold = self.target.condition(*c.HOLDS, other=self.actor)
        return hold is not None and hold.grip is c.Grip.REAR

    @property
    def from_behind(self) -> bool:
        return self.actor.has(c.REAR_POSITION, other=self.target) or self.rear_hold

    @property
    def at_contact(self) -> bool:
        return chase.at_contact(self.play, self.actor, self.order.targets)

    @property
    def own_tags(self) -> Tags:
        """What the action is, apart from the weapon and how the two stand."""
        action = self.action
        return action.tags | action.more_tags(self) if action.more_tags else action.tags

    @property
    def hostile(self) -> bool:
        return Tag.HOSTILE in self.own_tags

    @property
    def tags(self) -> Tags:
        tags = set(self.own_tags)
        if self.weapon and self.weapon in self.actor.weapons:
            tags.add(Tag.WEAPON)
        if target := self.maybe_target:
            if Tag.ATTACK in tags and self._cuts_into_turn_of(target):
                tags.add(Tag.INTERRUPTING)
            if Tag.HOSTILE not in tags and self.actor.has(c.ANSWERING, other=target):
                tags.add(Tag.AIDING)
            if Tag.RANGED in tags and self.actor.has(c.AIMING, other=target):
                tags.add(Tag.AIMED_SHOT)
        return frozenset(tags)

    def _cuts_into_turn_of(self, target: Character) -> bool:
        scene = self.play.turns_of(target)
        return scene is not None and any(target.id in held for held in scene.suspended)

    def as_action(self, action: Action) -> Act:
        return replace(self, action=action)

    def with_order(self, **changes: object) -> Act:
        order = self.order.model_copy(update=changes)
        return replace(self, attempt=self.attempt.model_copy(update={"order": order}))

    def toward(self, target: Character, check: Check | None = None) -> Act:
        """This action as it bears on someone outside its queue."""
        update = {"queue": [target.id], "index": 0, "check": check, "answers": {}}
        return replace(self, attempt=self.attempt.model_copy(update=update))

    def fill(self, text: str) -> str:
        weapon = self.weapon.name if self.weapon else "weapon"
        return text.format(actor=self.actor, target=self.maybe_target or "it", weapon=weapon)
