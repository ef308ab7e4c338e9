"""Which parts of an order its action would never read.

Most follow from the action's test, weapon, targets and blow. An action declares the rest, in
`reads` and `moot`.
"""

from collections.abc import Iterator

from bot.rules.actions.book import athletics
from bot.rules.actions.parts import defenses, effects, rolls, wounding
from bot.rules.actions.parts.action import Act, Test
from bot.rules.harm.blows import Path
from bot.rules.model.order import Order, Part
from bot.rules.model.tags import Tag
from bot.rules.model.vocabulary import Split, Track

Reasons = Iterator[tuple[Part, str]]
_OF_A_ROLL = (Part.ADVANTAGE, Part.DISADVANTAGE, Part.BONUS, Part.SITUATION, Part.SKILL, Part.TN)


def parts_of(order: Order, act: Act) -> dict[Part, str]:
    """Each part that `order` gives in vain, with the reason. `act` is the plan for that order."""
    test = rolls.in_use(act, act.action.test)
    derived = (*_of_the_roll(act, test), *_of_the_means(act, order), *_of_the_hit(act, order))
    reasons = {part: why for part, why in derived if part not in act.action.reads}
    if act.actor.runner and not act.actor.runner.on_map:
        reasons[Part.SQUARE] = "a chase has gaps, and no squares"
    reasons |= {moot.part: moot.why for moot in act.action.moot if moot.when(act)}
    return {part: why for part, why in reasons.items() if order.gives(part)}


def _of_the_roll(act: Act, test: Test | None) -> Reasons:
    label = act.action.label
    if test is None:
        on_request = rolls.is_on_request(act.action.test)
        why = (
            f"{label} is rolled only with a tn or a skill" if on_request else f"{label} has no test"
        )
        yield from ((part, why) for part in _OF_A_ROLL)
    elif isinstance(test, rolls.Open):
        yield Part.TN, f"the total of {label} is itself the TN for others"
    if act.order.defense and (why := _why_no_defense(act, test)):
        yield Part.DEFENSE, why


def _why_no_defense(act: Act, test: Test | None) -> str:
    label = act.action.label
    if Tag.RANGED in act.action.tags and _deals_weapon_damage(act):
        return ""
    usual = test.resistance(act.with_order(tn=None)) if test else None
    if usual is None:
        return f"nobody chooses a defense against {label}"
    if defenses.index(act.play.tables).pick(act.order.defense or "") == defenses.NONE:
        return ""
    if act.order.tn is not None:
        return "tn takes the place of the target's roll"
    return f"{label} is always resisted with the same roll, or with none" if usual.pool else ""


def _of_the_means(act: Act, order: Order) -> Reasons:
    action, label = act.action, act.action.label
    if not action.wields:
        yield Part.WEAPON, f"{label} uses no weapon"
    if not action.amount:
        yield Part.AMOUNT, f"{label} takes no number"
    elif action.shots and (shots := action.shots(act)) != order.amount:
        yield Part.AMOUNT, f"{label} would be {shots} shots all the same"
    travels = Tag.ON_FOOT in action.tags or action in athletics.SWIMS
    if not (travels or action.targets.around):
        yield Part.SQUARE, f"{label} is not aimed at a square"
    if not action.targets.most and set(order.targets) != {order.actor}:
        yield Part.TARGETS, f"{label} has no target"
    elif action.targets.around and order.to:
        yield Part.TARGETS, f"{label} falls on whoever is around the square in at"


def _deals_weapon_damage(act: Act) -> bool:
    steps = effects.in_play(act, (*act.action.then, *act.action.otherwise))
    return any(isinstance(step, wounding.WeaponDamage) for step in steps)


def _path(act: Act) -> Path:
    """Where its blow would go, if it deals one to the body."""
    steps = effects.in_play(act, (*act.action.then, *act.action.otherwise))
    dealers = (step for step in steps if isinstance(step, wounding.WeaponDamage | wounding.Harms))
    blows = (dealer.blow(act) for dealer in dealers if act.maybe_target)
    return next((blow.path for blow in blows if blow and blow.track is Track.PHYSICAL), Path())


def _of_the_hit(act: Act, order: Order) -> Reasons:
    label = act.action.label
    if not _deals_weapon_damage(act):
        yield Part.SHIELD, f"no shield lessens {label}"
    if not (order.locations or order.precision or order.split is not Split.PRIMARY):
        return
    path = _path(act)
    if list(path.locations) != order.locations:
        yield Part.LOCATIONS, f"{label} cannot be made to land there"
    if path.precision != order.precision:
        yield Part.PRECISION, f"{label} is no precise blow with a weapon"
    if len(order.locations) < 2:
        yield Part.SPLIT, "location does not name several Hit Locations"
    elif path.split is not order.split:
        yield Part.SPLIT, f"{label} cannot be shared in that way"
