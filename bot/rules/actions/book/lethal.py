"""Attacks from behind, executions, and the waiting that can interrupt them."""

from bot.rules.actions.book.control import IN_POWER
from bot.rules.actions.book.melee import MELEE, ONE_LOCATION, maneuver
from bot.rules.actions.book.ranged import expend
from bot.rules.actions.parts import body, defenses, needs, weapons
from bot.rules.actions.parts.action import (
    Act,
    Action,
    Carries,
    Moot,
    Need,
    Options,
    Resistance,
    Ruling,
    Wield,
    effect,
)
from bot.rules.actions.parts.effects import When, case
from bot.rules.actions.parts.rolls import Either, Opposed, Realism
from bot.rules.actions.parts.wounding import Blow, WeaponDamage, crushing, deal, harms
from bot.rules.core import distance, states, support
from bot.rules.harm import rad, trauma
from bot.rules.model import conditions as c
from bot.rules.model.character import UNARMED
from bot.rules.model.gear import Armor
from bot.rules.model.order import Part
from bot.rules.model.outcomes import Outcome
from bot.rules.model.sheet import Wound
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import DamageType, Level, Location
from bot.rules.rounds import turns
from bot.text.refusal import Refusal

CERTAIN_DEATH, FATAL_BLEEDING = "Certain Death", "Fatal Bleeding"
STAYED = "Not yet"
_UNAWARE = case("the target is unaware", lambda act: act.unaware and not defenses.guard_of(act))
_BLADE = Wield("a blade", lambda weapon: weapon.type is DamageType.BLADES)
_ANY_MEANS = Wield("a weapon or bare hands", lambda _: True, bare_handed=True, nocked=True)


@effect("A target who is free to move turns to face the actor.")
def _lose_the_opening(act: Act) -> None:
    # The blow itself ends being unaware.
    states.lose(act.play, act.target, c.UNAWARE)
    if not support.cannot_turn(act.target, act.actor):
        states.lose(act.play, act.actor, c.REAR_POSITION, other=act.target)


@effect("The Lethal Opening ends, and must be earned again.")
def _spoil_the_opening(act: Act) -> None:
    states.lose(act.play, act.actor, c.REAR_POSITION, other=act.target)
    states.lose(act.play, act.target, c.SURPRISED)
    if act.rear_hold and (hold := act.target.condition(*c.HOLDS, other=act.actor)):
        hold.grip, hold.note = None, ""


def _open_a_vein(act: Act, location: Location | None) -> None:
    source = f"{act.actor.name}: {act.action.label}"
    mortal = Wound(
        level=Level.CRITICAL,
        location=location,
        type=act.tool.type,
        source=source,
        secret=act.actor.offstage,
    )
    recorded = trauma.record(act.play, act.target, mortal, rad_due=False)
    if recorded:
        states.sustain(act.play, act.target, c.FATAL_BLEEDING)


@effect("A Critical wound and Fatal Bleeding, with no R.A.D.")
def _cut_throat(act: Act) -> None:
    _open_a_vein(act, Location.NECK)


def _twisting(act: Act) -> Blow:
    return crushing(act, Location.NECK)


@harms("The target collapses with a Critical wound, and must Roll Against Death.", _twisting)
def _break_neck(act: Act) -> None:
    wounded = deal(act, act.target, _twisting(act))
    if wounded and act.target.alive and not act.target.has(c.UNCONSCIOUS):
        states.gain(act.play, act.target, c.UNCONSCIOUS)


@effect("The target is a Hostage, for as long as the actor keeps the weapon and the control.")
def _establish(act: Act) -> None:
    position = states.gain(act.play, act.target, c.HOSTAGE, act.actor, note="Execution Position")
    position.at_mercy = _cannot_resist(act)  # Otherwise it stands on the GM's word.
    act.actor.threatens_with = act.tool.name


_STRANGLING_SECONDS = 60


