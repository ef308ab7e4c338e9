"""The kinds of test that an action can call for."""

from collections.abc import Callable
from typing import NamedTuple

from bot.rules.actions.parts import defenses, lines, reach
from bot.rules.actions.parts.action import Act, Need, Resistance, Test
from bot.rules.core import contests
from bot.rules.core.contests import Contest
from bot.rules.model.conditions import BODYGUARD
from bot.rules.model.dice import BASE_TN, Term, total
from bot.rules.model.gear import Trait
from bot.rules.model.order import Step
from bot.rules.model.stats import BOOK, Pool
from bot.rules.model.tags import Tag
from bot.rules.model.vocabulary import Precision
from bot.text.names import series
from bot.text.refusal import Refusal

TINY_TARGET_TN = 12
BODYGUARD_BONUS = 2
WEAPON: tuple[Pool, ...] = ()
"""In place of a list of pools: the skill of the weapon in use."""


class Varies(NamedTuple):
    """A number that depends on the circumstances."""

    text: str
    value: Callable[[Act], int]


Number = int | Varies


def _value(number: Number, act: Act) -> int:
    return number if isinstance(number, int) else number.value(act)


def _plus(number: Number) -> str:
    if isinstance(number, Varies):
        return f" + {number.text}"
    return f" {'+' if number > 0 else '−'} {abs(number)}" if number else ""


def _pools_text(pools: tuple[Pool, ...]) -> str:
    label = BOOK.short_label
    return series([" + ".join(map(label, pool)) for pool in pools], "or") or "The weapon's skill"


def pool_for(act: Act, pools: tuple[Pool, ...], *, any_skill: bool = False) -> Pool:
    """The named skill if it is allowed, else the actor's best."""
    stats = act.play.tables.stats
    if not pools and act.weapon:
        flexible = act.weapon.has(Trait.WHIP, Trait.NUNCHAKU)
        pools = (("reflexes", defenses.UNARMED) if flexible else (act.weapon.skill,),)
    if not act.order.skill:
        usable = [p for p in pools if act.weapon or defenses.is_equipped(act.actor, p[0])]
        return max(
            usable or pools, key=lambda pool: sum(map(act.actor.rating, stats.complete(pool)))
        )
    named = stats.read_pool(act.order.skill)
    allowed = next((pool for pool in pools if set(named) <= set(pool)), None)
    if allowed or any_skill or act.order.by_gm:
        return allowed or named
    raise Refusal(f"{act.action.label} is rolled with {_pools_text(pools)}, unless the GM says so.")


def _gather(
    act: Act,
    pool: Pool,
    tn: list[Term] | None,
    defense: defenses.Defense | None = None,
    ignoring: str | None = None,
) -> Contest:
    roll_tags = {*act.tags, act.action.name}
    is_close = roll_tags & {Tag.MELEE, Tag.CATCH} or roll_tags >= {Tag.CONTROL, Tag.ATTACK}
    if defense and defense.defender is act.target and is_close:
        roll_tags.add(Tag.DEFENDED)
    if act.at_contact and Tag.CATCH in roll_tags:
        roll_tags.add(Tag.CONTACT)
    contest = contests.gather(
        act.play,
        act.actor,
        pool,
        tn,
        roll_tags=roll_tags,
        given=act.order,
        target=act.maybe_target,
        resisted=(defense.defender, defense.pool) if defense else None,
        ignoring=ignoring,
        derived=reach.situations_of(act) if act.order.tn is None else (),
        toward=act.order.to if Tag.RANGED in roll_tags else None,
        ap=act.ap,
    )
    if act.order.precision in {Precision.TINY_TARGET, Precision.ARMOR_GAP}:
        contest.floor = TINY_TARGET_TN
    if act.weapon and act.weapon.skill in pool:
        contest.actor.label = act.weapon.name
    return contest


class Opposed(NamedTuple):
    """The target's roll sets the TN. A tie that goes to the resister is a surcharge of 1."""

    pools: tuple[Pool, ...] = WEAPON
    against: Resistance = defenses.MELEE
    surcharge: Number = 0
    any_skill: bool = False

    @property
    def text(self) -> str:
        if self.against is defenses.CONTROL:
            return f"Control Test, against the other's total{_plus(self.surcharge)}"
        resists = _pools_text((self.against.pool,)) if self.against.pool else "defense"
        return f"{_pools_text(self.pools)}, against the target's {resists}{_plus(self.surcharge)}"

    def resistance(self, act: Act) -> Resistance | None:
        return self.against if act.order.tn is None else None

    def contest(self, act: Act) -> Contest:
        label = "margin" if self.against.pool else act.action.label
        tn = [Term(label, _value(self.surcharge, act))]
        defense = None
        if act.order.tn is not None:
            tn.insert(0, Term("stated", act.order.tn))
        elif not (defense := defenses.chosen(act, self.against, Step.DEFEND)):
            tn.insert(0, Term("undefended", act.play.number("undefended_tn")))
        elif defense.defender is not act.target:
            tn.append(Term("Bodyguard", BODYGUARD_BONUS))
        contest = _gather(act, pool_for(act, self.pools, any_skill=self.any_skill), tn, defense)
        # With no turns to time it, standing guard lasts until it is used.
        guard = defense.defender if defense else act.target
        if not act.play.turns_of(guard) and (duty := guard.condition(BODYGUARD, other=act.target)):
            contest.draws_on.append((guard, duty))
        return contest


