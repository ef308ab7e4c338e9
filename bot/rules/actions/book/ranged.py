"""Archery and thrown weapons: loading, plain shots, trick shots and volleys."""

import math
from collections.abc import Callable

from bot.rules.actions.book.melee import MELEE
from bot.rules.actions.parts import areas, blasts, body, defenses, effects, needs, weapons
from bot.rules.actions.parts.action import (
    ONE,
    Act,
    Action,
    Does,
    Effect,
    Moot,
    Need,
    Options,
    Ruling,
    Targets,
    Wield,
    effect,
)
from bot.rules.actions.parts.effects import When, case, gain, inflict, tell
from bot.rules.actions.parts.rolls import CLUSTERED, SPREAD, Opposed, Realism, Varies
from bot.rules.actions.parts.wounding import WeaponDamage, wound
from bot.rules.core import belongings, contests, distance, hands, litter, states
from bot.rules.harm import blows
from bot.rules.model import conditions as c
from bot.rules.model.dice import D12, Check, Term
from bot.rules.model.gear import Trait
from bot.rules.model.order import Part
from bot.rules.model.outcomes import Outcome
from bot.rules.model.squares import FEET
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import DamageType

RANGED = tags(Tag.HOSTILE, Tag.ATTACK, Tag.RANGED)
_HANDLING = tags(Tag.STEADY, Tag.HANDS)
_ARCHERY, _THROWING = (("archery",),), (("throwing_weapons",),)
_RAPID = "2 to 4 shots, as many as the skill + Reflexes"
_SMALL = weapons.to_throw("knives or shuriken", lambda w: w.has(Trait.KNIFE, Trait.SHURIKEN))
_AT_HAND = weapons.to_throw(_SMALL.text, _SMALL.accepts, drawn=False)
_KNIFE_OR_AXE = weapons.to_throw("a knife or an axe", lambda w: w.has(Trait.KNIFE, Trait.AXE))
_THROWABLE = weapons.to_throw(
    "something to throw", lambda w: not w.shoots and not w.has(Trait.EXPLOSIVE)
)
_WITNESS_TN = 12
_CAUGHT, _CLEAR = "Still in the blast", "Clear of the blast"


def _supply(act: Act) -> float:
    """Arrows and potions need not be counted. Any other weapon is the one that it is."""
    if (left := belongings.supply(act.actor, act.tool)) is not None:
        return left
    if act.tool.shoots or act.tool.has(Trait.EXPLOSIVE):
        return math.inf
    spares = belongings.find(act.actor, act.tool.name)
    return 1 + (spares.count if spares and spares.weapon else 0)


def _ammunition_for(count: Callable[[Act], int]) -> Need:
    return Need(
        "ammunition, if the sheet counts it",
        lambda act: _supply(act) >= count(act),
        "{actor} has too little ammunition for the {weapon}.",
        advice="Restock it with /sheet item or /sheet weapon.",
    )


_ENOUGH = _ammunition_for(lambda act: len(act.attempt.queue) if act.action.shots else 1)


@effect("")
def expend(act: Act) -> None:
    weapon = act.tool
    actor = act.actor
    weapon.loaded = False
    if weapon.shoots:
        belongings.use_one_up(actor, weapon)
        if act.attempt.check:  # Hit or miss, the coated arrow has gone.
            weapon.coating = None
    elif weapon.has(Trait.EXPLOSIVE):
        belongings.use_one_up(actor, weapon)
        hands.put_away(actor, weapon.name)
    elif weapon in actor.weapons and _supply(act) and not weapon.is_natural:
        actor.ledger.disarms.pop(weapon.name, None)  # No earlier disarm put it there.
        litter.let_fall(
            act.play, actor, weapon.name, effects.landing(act, act.subject), near=act.subject
        )


@effect("")
def _count_ammunition(act: Act) -> None:
    if (left := belongings.supply(act.actor, act.tool)) is not None:
        act.play.note_on_sheet(act.actor, f"{act.tool.name}: {left} left.")


