"""Holds, and what can be done to someone who is held: slams, throws and bindings."""

import math

from bot.rules.actions.book.melee import MELEE, TOPPLING
from bot.rules.actions.parts import body, defenses, effects, needs, weapons
from bot.rules.actions.parts.action import (
    ONE,
    Act,
    Action,
    Carries,
    Moot,
    Need,
    Options,
    Targets,
    effect,
)
from bot.rules.actions.parts.effects import knock_down
from bot.rules.actions.parts.rolls import Opposed, Realism, Varies, control
from bot.rules.actions.parts.wounding import Blow, battering, crushing, deal, harms, wound
from bot.rules.core import contests, distance, movement, states
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model import limits, squares
from bot.rules.model.character import Character
from bot.rules.model.conditions import Grip, Limbs
from bot.rules.model.dice import Term
from bot.rules.model.events import Gait
from bot.rules.model.order import Part
from bot.rules.model.outcomes import Outcome
from bot.rules.model.tags import Tag, tags
from bot.text.refusal import Refusal

CONTROL = tags(Tag.HOSTILE, Tag.ATTACK, Tag.CONTROL, Tag.HANDS)
HEAVING = CONTROL | {Tag.DISPLACE, Tag.EXERTION}
ORDINARY_BINDING = 8
_SURFACE = "levels that the GM adds for the landing surface, or takes off"


def _is_held(act: Act) -> bool:
    return act.target.has(*c.HOLDS, other=act.actor)


def _grapple_margin(act: Act) -> int:
    return 1 if act.target.has(c.PRONE) else 2 if act.option == Grip.REAR else 3


def seize(act: Act, grip: Grip | None = None) -> None:
    """Take hold, unless the actor already has a hold at least as good."""
    if not act.target.has(c.RESTRAINED, other=act.actor) and (grip or not _is_held(act)):
        states.halt(act.play, act.target)
        states.gain(act.play, act.target, c.GRAPPLED, act.actor, grip=grip)


@effect(f"The target is Grappled. {c.GRAPPLED.summary}")
def _grapple(act: Act) -> None:
    seize(act, Grip.REAR if act.option == Grip.REAR else None)


@effect(f"The target is Restrained: {c.RESTRAINED.summary} On a failure the Grapple stands.")
def _restrain(act: Act) -> None:
    states.gain(
        act.play, act.target, c.RESTRAINED, act.actor, grip=Grip.REAR if act.rear_hold else None
    )


def _holder(play: Play, actor: Character, named: list[Character]) -> list[Character]:
    hold = actor.condition(*c.HOLDS, c.HOSTAGE)
    if not named and not hold:
        raise Refusal(f"Nobody is holding {actor}. To help a friend off a whip, name its wielder.")
    holder = play.find(hold.other) if hold else None
    return named or ([holder] if holder else [])


def _freed(act: Act) -> list[Character]:
    """The actor, or else someone that the target has by the neck with a whip."""
    if act.actor.has(*c.HOLDS, c.HOSTAGE, other=act.target):
        return [act.actor]
    caught = states.held_by(act.play, act.target)
    return [one for one in caught if any(hold.grip is Grip.NECK for hold in one.conditions)]


@effect("The hold is broken, and any choke or Execution Position with it.")
def _break_hold(act: Act) -> None:
    for freed in _freed(act):
        states.lose(act.play, freed, *c.HOLDS, c.HOSTAGE, other=act.target, quietly=True)
        act.play.note(f"{freed} is free of {act.target}.", Outcome.BREAKS_FREE)


@effect("The hold ends, and any choke or Execution Position with it.")
def _release(act: Act) -> None:
    states.lose(act.play, act.target, *c.HOLDS, c.HOSTAGE, other=act.actor)


def _in_power(play: Play, actor: Character, named: list[Character]) -> list[Character]:
    hostages = [
        one
        for one in play.characters.values()
        if any(x.is_a(c.HOSTAGE) and x.other == actor.id for x in one.conditions)
    ]
    return named or (hostages or states.held_by(play, actor))[:1]


IN_POWER = Targets(1, 1, _in_power)


@effect(f"The target is Bound. {c.BOUND.summary}")
def _bind(act: Act) -> None:
    quality = max(1, min(limits.NUMBER, act.order.amount or ORDINARY_BINDING))
    old = act.target.condition(c.BOUND)
    limbs = Limbs(act.option)
    if old and (old.limbs or Limbs.HANDS) is not limbs:
        limbs = Limbs.ALL
    states.gain(act.play, act.target, c.BOUND, amount=quality, limbs=limbs)


def _tearing(act: Act) -> Blow:
    return crushing(act, *act.order.locations[:1])


@harms("A Critical wound. The GM records any part that is lost.", _tearing)
def _crush(act: Act) -> None:
    deal(act, act.target, _tearing(act))