def control(margin: Number) -> Opposed:
    return Opposed((defenses.CONTROL.pool,), defenses.CONTROL, margin)


class Realism(NamedTuple):
    """A TN that the world sets. The `tn` option replaces its base and surcharge."""

    pools: tuple[Pool, ...] = WEAPON
    base: Number = BASE_TN
    surcharge: Number = 0
    on_request: bool = False
    """Rolled only if a TN or a skill is named."""
    any_skill: bool = False
    only_if_it_can_fail: bool = False
    beats: str | None = None
    """The group of situations that the surcharge stands in for."""
    repeated: str = ""
    """What it is rolled once for each of, for the reference."""

    @property
    def text(self) -> str:
        pools = _pools_text(self.pools) if self.pools or not self.any_skill else "Any skill"
        if self.on_request:
            return f"No roll, unless a TN is given: {pools}"
        base = self.base.text if isinstance(self.base, Varies) else f"TN {self.base}"
        ignoring = f", ignoring {self.beats}" if self.beats else ""
        each = f". Rolled for each of {self.repeated}" if self.repeated else ""
        return f"{pools}, against {base}{_plus(self.surcharge)}{ignoring}{each}"

    def resistance(self, act: Act) -> None:
        return None

    def contest(self, act: Act) -> Contest | None:
        order = act.order
        if self.on_request and order.tn is None and not order.skill:
            return None
        if not (self.pools or act.weapon or order.skill):
            raise Refusal("A test needs something to roll. Add the skill option, or drop tn.")
        if order.tn is None:
            tn = [Term("base", _value(self.base, act))]
            tn.append(Term(act.action.label, _value(self.surcharge, act)))
        else:
            tn = [Term("stated", order.tn)]
        if switches_target(act):
            tn.append(Term("Change Target", 1))
        pool = pool_for(act, self.pools, any_skill=self.any_skill)
        contest = _gather(act, pool, tn, ignoring=self.beats)
        if self.only_if_it_can_fail and 1 + total(contest.actor.bonuses) >= total(contest.tn or ()):
            return None
        return contest


SPREAD, CLUSTERED = "spread out", "close together"


def switches_target(act: Act, index: int | None = None) -> bool:
    """Whether a shot in a sequence swings to someone new, which is a Change Target."""
    index, queue = act.attempt.index if index is None else index, act.attempt.queue
    if act.option not in {SPREAD, CLUSTERED} or not index or queue[index] == queue[index - 1]:
        return False
    before, after = map(act.play.find, queue[index - 1 : index + 1])
    degrees = lines.swing(act.actor, before, after) if before and after else None
    if degrees is None or act.order.force:
        return act.option == SPREAD
    return degrees > act.play.number("change_target_degrees")


class Open(NamedTuple):
    """The total becomes the TN for anyone who tries to see through it."""

    pools: tuple[Pool, ...]

    @property
    def text(self) -> str:
        return f"{_pools_text(self.pools)}; the total is the observers' TN"

    def resistance(self, act: Act) -> None:
        return None

    def contest(self, act: Act) -> Contest:
        """Whatever would have raised the actor's TN comes off the total instead."""
        contest = _gather(act, pool_for(act, self.pools), [])
        contest.actor.bonuses.extend(term._replace(value=-term.value) for term in contest.tn or ())
        contest.tn = None
        return contest


class Either(NamedTuple):
    when: Need
    test: Test | None
    otherwise: Test

    @property
    def text(self) -> str:
        first = self.test.text if self.test else "No roll"
        return f"{self.otherwise.text}. If {self.when.text}: {first}"

    def which(self, act: Act) -> Test | None:
        return self.test if self.when.holds(act) else self.otherwise

    def resistance(self, act: Act) -> Resistance | None:
        test = self.which(act)
        return test.resistance(act) if test else None

    def contest(self, act: Act) -> Contest | None:
        test = self.which(act)
        return test.contest(act) if test else None


def is_on_request(test: Test | None) -> bool:
    """Whether it is usually rolled only if a TN or a skill is named."""
    usual = test.otherwise if isinstance(test, Either) else test
    return isinstance(usual, Realism) and usual.on_request


def in_use(act: Act, test: Test | None) -> Test | None:
    """The test that this order calls for, if any."""
    if isinstance(test, Either):
        return in_use(act, test.which(act))
    unasked = is_on_request(test) and act.order.tn is None and not act.order.skill
    return None if unasked else test
