"""Prayer, spells and the other Spiritual Practices."""

from bot.rules import blows, states, trauma
from bot.rules import conditions as c
from bot.rules.actions import effects, needs
from bot.rules.actions.effects import gain, inflict
from bot.rules.actions.model import (
    ONE,
    Act,
    Action,
    Need,
    Options,
    Resistance,
    Ruling,
    Targets,
    effect,
)
from bot.rules.actions.rolls import Opposed, Realism, Varies
from bot.rules.actions.wounding import Blow, deal, harms
from bot.rules.character import Character
from bot.rules.events import Began
from bot.rules.names import index_of
from bot.rules.refusal import Refusal
from bot.rules.sheet import Spell, Wound
from bot.rules.tags import Tag, Tags, tags
from bot.rules.vocabulary import DamageType, Level, Track

_POOL = (("spiritual_practices",),)
_INTERVENTIONS = {1: "Modest", 2: "Substantial", 3: "Extraordinary"}
_GRANT, _DECLINE = "Grant", "Decline"


def known_spell(caster: Character, text: str) -> Spell:
    names = (spell.name for spell in caster.spells)
    name = index_of("spell on that sheet", names, "Record it with /sheet spell.").pick(text)
    return next(spell for spell in caster.spells if spell.name == name)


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
    if len(fitting) == 1 and act.order.amount is None:
        return fitting[0]
    power = (act.order.amount or 1) if powerful else 0
    if not 0 <= power <= 3:
        raise Refusal("A Powerful Spell has a Power of 1, 2 or 3. Give one of those as the amount.")
    return Spell(name="The spell", power=power)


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
    "A recorded spell harms its targets: the body as a weapon would, the mind after a test.",
    _harm_of_spell,
)
def _manifest(act: Act) -> None:
    act.play.note(f"{_spell(act).name} takes effect.")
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


def _cast(name: str, ap: int, tn: str, amount: str = "") -> Action:
    return Action(
        name,
        ap=ap,
        aliases=(name.partition(" (")[0],),
        amount=amount,
        options=Options("a spell on the sheet"),
        test=Realism(_POOL, Varies(tn, lambda act: 6 + 2 * _spell(act).power)),
        needs=(_TARGETS_SEEN,),
        then=(_manifest,),
        always=(_drain,),
        tags=tags(Tag.SPELL),
        more_tags=_is_an_attack,
        targets=Targets(0, 60),
    )


def _favor(act: Act) -> int:
    favor = 1 if act.order.amount is None else act.order.amount
    if favor not in _INTERVENTIONS:
        raise Refusal("A prayer burns 1, 2 or 3 Favor. Give one of those as the amount.")
    return favor


@effect("If the GM agrees, 1, 2 or 3 Favor burn for a Modest, Substantial or Extraordinary help.")
def _pray(act: Act) -> None:
    if act.ruled != _GRANT:
        act.play.note("No intervention comes, and no Favor is burned.", "unanswered")
        return
    favor = _favor(act)
    act.actor.favor = max(0, act.actor.favor - favor)
    granted = f"{_INTERVENTIONS[favor]} Intervention"
    act.play.note(f"{act.actor} burns {favor} Favor: {granted}.", granted)
    act.play.note_on_sheet(act.actor, f"{act.actor.favor} Favor left.")


@effect(f"One Shaken is removed. {c.FOCUSED.summary}")
def _focus(act: Act) -> None:
    actor = act.actor
    if shaken := [wound for wound in actor.mental_trauma if wound.level is Level.SHAKEN]:
        trauma.erase(act.play, actor, shaken[-1:], "sheds one Shaken")
    if not actor.has(c.FOCUSED) or actor.last_action == act.action.name:
        gain(c.FOCUSED)(act)


@effect("It works on a target once a scene.")
def _mark_invoked(act: Act) -> None:
    if act.play.scene_of(act.target):
        states.gain(act.play, act.target, c.INVOKED)


COINCIDENTAL = _cast("Cast Coincidental Spell (Power 0)", 2, "TN 6")
POWERFUL = _cast(
    "Cast Powerful Spell (Power 1-3)",
    4,
    "TN 8, 10 or 12 by Power",
    "the Power, for an unrecorded spell",
)

ACTIONS = (
    Action(
        "Pray",
        ap=2,
        amount="the Favor to burn, from 1 to 3",
        needs=(
            Need(
                "enough Favor",
                lambda act: act.actor.favor >= _favor(act),
                "{actor} has too little Favor. A prayer that asks for nothing is free.",
            ),
        ),
        ruling=Ruling("Can this prayer be answered?", (_GRANT, _DECLINE), implied_by_gm=_GRANT),
        then=(_pray,),
    ),
    COINCIDENTAL,
    POWERFUL,
    Action("Focus", ap=4, needs=(needs.rating("spirit", 2),), then=(_focus, gain(c.CENTERED))),
    Action(
        "Invoke Name of Power / Chant of Judgment",
        ap=1,
        aliases=("Invoke Name of Power", "Chant of Judgment"),
        test=Opposed(_POOL, Resistance(pool=("spirituality",), of_the_mind=True)),
        needs=(
            Need(
                "the target has not been affected this scene",
                lambda act: not act.target.has(c.INVOKED),
                "{target} has been checked by an invocation once this scene.",
            ),
        ),
        then=(inflict(c.REBUKED), _mark_invoked),
        tags=tags(Tag.HOSTILE, Tag.SPEECH),
        targets=ONE,
    ),
    Action(
        "Channel Aura / Become a Beacon",
        ap=2,
        aliases=("Channel Aura", "Become a Beacon"),
        needs=(needs.rating("spirit", 1),),
        then=(gain(c.BEACON),),
    ),
)
