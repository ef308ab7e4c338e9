"""One test, in three parts: gather its terms, roll it, and use up what it drew on.

Play rolls a `Contest`; the odds sum over the very same one.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from bot.rules.core import states, visibility
from bot.rules.core.play import Play
from bot.rules.core.tracks import suffering_terms
from bot.rules.model import situations
from bot.rules.model.character import Character
from bot.rules.model.conditions import (
    ASSISTED,
    ASSISTED_CONTROL,
    IN_COVER,
    SPRINTING,
    Kind,
    Lasts,
    On,
    Support,
)
from bot.rules.model.dice import Check, Roll, Term, total
from bot.rules.model.events import Rolled
from bot.rules.model.order import Circumstances
from bot.rules.model.sheet import Condition
from bot.rules.model.squares import Square
from bot.rules.model.stats import PRISMS, Pool
from bot.rules.model.tags import Tag, Tags, tags
from bot.text.mentions import secret_name

_BRIEF = {Lasts.OWN_START, Lasts.OWN_END, Lasts.OTHER_START, Lasts.TURN}
_OF_THE_BODY = {"physical", "reflexes", "strength", "speed", "stamina", "agility", "dexterity"}
NO_CIRCUMSTANCES = Circumstances.model_construct()
TIES_RESIST = Term("ties resist", 1)


@dataclass
class Roller:
    character: Character
    label: str
    bonuses: list[Term]


@dataclass
class Contest:
    actor: Roller
    tn: list[Term] | None
    """Everything in the TN but the opponent's roll. None for an open roll."""
    opponent: Roller | None = None
    floor: int | None = None
    draws_on: list[tuple[Character, Condition]] = field(default_factory=list)


def final_tn(opposing: int, modifiers: int, floor: int | None) -> int:
    return opposing + modifiers if floor is None else max(floor, opposing + modifiers)


def _tags_of(play: Play, pool: Pool, roll_tags: Tags) -> set[str]:
    keys = set(play.tables.stats.complete(pool))
    bodily = keys & _OF_THE_BODY and Tag.POISON not in roll_tags
    return keys | ({Tag.ANY, Tag.PHYSICAL_ACTION} if bodily else {Tag.ANY})


def _named(condition: Condition, label: str) -> str:
    return secret_name(label) if condition.is_concealed else label


def _has_moved(character: Character) -> bool:
    """Someone who has no square is taken at their word."""
    fighter = character.fighter
    return not (fighter and fighter.at) or bool(fighter.runner or fighter.stride.feet)


def _counts(bearer: Character, condition: Condition, kind: Kind, roll_tags: Tags) -> bool:
    """Not beside a stronger one, nor for another action than the one that it is about."""
    if Support.MOTION in kind.sustained_by and Tag.INTERRUPTING not in roll_tags:
        return _has_moved(bearer)
    fits = condition.tactic is None or condition.tactic in roll_tags
    return fits and not states.is_outdone(bearer, kind)


