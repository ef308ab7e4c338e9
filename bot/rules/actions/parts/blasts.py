"""A thrown potion: where it lands, and what it does there."""

from bot.rules.actions.parts import areas, effects, weapons
from bot.rules.actions.parts.action import (
    Act,
    effect,
)
from bot.rules.actions.parts.wounding import Blow, deal, harms
from bot.rules.harm import lingering
from bot.rules.model.gear import Trait
from bot.rules.model.light import Lingering
from bot.rules.model.outcomes import Outcome, bearing
from bot.rules.model.vocabulary import DamageType


@effect(
    "It scatters: a d12 gives the direction. With no positions, the GM says who is still caught."
)
def scatter(act: Act) -> None:
    missed_by = max(1, sum(term.value for term in act.check.tn or ()) - act.check.roll.total)
    clock, _ = act.play.face()
    yards = missed_by * act.play.number("scatter_yards")
    areas.scatter(act, clock, yards)
    text = f"It lands {yards} yd {bearing(clock)}, at {clock} o'clock."
    act.play.note(text, Outcome.SCATTERED, amount=clock)


def _explosion(act: Act, weaker: int = 0) -> Blow:
    potion = act.tool
    step = act.play.number("blast_value_step") if weaker else 0
    threat = effects.threat_from(act, potion.damage.rank - weaker, potion.type, potion.name)
    return Blow(threat, blast_value=max(1, potion.blast_value - weaker * step))


@harms("Whoever is in the blast defends against its Blast Value to lessen the damage.", _explosion)
def explode(act: Act) -> None:
    weapons.lean_on(act.play, act.actor, act.tool)
    if act.tool.has(Trait.SMOKE):
        _linger(act, Lingering.SMOKE)
        return
    for victim, weaker in areas.caught(act):
        deal(act, victim, _explosion(act, weaker))
    if act.tool.type is DamageType.FIRE:
        _linger(act, Lingering.FIRE)


def _linger(act: Act, kind: Lingering) -> None:
    play = act.play
    scene = play.scene_of(act.actor)
    if scene and (center := areas.comes_down(act)):
        lingering.burst(play, scene, kind, center)
        rounds = play.number("lingering_rounds")
        text = f"{kind.capitalize()} covers the squares around it. Rounds it lasts: {rounds}."
        play.note(text, Outcome.LEAVES_FIRE if kind is Lingering.FIRE else Outcome.LEAVES_SMOKE)
    else:
        play.note(f"It leaves {kind} behind. With no squares, the GM says whom that hinders.")