@effect("Certain Death or Fatal Bleeding, as the GM rules. Strangling takes another minute.")
def _execute(act: Act) -> None:
    if act.ruled == STAYED:
        act.play.note(f"{act.target} lives, and is still a Hostage.", Outcome.NO_EFFECT)
        return
    strangles = act.tool.name == UNARMED and act.target.has(*c.HOLDS, other=act.actor)
    if strangles and act.target.has(c.UNCONSCIOUS) and act.play.turns_of(act.actor):
        rounds = max(1, _STRANGLING_SECONDS // act.play.number("round_seconds"))
        timer = states.turns_of_own(act.play, act.actor, rounds)
        states.gain(act.play, act.target, c.STRANGLED, act.actor, timer=timer)
    elif act.ruled == CERTAIN_DEATH:
        rad.die(act.play, act.target, CERTAIN_DEATH)
    else:
        _open_a_vein(act, next(iter(act.order.locations), None))
        states.lose(act.play, act.target, c.HOSTAGE, other=act.actor, quietly=True)
    if act.tool.shoots:
        expend(act)


@effect("The turn is set aside with its AP, and can be taken later by Interrupt.")
def _wait(act: Act) -> None:
    states.gain(act.play, act.actor, c.WAITING, note=act.option or act.order.note)
    if scene := act.play.turns_of(act.actor):
        turns.hold(act.play, scene, act.actor)


@effect("The turn under way is put on hold while the actor spends the AP that were kept.")
def _interrupt(act: Act) -> None:
    states.lose(act.play, act.actor, c.WAITING, quietly=True)
    if act.play.is_turn_of(act.actor):
        raise Refusal(f"It is already {act.actor}'s turn.")
    if scene := act.play.turns_of(act.actor):
        turns.interrupt(act.play, scene, act.actor)


def _is_armored(piece: Armor, location: Location) -> bool:
    return location in piece.covers and location not in piece.broken and not piece.is_shield


def _encloses(helmet: Armor) -> bool:
    """An open helmet leaves the face and the throat bare."""
    return not helmet.partial


def _has_a_bare_vital(act: Act) -> bool:
    def is_bare(location: Location) -> bool:
        worn = (piece for piece in act.target.armor if not (piece.partial or piece.is_shield))
        return not any(piece.rating(location, act.tool.type) for piece in worn)

    return any(map(is_bare, act.order.locations or _VITALS))


def _cannot_resist(act: Act) -> bool:
    return support.is_at_mercy(act.target, act.actor)


def _is_point_blank(act: Act) -> bool:
    most = act.play.tables.numbers.long_reach_feet
    return act.tool.melee or distance.within(act.play, act.actor, act.target, most)


def _keeps_the_weapon(act: Act) -> bool:
    return act.actor.threatens_with in {None, act.tool.name}


_POINT_BLANK = Need(
    "point-blank range",
    _is_point_blank,
    "{target} is too far away for an execution.",
    advice="Move up to them, or make an attack.",
)
_VITALS = (Location.HEAD, Location.NECK, Location.UPPER_TORSO)
_A_BARE_VITAL = Need(
    "a vital spot that no armor covers",
    _has_a_bare_vital,
    "{target}'s armor covers every vital spot.",
    advice="Some of it has to come off, or the GM must rule it bypassed.",
)
_BARE_NECK = Need(
    "no armor on the Neck",
    lambda act: (
        not any(
            _is_armored(piece, Location.NECK)
            or (_is_armored(piece, Location.HEAD) and _encloses(piece))
            for piece in act.target.armor
        )
    ),
    "{target}'s neck is armored.",
    advice="That has to be bypassed first.",
)
_CAN_RESIST = Need(
    "the target is not helpless",
    lambda act: not act.target.helpless,
    "{target} is helpless, so this is an execution.",
    remedy="Establish Execution Position",
)

ACTIONS = (
    maneuver(
        "Backstab / Rear Attack",
        -3,
        aliases=("Backstab", "Rear Attack"),
        needs=(needs.BEHIND,),
        then=(WeaponDamage(threshold_change=-3),),
        always=(_lose_the_opening,),
    ),
    Action(
        "Cut Throat",
        ap=4,
        body=body.WIELDING,
        test=Either(
            _UNAWARE, Realism(((defenses.ARMED,),), 6), Opposed(((defenses.ARMED,),), surcharge=3)
        ),
        needs=(_CAN_RESIST, needs.BEHIND, _BARE_NECK),
        then=(_cut_throat,),
        otherwise=(_spoil_the_opening,),
        tags=MELEE,
        targets=needs.THE_HELD,
        wields=_BLADE,
    ),
    Action(
        "Attempt Neck Break or Catastrophic Cervical Injury",
        ap=4,
        body=body.CHOKING,
        aliases=("Neck Break",),
        test=Either(
            _UNAWARE,
            Realism((defenses.CONTROL.pool,), 10),
            Opposed(((defenses.UNARMED,),), Resistance((defenses.UNARMED,)), 5),
        ),
        needs=(
            Need(
                "a rear hold, a Restrained target or an unaware one",
                lambda act: (
                    act.target.unaware
                    or (act.unaware and act.from_behind)
                    or act.rear_hold
                    or act.target.has(c.RESTRAINED, other=act.actor)
                ),
                "{actor} needs a rear hold on {target}, unless {target} is unaware.",
                remedy="Rear Grapple",
            ),
        ),
        then=(When(_UNAWARE, (_break_neck,), (WeaponDamage(-3, Location.NECK),)),),
        otherwise=(When(_UNAWARE, (_spoil_the_opening,)),),
        tags=MELEE,
        targets=needs.THE_HELD,
        wields=weapons.BARE,
    ),
    Action(
        "Establish Execution Position",
        ap=2,
        body=body.WIELDING,
        aliases=("Execution Position", "Take Hostage"),
        needs=(
            Need(
                "a target who is helpless, Bound hand and foot, Bound and held, or Restrained "
                "from the rear",
                _cannot_resist,
                "{target} can still resist.",
                advice="Make an attack, or first bind them hand and foot, or Restrain them "
                "from the rear.",
            ),
            _POINT_BLANK,
            _A_BARE_VITAL,
        ),
        then=(_establish,),
        tags=tags(Tag.HOSTILE, Tag.HANDS),
        targets=needs.THE_HELD,
        wields=_ANY_MEANS,
        verb="threatens",
        carries=Carries.WEAPON,
    ),
    Action(
        "Execute Helpless Target",
        ap=2,
        body=body.WIELDING,
        aliases=("Execute",),
        options=Options("the GM's ruling, if it is already made"),
        needs=(
            Need(
                "an Execution Position",
                lambda act: act.target.has(c.HOSTAGE, other=act.actor),
                "{actor} has no Execution Position over {target}.",
                remedy="Establish Execution Position",
            ),
            Need(
                "the weapon that the position is held with",
                _keeps_the_weapon,
                "{actor}'s Execution Position is not held with the {weapon}.",
                remedy="Establish Execution Position",
            ),
            _POINT_BLANK,
            _A_BARE_VITAL,
        ),
        carries=Carries.WEAPON,
        ruling=Ruling(
            "Anyone entitled to interrupt may do so now. Then the GM rules on the result.",
            (CERTAIN_DEATH, FATAL_BLEEDING, STAYED),
            interruptible=True,
        ),
        then=(_execute,),
        reads=(Part.LOCATIONS,),
        moot=(
            ONE_LOCATION,
            Moot(Part.OPTION, lambda act: not act.order.by_gm, "the GM is asked for the ruling"),
        ),
        tags=tags(Tag.HOSTILE, Tag.ATTACK),
        targets=IN_POWER,
        wields=_ANY_MEANS,
        verb="moves to execute",
    ),
    Action(
        "Lay in Wait",
        ap="lay_in_wait_ap",
        body=body.UNHANDED,
        options=Options("the trigger"),
        needs=(needs.not_being(c.WAITING),),
        then=(_wait,),
        tags=tags(Tag.STEADY),
    ),
    Action(
        "Interrupt",
        ap=0,
        body=body.UNHANDED,
        needs=(needs.being(c.WAITING, "{actor} is not Laying in Wait."),),
        then=(_interrupt,),
        tags=tags(Tag.STEADY),
        reaction=True,
    ),
)