def _shot(
    name: str,
    ap: int,
    wields: Wield,
    test: Realism,
    *then: Effect,
    aliases: tuple[str, ...] = (),
    verb: str = "",
    more_needs: tuple[Need, ...] = (),
    options: Options | None = None,
    shots: Callable[[Act], int] | None = None,
) -> Action:
    return Action(
        name,
        ap=ap,
        body=body.WIELDING,
        bends=test.beats is not None,
        aliases=aliases,
        test=test,
        needs=(_ENOUGH, *more_needs),
        then=then or (wound,),
        always=(expend,),
        afterward=(_count_ammunition,),
        tags=RANGED,
        targets=Targets(1, 4, each=True) if shots else ONE,
        wields=wields,
        options=options,
        shots=shots,
        verb=verb,
        amount="fewer shots than the most allowed" if options is _SPREAD else "",
    )


def _rapid(skill: str) -> Callable[[Act], int]:
    def count(act: Act) -> int:
        most = max(2, min(4, act.actor.rating(skill) + act.actor.rating("reflexes")))
        wanted = min(act.order.amount or most, most, _supply(act) or most)
        return max(2, int(wanted))

    return count


_SPREAD = Options(
    "whether a new target costs a Change Target, where nobody has a square", (SPREAD, CLUSTERED)
)


@effect("The bow is ready to loose.")
def _nock(act: Act) -> None:
    act.tool.loaded = True
    act.play.note(f"{act.actor} nocks an arrow.", Outcome.NOCKED)


@effect("The crossbow is loaded, once it has had as many Reloads as it needs.")
def _reload(act: Act) -> None:
    weapon = act.tool
    weapon.reloads_done += 1
    if left := max(0, weapon.reloads - weapon.reloads_done):
        act.play.note(
            f"The {weapon.name} needs {left} more Reload{'s' if left > 1 else ''}.",
            Outcome.STILL_SPANNING,
        )
    else:
        weapon.loaded, weapon.reloads_done = True, 0
        act.play.note(f"The {weapon.name} is loaded.", Outcome.LOADED)


_EMPTY = Need(
    "the weapon is empty", lambda act: not act.tool.loaded, "The {weapon} is already loaded."
)


@effect("Enemies who see it resist Shaken at TN 12.")
def _awe(act: Act) -> None:
    states.lose(act.play, act.actor, c.PERFECT_PARRY, c.CAUGHT_ARROW, quietly=True)
    foes = act.play.enemies_of(act.actor) or [t for t in act.targets if not t.down]
    for witness in (
        foe for foe in foes if distance.perceives(act.play, foe, act.actor, by_eye=True)
    ):
        threat = blows.Threat(1, DamageType.MENTAL)
        blows.resist_in_mind(act.play, witness, threat, tn=_WITNESS_TN)
        if threat.rank:
            effects.shake(act, witness)


def _volley_size(act: Act) -> int:
    return 5 if act.actor.rating("archery") >= 3 and act.order.amount != 4 else 4


@effect("4 arrows fly, or 5 from Archery +3. Each is a bare d12, and a 12 hits a random target.")
def _volley(act: Act) -> None:
    play = act.play
    act.order.locations, act.order.precision = [], None  # Nothing in a volley is aimed.
    for _ in range(_volley_size(act)):
        expend(act)
        check = Check(roll=play.roll(act.actor, "Arrow", []), tn=[Term("volley", D12)])
        contests.report(play, act.actor, check, attack=True)
        exposed = [target for target in act.targets if target.alive]
        if check.passed and exposed:
            pick = play.face(len(exposed))[0] if len(exposed) > 1 else 1
            wound(act.toward(exposed[pick - 1], check))


def _suppress(kind: c.Kind) -> Does:
    def apply(act: Act) -> None:
        is_thrown = act.tool.has(Trait.EXPLOSIVE)
        mark = areas.mark(act) if is_thrown else None
        for target in areas.exposed_at(act.play, act.actor, mark) if mark else act.targets:
            if not target.down:
                inflict(kind)(act.toward(target))

    text = f"The targets are {kind.label} until the actor's next turn. {kind.summary}"
    return Does(text, apply)