@harms("The target takes a Moderate Concussive wound, less armor.", battering)
def _slam(act: Act) -> None:
    deal(act, act.target, battering(act))


@harms(
    "The target flies up to 5 ft for each point of the actor's lead in Strength, 30 ft at most, "
    "and lands Prone with a Moderate Concussive wound. A second target who fails to dodge is "
    "floored and wounded too.",
    battering,
)
def _throw(act: Act) -> None:
    play, thrown = act.play, act.target
    lead = act.actor.rating("strength") - thrown.rating("strength")
    feet = max(0, min(30, 5 * lead))
    toward = act.order.to or next((other.at for other in act.targets[1:]), None)
    if act.order.to and thrown.at:
        feet = min(feet, math.ceil(squares.feet_between(thrown.at, act.order.to)))
    if not effects.dislodge(act, thrown, feet, Gait.THROWN, toward):
        play.note(
            f"{thrown} is thrown up to {feet} ft." if feet else f"{thrown} is dumped on the spot."
        )
    struck = [
        other
        for other in act.targets[1:]
        if distance.within(play, thrown, other, distance.reach(play)) and not _dodges(act, other)
    ]
    for victim in (thrown, *struck):
        states.knock_down(play, victim)
        deal(act, victim, battering(act))


def _dodges(act: Act, bystander: Character) -> bool:
    if bystander.helpless or bystander.unaware:
        return False
    tn = [Term("the throw", act.check.roll.total)]
    pool, roll_tags = (defenses.ATHLETICS,), {Tag.DEFENSE_TEST}
    contest = contests.gather(act.play, bystander, pool, tn, roll_tags=roll_tags)
    return contests.make(act.play, contest).passed


def _swung(act: Act) -> list[Character]:
    return [one for one in states.held_by(act.play, act.actor) if one is not act.target][:1]


@harms(
    "The target and the one who is swung each take a Moderate Concussive wound, less armor.",
    battering,
)
def _swing(act: Act) -> None:
    for victim in (act.target, *_swung(act)):
        deal(act, victim, battering(act))


@effect("A living body, named as the second target, takes the same blow.")
def _hurt_the_body(act: Act) -> None:
    for wielded in act.targets[1:]:
        if wielded.alive:
            wound(act.toward(wielded, act.check))


def _can_lift(act: Act, bodies: list[Character]) -> bool:
    tables = act.play.tables
    most = movement.capacity(act.actor, tables)
    return all(tables.pounds_of(lifted.size) <= most for lifted in bodies)


_EXTRAORDINARY = Need(
    "extraordinary Strength, a stand-in +3",
    lambda act: act.actor.rating("strength") >= act.play.number("extraordinary_strength"),
    "That takes extraordinary Strength, which {actor} lacks.",
)
_TOO_HEAVY = "That body weighs more than {actor} can carry, so it cannot be swung."

