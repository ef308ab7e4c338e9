"""Casting a spell."""

from bot.rules.actions.parts import body, effects
from bot.rules.actions.parts.action import (
    Act,
    Action,
    Moot,
    Need,
    Options,
    Targets,
    effect,
)
from bot.rules.actions.parts.rolls import Realism, Varies
from bot.rules.actions.parts.wounding import Blow, deal, harms
from bot.rules.core import distance
from bot.rules.harm import blows, healing, trauma
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.events import Began
from bot.rules.model.order import Part
from bot.rules.model.sheet import Spell, Wound
from bot.rules.model.tags import Tag, Tags, tags
from bot.rules.model.vocabulary import DamageType, Level, Track
from bot.text.names import index_of
from bot.text.refusal import Refusal

POOL = (("spiritual_practices",),)


def known_spell(caster: Character, text: str) -> Spell:
    names = (spell.name for spell in caster.spells)
    name = index_of("spell on that sheet", names, "Record it with /sheet spell.").pick(text)
    return next(spell for spell in caster.spells if spell.name == name)


def cast_by(action: Action, caster: Character) -> list[Spell]:
    """The spells on a sheet that are cast with this action."""
    return [x for x in caster.spells if action is (POWERFUL if x.power else COINCIDENTAL)]


def _spell(act: Act) -> Spell:
    """The spell named, else the only one of its class, else a bare casting roll."""
    powerful = act.action is POWERFUL
    if act.option:
        spell = known_spell(act.actor, act.option)
        if (spell.power > 0) != powerful:
            raise Refusal(
                f"{spell.name} is Power {spell.power}. The action “Cast” suits any spell."
            )
        return spell
    fitting = [spell for spell in act.actor.spells if (spell.power > 0) == powerful]
    if len(fitting) == 1 and (act.order.amount is None or not powerful):
        return fitting[0]
    power = (act.order.amount or 1) if powerful else 0
    if not 0 <= power <= 3:
        raise Refusal("A Powerful Spell has a Power of 1, 2 or 3. Give one of those as the amount.")
    return Spell(name="The spell", power=power)


def _casting(act: Act) -> str:
    spell = _spell(act)
    return f"Cast {spell.name}" if spell in act.actor.spells else act.action.label


def _is_an_attack(act: Act) -> Tags:
    return tags(Tag.HOSTILE, Tag.ATTACK) if _spell(act).level and act.targets else tags()


def _harm_of_spell(act: Act) -> Blow | None:
    spell = _spell(act)
    if not spell.level:
        return None
    track = spell.level.track
    threat = effects.threat_from(act, spell.level.rank, spell.type, spell.name)
    threshold = spell.critical_threshold if track is Track.PHYSICAL else None
    return Blow(threat, blows.Path(tuple(act.order.locations)), track, threshold)


@harms(
    "A recorded spell heals its targets, or harms the body like a weapon or the mind after a test.",
    _harm_of_spell,
)
def _manifest(act: Act) -> None:
    spell = _spell(act)
    act.play.note(f"{spell.name} takes effect.")
    for patient in act.targets or [act.actor]:
        if spell.heals:
            healing.cure(act.play, patient, spell.heals)
    for target in act.targets:
        if blow := _harm_of_spell(act):
            deal(act, target, blow)


@effect("Its Drain is recorded either way; filling box 12 leads to Spell Caster's Fate.")
def _drain(act: Act) -> None:
    if drain := _spell(act).drain:
        act.play.emit(Began(who=str(act.actor), text=f"{act.actor}'s Drain", aside=True))
        level = Level.of(Track.MENTAL, drain.rank)
        wound = Wound(level=level, type=DamageType.MENTAL, source="Drain")
        trauma.record(act.play, act.actor, wound, from_casting=True)


_TARGETS_SEEN = Need(
    "no Hidden enemy as a target",
    lambda act: not any(t.has(c.HIDDEN) and t.team != act.actor.team for t in act.targets),
    "A Hidden enemy cannot be targeted until spotted.",
)
_A_CLEAR_LINE = Need(
    "a clear line to each target that it would harm",
    lambda act: (
        not act.hostile
        or all(distance.in_sight(act.play, act.actor, target) for target in act.targets)
    ),
    "A wall is in the way.",
    advice="Move to where there is a clear line.",
)


def _cast(name: str, powers: str, ap: int, tn: str, amount: str = "") -> Action:
    return Action(
        f"{name} (Power {powers})",
        ap=ap,
        body=body.UNHANDED,
        aliases=(name,),
        title=_casting,
        amount=amount,
        moot=(Moot(Part.AMOUNT, lambda act: act.option, "a recorded spell has its own Power"),),
        options=Options("a spell on the sheet"),
        test=Realism(POOL, Varies(tn, lambda act: 6 + 2 * _spell(act).power)),
        needs=(_TARGETS_SEEN, _A_CLEAR_LINE),
        then=(_manifest,),
        always=(_drain,),
        tags=tags(Tag.SPELL),
        more_tags=_is_an_attack,
        targets=Targets(0, 60),
    )


COINCIDENTAL = _cast("Cast Coincidental Spell", "0", 2, "TN 6")
POWERFUL = _cast(
    "Cast Powerful Spell",
    "1-3",
    4,
    "TN 8, 10 or 12 by Power",
    "the Power, for an unrecorded spell",
)
