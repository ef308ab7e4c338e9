"""What an action does once it has hit: the Attack Sequence from margin to armor.

An effect that wounds describes its `Blow`. Play deals it, and the odds sum over the same one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.actions.parts import defenses, effects, weapons
from bot.rules.actions.parts.action import Act, Does
from bot.rules.core import contests, states
from bot.rules.core.contests import Contest
from bot.rules.core.equipment import stock_weapon
from bot.rules.core.play import Play
from bot.rules.harm import blows, damage, hazards
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.dice import D12, Term
from bot.rules.model.events import Change
from bot.rules.model.gear import LOWEST_CRITICAL_THRESHOLD, Trait, Weapon
from bot.rules.model.order import Step
from bot.rules.model.tags import Tag
from bot.rules.model.vocabulary import CRITICAL, DamageType, Level, Location, Track

_FLOURISHES = {
    defenses.PARRY: ("parried", c.PERFECT_PARRY, "Shoot the Arrow Down"),
    defenses.CATCH: ("caught", c.CAUGHT_ARROW, "Fire Back"),
}


class Blow(NamedTuple):
    threat: blows.Threat
    path: blows.Path = blows.ANYWHERE
    track: Track = Track.PHYSICAL
    critical_threshold: int | None = None
    """If set, the margin raises the level. Otherwise the level is fixed."""
    missile_defense: defenses.Defense | None = None
    blast_value: int | None = None

    def defense(self, play: Play, victim: Character, attack_total: int) -> Contest | None:
        """The victim's roll to lessen a shot or a blast."""
        if self.blast_value is not None:
            return hazards.blast_defense(play, victim, self.blast_value)
        if not self.missile_defense:
            return None
        pool, tn = self.missile_defense.pool, [Term("the shot", attack_total)]
        return contests.gather(play, victim, pool, tn, roll_tags={Tag.DEFENSE_TEST})

    @property
    def meets_a_flourish(self) -> bool:
        """Whether a natural 12 on the defense stops it outright."""
        return bool(self.missile_defense and self.missile_defense.key in _FLOURISHES)


def deal(act: Act, victim: Character, blow: Blow) -> bool:
    """Returns whether it wounded the body."""
    play, threat = act.play, blow.threat
    if blow.critical_threshold is not None:
        _escalate(act, threat, blow.critical_threshold)
    if blow.track is Track.MENTAL:
        threat.become("at most", min(CRITICAL, threat.rank), 0)
        blows.resist_in_mind(play, victim, threat, supernatural=True)
        earlier = len(victim.mental_trauma)
        blows.land(play, victim, threat, Track.MENTAL)
        for caused in victim.mental_trauma[earlier:] if victim.team != act.actor.team else ():
            caused.taunt_in = victim.fighter.scene if victim.fighter else 0
        return False
    if contest := blow.defense(play, victim, act.check.roll.total if act.attempt.check else 0):
        check = hazards.defend_at_range(play, contest, threat)
        if blow.meets_a_flourish and check.passed and check.roll.faces[0] == D12:
            _flourish(act, blow)
    return blows.strike(play, victim, threat, blow.path)


def _escalate(act: Act, threat: blows.Threat, critical_threshold: int) -> None:
    """Raise a threat by the margin, as far as its Critical Threshold lets it go."""
    past = act.play.margin_beats_armor
    threat.become(
        "margin", damage.escalate(threat.base, act.margin, past_critical=past), act.margin
    )
    threshold = max(LOWEST_CRITICAL_THRESHOLD, critical_threshold)
    capped = damage.gate(threat.rank, act.check.roll.total, threshold)
    if capped < threat.rank:
        threat.changes.append(
            Change(f"under Critical Threshold {threshold}", 0, capped, act.actor.id)
        )


@dataclass(frozen=True)
class Harms(Does):
    """An effect made of a plain function, with the blow that it deals to the target."""

    blow: Callable[[Act], Blow | None]


def harms(
    text: str, blow: Callable[[Act], Blow | None]
) -> Callable[[Callable[[Act], None]], Harms]:
    return lambda function: Harms(text, function, blow)