ACTIONS = (
    Action(
        "Grapple/Hold",
        ap=2,
        body=body.GRIPPING,
        aliases=("Grapple", "Hold"),
        options=Options(
            "the side that it comes from",
            ("front", Grip.REAR),
            default=lambda act: Grip.REAR if act.from_behind else "front",
            shorthands={"Rear Grapple": Grip.REAR},
        ),
        test=control(Varies("3, or 2 from the rear, or 1 if Prone", _grapple_margin)),
        needs=(
            Need(
                "Rear Position, to come from the rear",
                lambda act: act.option != Grip.REAR or act.order.by_gm or needs.BEHIND.holds(act),
                needs.BEHIND.refusal,
                needs.BEHIND.remedy,
            ),
            Need(
                "no such hold already",
                lambda act: not _is_held(act) or (act.option == Grip.REAR and not act.rear_hold),
                "{actor} already has hold of {target}.",
                remedy="Restrain",
            ),
        ),
        then=(_grapple,),
        tags=CONTROL | {Tag.CATCH},
        targets=ONE,
        verb="tries to grapple",
    ),
    Action(
        "Restrain Grappled Opponent",
        ap=4,
        body=body.GRIPPING,
        aliases=("Restrain",),
        test=control(0),
        needs=(
            needs.TARGET_HELD,
            Need(
                "the target is not yet Restrained",
                lambda act: not act.target.has(c.RESTRAINED, other=act.actor),
                "{actor} already has {target} Restrained, and keeping it up is free.",
            ),
        ),
        then=(_restrain,),
        tags=CONTROL,
        targets=needs.THE_HELD,
        verb="tries to restrain",
    ),
    Action(
        "Break Hold",
        ap=2,
        body=body.UNHANDED,
        test=control(0),
        needs=(Need("held by the target", _freed, "{target} is not holding {actor}."),),
        then=(_break_hold,),
        tags=tags(Tag.CONTROL),
        targets=Targets(1, 1, _holder),
        verb="strains against",
    ),
    Action(
        "Release",
        ap=0,
        body=body.UNHANDED,
        needs=(
            Need(
                "a hold on the target",
                lambda act: act.target.has(*c.HOLDS, c.HOSTAGE, other=act.actor),
                "{actor} is not holding {target}.",
            ),
        ),
        then=(_release,),
        tags=tags(Tag.STEADY),
        targets=IN_POWER,
        reaction=True,
        verb="releases",
    ),
    Action(
        "Bind Restrained or Helpless Opponent",
        ap=4,
        body=body.HANDIWORK,
        aliases=("Bind",),
        amount="the TN to slip free: 6 loose, 8 ordinary, 10 professional, 12 exceptional",
        players_amount=range(6, 13),
        options=Options("the limbs", tuple(Limbs)),
        test=Realism(
            (("thievery",), ("mechanisms",), ("seamanship",)), on_request=True, any_skill=True
        ),
        needs=(
            Need(
                "the target is Restrained or helpless",
                lambda act: act.target.has(c.RESTRAINED, c.BOUND) or act.target.helpless,
                "{target} must be Restrained or helpless.",
                remedy="Restrain",
                advice="A GM can force it for someone willing.",
            ),
        ),
        then=(_bind,),
        tags=tags(Tag.HANDS),
        targets=needs.THE_HELD,
        verb="binds",
        carries=Carries.TOUCH,
    ),
    Action(
        "Extraordinary Feat of Strength",
        ap=4,
        body=body.GRIPPING,
        aliases=("Feat of Strength",),
        test=control(
            Varies("4, or 2 if Restrained", lambda act: 2 if act.target.has(c.RESTRAINED) else 4)
        ),
        needs=(
            needs.TARGET_HELD,
            _EXTRAORDINARY,
            Need(
                "the target can resist",
                lambda act: not act.target.helpless,
                "{target} is helpless, so this is an execution.",
                remedy="Establish Execution Position",
            ),
        ),
        then=(_crush,),
        tags=CONTROL | {Tag.EXERTION},
        targets=needs.THE_HELD,
    ),
    Action(
        "Pick-Up & Body Slam",
        ap=4,
        body=body.LIFTING,
        aliases=("Body Slam", "Slam"),
        amount=_SURFACE,
        players_amount=(),
        test=control(Varies("3, or 1 if Grappled", lambda act: 1 if _is_held(act) else 3)),
        then=(knock_down, _slam),
        tags=HEAVING,
        targets=needs.THE_HELD,
    ),
    Action(
        "Pick Up & Throw Grappled Opponent",
        ap=4,
        body=body.LIFTING,
        aliases=("Throw Opponent",),
        amount=_SURFACE,
        players_amount=(),
        test=control(1),
        needs=(needs.TARGET_HELD,),
        then=(_throw,),
        tags=HEAVING,
        targets=needs.THE_HELD_AND_ANOTHER,
        reads=(Part.SQUARE,),
        moot=(Moot(Part.SQUARE, lambda act: not act.target.at, "the target has no square"),),
        verb="tries to throw",
    ),
    Action(
        "Swing Grappled Opponent as a Weapon",
        ap=4,
        body=body.STANDING,
        aliases=("Swing Opponent",),
        amount="levels that the GM adds for the collision, or takes off",
        players_amount=(),
        test=Opposed(((defenses.UNARMED,),)),
        needs=(
            Need(
                "the actor has someone else Grappled",
                _swung,
                "{actor} must have someone else Grappled.",
            ),
            Need("the Strength to carry them", lambda act: _can_lift(act, _swung(act)), _TOO_HEAVY),
        ),
        then=(knock_down, _swing),
        tags=TOPPLING | {Tag.EXERTION},
        targets=ONE,
    ),
    Action(
        "Wield Incapacitated Body as Improvised Weapon",
        ap=2,
        body=body.LIFTING,
        aliases=("Wield Body",),
        test=Opposed(((defenses.ARMED,), (defenses.UNARMED,))),
        needs=(
            _EXTRAORDINARY,
            Need(
                "the Strength to carry it", lambda act: _can_lift(act, act.targets[1:]), _TOO_HEAVY
            ),
            Need(
                "the body, if named as a second target, is dead or helpless",
                lambda act: all(wielded.helpless for wielded in act.targets[1:]),
                "The second target is the body, and must be dead or helpless.",
            ),
            Need(
                "the body is within reach",
                lambda act: all(
                    distance.within(act.play, act.actor, wielded, distance.reach(act.play))
                    for wielded in act.targets[1:]
                ),
                "That body is out of {actor}'s reach.",
            ),
        ),
        then=(wound, _hurt_the_body),
        tags=MELEE | {Tag.HANDS},
        targets=Targets(1, 2),
        wields=weapons.BARE,
    ),
)