def _potions(name: str, alias: str, surcharge: int, *afterward: Effect, several: bool) -> Action:
    return Action(
        name,
        ap=4,
        body=body.WIELDING,
        aliases=(alias,),
        amount="how many are thrown, from 2 to 4" if several else "",
        test=Realism(_THROWING, surcharge=surcharge, repeated="2 to 4 potions" if several else ""),
        needs=(_ENOUGH,),
        on_a_miss=(blasts.scatter,),
        ruling=Ruling(
            "Are the targets still caught?",
            (_CAUGHT, _CLEAR),
            is_due=lambda act: bool(act.targets) and not (act.check.passed or areas.mark(act)),
        ),
        then=(blasts.explode,),
        otherwise=(
            When(
                case("they are caught", lambda act: act.ruled == _CAUGHT or areas.mark(act)),
                (blasts.explode,),
            ),
        ),
        always=(expend,),
        afterward=(*afterward, _count_ammunition),
        tags=RANGED,
        targets=Targets(0, 60),
        wields=weapons.EXPLOSIVE,
        reads=(Part.SQUARE,),
        moot=(
            Moot(
                Part.TARGETS,
                lambda act: act.order.to and all(target.at for target in act.targets),
                "the blast catches whoever is around the square in at",
            ),
        ),
        shots=(lambda act: max(2, min(4, act.order.amount or 2))) if several else None,
    )


def _arrow_defense(name: str, kind: c.Kind, *skills: Need, aliases: tuple[str, ...] = ()) -> Action:
    stance = needs.being(c.DEFENSIVE_STANCE, "That takes Defensive Stance.", "Defensive Stance")
    return Action(
        name,
        ap=0,
        body=body.UNHANDED,
        aliases=aliases,
        needs=(*skills, stance),
        then=(gain(kind),),
        reaction=True,
    )


LOOSE = _shot(
    "Loose Arrow or Bolt",
    2,
    weapons.BOW_OR_CROSSBOW,
    Realism(_ARCHERY),
    aliases=("Loose", "Shoot"),
    verb="shoots at",
)
THROW = _shot(
    "Throw Weapon or Object",
    2,
    _THROWABLE,
    Realism(_THROWING),
    aliases=("Throw",),
    verb="throws at",
)
POTION = _potions(
    "Activate and Throw / Drop-and-Roll Exploding Potion", "Exploding Potion", 2, several=False
)