@dataclass
class _Gatherer:
    play: Play
    ap: int = 0
    draws_on: list[tuple[Character, Condition]] = field(default_factory=list)

    def conditions(
        self, bearer: Character, on: On, roll_tags: Tags, other: Character | None
    ) -> Iterator[Term]:
        for condition in bearer.conditions:
            if condition.is_a(ASSISTED, ASSISTED_CONTROL) and 0 < condition.amount < self.ap:
                continue  # Help costs what the action does, and this was paid less for.
            if kind := self.play.kind(condition):
                for mod in kind.modifiers if _counts(bearer, condition, kind, roll_tags) else ():
                    if mod.on is not on or not mod.when & roll_tags or mod.unless & roll_tags:
                        continue
                    if mod.against_other and condition.other not in {None, other and other.id}:
                        continue
                    # With no turns to time it, a brief condition lasts until it is used.
                    untimed = kind.lasts in _BRIEF and not self.play.turns_of(bearer)
                    if mod.spends or untimed:
                        self.draws_on.append((bearer, condition))
                    each = self.play.amount(mod.amount)
                    times = max(1, condition.amount) if kind.stacks_to else 1
                    label = _named(condition, kind.label)
                    label = f"{bearer}'s {label}" if on is On.ATTACKERS_TN else label
                    yield Term(label, each * times)
            if roll_tags.intersection(condition.applies_to) and on is (
                On.OWN_TOTAL if condition.on_total else On.OWN_TN
            ):
                if condition.once:
                    self.draws_on.append((bearer, condition))
                yield Term(_named(condition, condition.label), condition.amount, bearer.id)

    def roller(
        self, character: Character, pool: Pool, roll_tags: Tags, other: Character | None
    ) -> Roller:
        stats = self.play.tables.stats
        for key in pool:
            if stats.label(key) in self.play.tables.skills and stats.complete(pool) != pool:
                self.play.lean("skills", stats.label(key), f"{stats.label(key)}'s PRISM", character)
        named = [key for key in pool if key not in PRISMS] or pool
        pool = stats.complete(pool)
        bonuses = [
            Term(stats.short_label(key), rating, character.id)
            for key in pool
            if (rating := character.rating(key))
        ]
        roll_tags |= _tags_of(self.play, pool, roll_tags)
        bonuses += self.conditions(character, On.OWN_TOTAL, roll_tags, other)
        if Tag.RESISTING in roll_tags:
            bonuses += self.conditions(character, On.RESISTING, roll_tags, other)
        return Roller(character, stats.label(named[0]), bonuses)


def _lasting_terms(character: Character, roll_tags: Tags) -> Iterator[Term]:
    for injury in character.injuries:
        for penalty in injury.penalties:
            offset = character.is_eased(injury, penalty)
            if roll_tags.intersection(penalty.applies_to) and not offset:
                yield Term(injury.name, penalty.amount, character.id)
    for item in character.badass_armor if Tag.ILL_INTENT in roll_tags else ():
        if item.points != 0:
            yield Term(item.name, -item.insight, character.id)
    if character.armor_penalty and roll_tags & {"physical", "reflexes"}:
        yield Term("excess armor", character.armor_penalty, character.id)


def situations_for(
    play: Play,
    actor: Character,
    target: Character | None,
    given: list[str],
    roll_tags: Tags,
    derived: Iterable[str] = (),
    toward: Square | None = None,
) -> list[situations.Situation]:
    """What the GM has set outranks what is `derived` from positions."""
    scene = play.scene_of(actor)
    lasting = [*derived, *(scene.situation if scene else ())]
    if target:
        by_state = {situations.PARTIAL_COVER: IN_COVER, situations.RUNNING_TARGET: SPRINTING}
        lasting += [one.name for one, kind in by_state.items() if target.has(kind)]
        lasting += target.situation
    light = visibility.situation_for(play, actor, toward or target, given, roll_tags)
    return situations.in_force(lasting, given, roll_tags, light)


