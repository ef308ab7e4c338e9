"""What a weapon does once it has hit: the Attack Sequence from margin to armor."""

from dataclasses import dataclass

from bot.rules import blows, contests, damage, hazards, states
from bot.rules import conditions as c
from bot.rules.actions import defenses, effects, weapons
from bot.rules.actions.model import Act
from bot.rules.contests import Contest
from bot.rules.dice import D12, Term
from bot.rules.events import Change
from bot.rules.gear import LOWEST_CRITICAL_THRESHOLD, Weapon
from bot.rules.order import Step
from bot.rules.outfit import stock_weapon
from bot.rules.tags import Tag
from bot.rules.vocabulary import CRITICAL, Location, Track


def escalated(act: Act, threat: blows.Threat, critical_threshold: int) -> blows.Threat:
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
    return threat


def missile_defense(act: Act, attack_total: int) -> tuple[defenses.Defense, Contest] | None:
    if Tag.RANGED not in act.action.tags:
        return None
    if not (defense := defenses.chosen(act, defenses.MISSILE, Step.EVADE)):
        return None
    tn = [Term("the shot", attack_total)]
    roll_tags = {Tag.DEFENSE_TEST}
    return defense, contests.gather(act.play, act.target, defense.pool, tn, roll_tags=roll_tags)


@dataclass(frozen=True)
class WeaponDamage:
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

    def __call__(self, act: Act, /) -> None:
        play, target, weapon = act.play, act.target, self.weapon(act)
        weapons.lean_on(play, act.actor, weapon)
        threat = effects.threat_from(act, weapon.damage.rank, weapon.type, weapon.name)
        escalated(act, threat, weapon.critical_threshold + self.threshold_change)
        if weapon.type.track is Track.MENTAL:
            threat.become("at most", min(CRITICAL, threat.rank), 0)
            blows.resist_in_mind(play, target, threat, supernatural=True)
            blows.land(play, target, threat, Track.MENTAL)
            return
        defense = None
        if evasion := missile_defense(act, act.check.roll.total):
            defense, contest = evasion
            check = hazards.defend_at_range(play, contest, threat)
            if check.passed and check.roll.faces[0] == D12:
                _flourish(act, defense, threat)
        wounded = blows.strike(play, target, threat, self.path(act, defense))
        if weapon.coating:
            _deliver_coating(act, weapon, wounded=wounded)


def _flourish(act: Act, defense: defenses.Defense, threat: blows.Threat) -> None:
    """A natural 12 on Arrow Parry or Catch Arrow."""
    if defense.key not in {defenses.PARRY, defenses.CATCH}:
        return
    parry = defense.key == defenses.PARRY
    threat.lower("parried" if parry else "caught", threat.rank)
    states.gain(act.play, act.target, c.PERFECT_PARRY if parry else c.CAUGHT_ARROW)
    if any(weapons.BOW.accepts(bow) and bow.in_hand for bow in act.target.weapons):
        follow_up = "Shoot the Arrow Down" if parry else "Fire Back"
        effects.offer(act, act.target, follow_up, act.actor)


def _deliver_coating(act: Act, weapon: Weapon, *, wounded: bool) -> None:
    agent, weapon.coating = weapon.coating or "", None
    if wounded and act.target.alive:
        act.play.note(f"The coating enters {act.target}'s wound.")
        if substance := hazards.substances().get(agent):
            hazards.poison(act.play, act.target, substance)


wound = WeaponDamage()