def battering(act: Act) -> Blow:
    """A Moderate Concussive wound that does not escalate. A GM's `amount` shifts its level."""
    threat = effects.threat_from(act, Level.MODERATE.rank, DamageType.CONCUSSIVE, act.action.label)
    if act.order.by_gm and act.order.amount:
        threat.become("surface", max(0, min(CRITICAL, threat.rank + act.order.amount)))
    return Blow(threat)


def crushing(act: Act, *locations: Location) -> Blow:
    """A Critical Concussive wound that no armor lessens."""
    threat = effects.threat_from(act, CRITICAL, DamageType.CONCUSSIVE, act.action.label)
    return Blow(threat, blows.Path(locations, through_armor=False))


class WeaponDamage(NamedTuple):
    threshold_change: int = 0
    location: Location | None = None
    as_weapon: str | None = None
    """A catalog weapon whose statistics stand in for the one in hand."""

    @property
    def text(self) -> str:
        where = f" to the {self.location.label}" if self.location else ""
        change = self.threshold_change
        return f"Normal damage{where}" + (f", Critical Threshold −{-change}." if change else ".")

    def weapon(self, act: Act) -> Weapon:
        if self.as_weapon:
            return stock_weapon(self.as_weapon, act.play.tables)
        return act.weapon or weapons.fists(act.play, act.actor)

    def path(self, act: Act, defense: defenses.Defense | None) -> blows.Path:
        order = act.order
        if Tag.RANGED not in act.action.tags and act.action.test:
            resistance = act.action.test.resistance(act)
            defense = defenses.chosen(act, resistance, Step.DEFEND) if resistance else None
        aimed = tuple(order.locations) if act.attempt.index == 0 or order.by_gm else ()
        return blows.Path(
            (self.location,) if self.location else aimed,
            order.split,
            defenses.shield_in_the_way(act, defense),
            order.precision,
        )

    def blow(self, act: Act) -> Blow:
        weapon, evasion = self.weapon(act), None
        if Tag.RANGED in act.action.tags and weapon.type.track is Track.PHYSICAL:
            evasion = defenses.chosen(act, defenses.MISSILE, Step.EVADE)
        return Blow(
            effects.threat_from(act, weapon.damage.rank, weapon.type, weapon.name),
            self.path(act, evasion),
            weapon.type.track,
            weapon.critical_threshold + self.threshold_change,
            evasion,
        )

    def __call__(self, act: Act, /) -> None:
        weapon = self.weapon(act)
        weapons.lean_on(act.play, act.actor, weapon)
        wounded = deal(act, act.target, self.blow(act))
        if weapon.coating:
            _deliver_coating(act, weapon, wounded=wounded)


def blow_of(act: Act) -> Blow | None:
    """What a success would deal to the target, as things stand."""
    for effect in effects.in_play(act, act.action.then) if act.maybe_target else ():
        if isinstance(effect, WeaponDamage | Harms):
            return effect.blow(act)
    return None


def passes_through(act: Act) -> bool:
    """No physical action touches an incorporeal entity."""
    physical = act.own_tags & {Tag.MELEE, Tag.RANGED, Tag.CONTROL}
    if not (physical and act.target.incorporeal) or Tag.SPELL in act.own_tags:
        return False
    weapon = act.weapon
    if weapon and weapon.has(Trait.EXPLOSIVE):
        return False  # It still bursts there.
    return not (weapon and weapon.type in blows.UNEARTHLY and blow_of(act))


def _flourish(act: Act, blow: Blow) -> None:
    """A natural 12 on Arrow Parry or Catch Arrow."""
    assert blow.missile_defense
    label, state, follow_up = _FLOURISHES[blow.missile_defense.key]
    blow.threat.lower(label, blow.threat.rank)
    states.gain(act.play, act.target, state)
    if any(weapons.BOW.accepts(bow) and act.target.is_ready(bow) for bow in act.target.weapons):
        effects.offer(act, act.target, follow_up, act.actor)


def _deliver_coating(act: Act, weapon: Weapon, *, wounded: bool) -> None:
    agent, weapon.coating = weapon.coating or "", None
    if wounded and act.target.alive:
        act.play.note(f"The coating enters {act.target}'s wound.")
        if substance := hazards.substances().get(agent):
            hazards.poison(act.play, act.target, substance)


wound = WeaponDamage()