def gather(
    play: Play,
    actor: Character,
    pool: Pool,
    tn: Iterable[Term] | None,
    *,
    roll_tags: Iterable[str] = (),
    given: Circumstances = NO_CIRCUMSTANCES,
    target: Character | None = None,
    resisted: tuple[Character, Pool] | None = None,
    ignoring: str | None = None,
    derived: Iterable[str] = (),
    toward: Square | None = None,
    ap: int = 0,
) -> Contest:
    """Collect every term of a test from the state of play.

    Args:
        play: The state of play.
        actor: Who rolls.
        pool: The ratings that they add.
        tn: The terms that the test itself sets, or None for an open roll.
        roll_tags: What kind of test it is.
        given: What the table adds.
        target: Whom it is aimed at.
        resisted: Who rolls to set the TN, and with what.
        ignoring: A group of situations that this test overcomes.
        derived: The situations that follow from where they stand.
        toward: The square that it is aimed at, if not a target's.
        ap: What the action costs.
    """
    gatherer = _Gatherer(play, ap)
    kind = frozenset(roll_tags)
    tagged = kind | _tags_of(play, pool, kind)
    named = situations_for(play, actor, target, given.situation, tagged, derived, toward)
    tagged |= {situation.tag for situation in named if situation.tag}
    contest = Contest(gatherer.roller(actor, pool, tagged, target), None)
    contest.draws_on = gatherer.draws_on
    if given.bonus:
        contest.actor.bonuses.append(Term("bonus", given.bonus))
    terms = [*(tn or ()), *suffering_terms(play, actor)]
    if resisted:
        defender, defense = resisted
        as_defender = (kind & {Tag.CONTROL, Tag.DISPLACE}) | {Tag.RESISTING}
        contest.opponent = gatherer.roller(defender, defense, as_defender, actor)
        terms += suffering_terms(play, defender, defending=True)
        defending = as_defender | _tags_of(play, defense, as_defender)
        terms += [
            Term(f"{defender}'s {term.label}", -term.value, defender.id)
            for term in _lasting_terms(defender, defending)
        ]
        if target and defender is not target:  # A bodyguard brings their own stance.
            terms += gatherer.conditions(defender, On.ATTACKERS_TN, tags(Tag.DEFENDED), actor)
    terms += gatherer.conditions(actor, On.OWN_TN, tagged, target)
    terms += _lasting_terms(actor, tagged)
    if target:
        terms += gatherer.conditions(target, On.ATTACKERS_TN, tagged, actor)
    terms += [Term(s.name, play.amount(s.amount)) for s in named if s.group != ignoring]
    terms += [
        Term("Advantage", -abs(given.advantage)),
        Term("Disadvantage", abs(given.disadvantage)),
    ]
    if tn is not None:
        contest.tn = [term for term in terms if term.value]
    elif shift := total(terms):
        play.note_on_sheet(actor, f"Whatever TN is set, it moves by {shift:+} for {actor}.")
    return contest


def roll_for(play: Play, roller: Roller) -> Roll:
    return play.roll(roller.character, roller.label, roller.bonuses)


def judge(play: Play, contest: Contest, faces: Roll, opposing: Roll | None) -> Check:
    """Set dice that are already rolled against a contest's terms."""
    roll = replace(faces, bonuses=contest.actor.bonuses)
    epic_failure = roll.faces[0] == 1 and play.tables.switches.natural_one_fails
    if epic_failure:
        play.lean("switches", "natural_one_fails", "natural 1")
    if contest.tn is None:
        return Check(roll=roll, epic_failure=epic_failure)
    tn = list(contest.tn)
    if contest.opponent and opposing:
        defender = contest.opponent.character
        opposing = replace(opposing, bonuses=contest.opponent.bonuses)
        tn.insert(0, Term(f"{defender}'s {opposing.label}", opposing.total, defender.id))
    if raised := final_tn(0, total(tn), contest.floor) - total(tn):
        tn.append(Term("Tiny Target", raised))
    return Check(roll=roll, tn=tn, opposing=opposing, epic_failure=epic_failure)


def use_up(play: Play, contest: Contest) -> None:
    for bearer, condition in contest.draws_on:
        states.remove(play, bearer, condition.__eq__, quietly=True)


def report(play: Play, who: Character, check: Check, *, attack: bool = False) -> None:
    passed = None if check.tn is None else check.passed
    play.emit(Rolled(who=str(who), check=check, attack=attack, passed=passed))


def roll_out(play: Play, contest: Contest, shared: Roll | None = None) -> Check:
    """Roll the actor's die, unless it is `shared` with an earlier test, then the opponent's."""
    roll = shared or roll_for(play, contest.actor)
    opposing = roll_for(play, contest.opponent) if contest.opponent else None
    check = judge(play, contest, roll, opposing)
    if shared:
        check.roll = shared
    use_up(play, contest)
    return check


def make(play: Play, contest: Contest) -> Check:
    """Roll a test and report it."""
    check = roll_out(play, contest)
    report(play, contest.actor.character, check)
    return check