ACTIONS = (
    Action(
        "Ready a Ranged Weapon",
        ap=weapons.NOCK_AP,
        body=body.WIELDING,
        aliases=("Nock",),
        needs=(_EMPTY, _ENOUGH),
        then=(_nock,),
        tags=_HANDLING,
        wields=weapons.BOW,
    ),
    Action(
        "Reload",
        ap=4,
        body=body.WIELDING,
        needs=(_EMPTY, _ENOUGH),
        then=(_reload,),
        tags=tags(Tag.HANDS),
        wields=Wield("a crossbow", lambda weapon: weapon.reloads > 0),
    ),
    LOOSE,
    _shot(
        "Turning Arrow (Cover)",
        4,
        weapons.NOCKED_BOW,
        Realism(_ARCHERY, surcharge=6, beats="cover"),
    ),
    _shot("Turning Arrow (Rear)", 4, weapons.NOCKED_BOW, Realism(_ARCHERY, surcharge=8)),
    _shot(
        "Rapid Fire",
        4,
        weapons.BOW,
        Realism(_ARCHERY, surcharge=8, repeated=_RAPID),
        options=_SPREAD,
        shots=_rapid("archery"),
    ),
    Action(
        "Change Target",
        ap=1,
        body=body.UNHANDED,
        then=(gain(c.CHANGED_TARGET),),
        targets=Targets(0, 1),
    ),
    _arrow_defense("Arrow Parry", c.PARRYING, needs.rating("archery", 3)),
    _arrow_defense(
        "Catch Arrow & Fire Back",
        c.CATCHING,
        needs.rating(defenses.UNARMED, 3),
        needs.rating("archery", 1),
        aliases=("Catch Arrow",),
    ),
    Action(
        "Shoot the Arrow Down",
        ap=0,
        body=body.WIELDING,
        needs=(
            needs.being(c.PERFECT_PARRY, "That follows a natural 12 on an Arrow Parry."),
            _ENOUGH,
        ),
        then=(tell("{actor} shot the arrow out of the air."), expend, _awe),
        targets=Targets(0, 60),
        wields=weapons.BOW,
        reaction=True,
    ),
    Action(
        "Fire Back",
        ap=0,
        body=body.WIELDING,
        test=Realism(_ARCHERY),
        needs=(needs.being(c.CAUGHT_ARROW, "That follows a natural 12 on Catch Arrow."),),
        then=(wound,),
        afterward=(_awe,),
        tags=RANGED,
        targets=ONE,
        wields=weapons.BOW,
        reaction=True,
        verb="returns the arrow to",
    ),
    Action(
        "Close-Range Arrow Stab",
        ap=2,
        body=body.WIELDING,
        aliases=("Arrow Stab",),
        test=Opposed(((defenses.ARMED,),)),
        needs=(_ENOUGH,),
        then=(WeaponDamage(as_weapon="Arrow"),),
        tags=MELEE,
        targets=ONE,
        wields=Wield("a bow or crossbow's quiver", lambda weapon: weapon.shoots, drawn=False),
    ),
    Action(
        "Suppressing Volley",
        ap=4,
        body=body.WIELDING,
        amount="4, for an archer of +3 who would rather not fire 5",
        reads=(Part.DEFENSE, Part.SHIELD),
        moot=(
            Moot(
                Part.AMOUNT,
                lambda act: act.order.amount != _volley_size(act),
                "a volley is 4 arrows, or 5 from Archery +3",
            ),
        ),
        needs=(_ammunition_for(_volley_size),),
        then=(_suppress(c.HEAVY_SUPPRESSION), _volley, _count_ammunition),
        tags=RANGED,
        targets=Targets(1, 60, areas.under_a_volley, around=areas.about_a_square),
        wields=weapons.BOW,
    ),
    THROW,
    POTION,
    _shot("Ricochet Throw", 2, _SMALL, Realism(_THROWING, surcharge=3, beats="cover")),
    _shot(
        "Double Throw",
        4,
        _AT_HAND,
        Realism(
            _THROWING,
            surcharge=Varies(
                "2 for a second target", lambda act: 2 * (act.target.id != act.attempt.queue[0])
            ),
            repeated="two weapons",
        ),
        shots=lambda _: 2,
        more_needs=(
            Need(
                "one target, or two who are adjacent",
                lambda act: distance.within(act.play, act.targets[0], act.targets[-1], FEET),
                "A Double Throw takes one target, or two who stand side by side.",
                advice="Rapid Throw reaches any.",
            ),
        ),
    ),
    _shot(
        "Rapid Throw",
        4,
        _AT_HAND,
        Realism(_THROWING, surcharge=6, repeated=_RAPID),
        options=_SPREAD,
        shots=_rapid("throwing_weapons"),
    ),
    _shot(
        "Pin Cloak to Wall",
        4,
        _KNIFE_OR_AXE,
        Realism(_THROWING, surcharge=8),
        inflict(c.PINNED),
        aliases=("Pin Cloak",),
    ),
    _potions("Volley Toss", "Volley Toss", 2, _suppress(c.OVERWHELMING_SUPPRESSION), several=True),
    _shot(
        "Disarm Throw",
        4,
        _KNIFE_OR_AXE,
        Realism(_THROWING, surcharge=4),
        effects.drop_weapon(),
        When(case("it is meant to wound", lambda act: act.option == "wound"), (wound,)),
        more_needs=(needs.TARGET_ARMED,),
        options=Options("whether it also wounds", ("no injury", "wound")),
    ),
)
