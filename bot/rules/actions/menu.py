"""What a character could do right now. It asks the planning that checks a typed action."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.actions import planning, travel
from bot.rules.actions.book import delving, house, lights, mounting, powers, spells
from bot.rules.actions.parts.action import Act, Action, rulebook_of
from bot.rules.core import distance, litter, states
from bot.rules.core.play import Play
from bot.rules.core.threats import Chance
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.dice import total
from bot.rules.model.order import EXCHANGE, Order
from bot.rules.model.tags import Tag
from bot.text.refusal import Refusal

_WHILE_HOLDING = (
    *("Restrain", "Rear Choke", "Crush Windpipe", "Suffocate"),
    *("Throw Opponent", "Body Slam", "Bind", "Release"),
)
_HOUSE_AT_HAND = 5
_ALWAYS_HANDY = ("Defensive Stance", "Aim", "Grapple")


class Way(NamedTuple):
    """An order that would be accepted."""

    order: Order
    act: Act
    cost: int


def attempt(play: Play, order: Order) -> Way | Refusal:
    try:
        act = planning.plan(play.unheard(), order)
        act.wants_advice = False
        return next(planning.obstacles(act), None) or Way(order, act, total(planning.costs(act)))
    except Refusal as refusal:
        return refusal


def _ways(play: Play, orders: Iterator[Order]) -> Iterator[Way]:
    return (way for order in orders if isinstance(way := attempt(play, order), Way))


def others(play: Play, actor: Character, *, whole: bool) -> list[Character]:
    """Enemies who are up come first. With `whole`, hidden NPCs are among them."""
    present = play.fighters(play.scene_of(actor))
    seen = [one for one in present if one is not actor and (whole or not one.offstage)]
    return sorted(seen, key=lambda one: (one.down, one.bystander, one.team == actor.team))


def foes(play: Play, actor: Character) -> list[Character]:
    """Whom it would attack: its enemies, or with none left standing, anyone who is."""
    up = [one for one in others(play, actor, whole=False) if not one.down]
    up = [other for other in up if not other.ridden]
    nearest = sorted(
        play.enemies_of(actor),
        key=lambda foe: distance.appeal(play, actor, foe),
    )
    return nearest or [one for one in up if not one.bystander]


def attack_on(actor: Character, target: Character) -> Order:
    return Order(action=EXCHANGE, open_exchange=True, actor=actor.id, targets=[target.id])


def risks(play: Play, order: Order) -> list[Chance]:
    """The interceptions that an order would draw. None, if it would be refused."""
    if not play.characters[order.actor].at:
        return []
    way = attempt(play, order)
    return travel.foreseen(way.act) if isinstance(way, Way) else []


def variants(play: Play, order: Order) -> Iterator[Way]:
    """The order with each of its action's listed variants, or just as it is."""
    action, actor = rulebook_of(play).action(order.action).action, play.characters[order.actor]
    names: tuple[str | None, ...] = action.options.names if action.options else ()
    if action in {spells.COINCIDENTAL, spells.POWERFUL}:
        powerful = action is spells.POWERFUL
        names = tuple(spell.name for spell in actor.spells if bool(spell.power) == powerful)
    given = names if names and not order.option else (order.option,)
    return _ways(play, (order.model_copy(update={"option": name}) for name in given))


def aimed(play: Play, order: Order) -> Iterator[Way]:
    """One way for each choice of target that has any, starting with naming nobody."""
    action, actor = rulebook_of(play).action(order.action).action, play.characters[order.actor]
    present = others(play, actor, whole=order.by_gm) if action.targets.most else []
    for targets in ([], *([one.id] for one in present)):
        if way := next(variants(play, order.model_copy(update={"targets": targets})), None):
            yield way


def first_way(play: Play, actor: Character, name: str, *, by_gm: bool) -> Way | None:
    option = rulebook_of(play).action(name).option
    return next(aimed(play, Order(action=name, actor=actor.id, option=option, by_gm=by_gm)), None)


def _called_for(play: Play, actor: Character) -> Iterator[str]:
    """What the character's own state asks for."""
    yield from (planning.WAYS_OUT[x.name] for x in actor.conditions if x.name in planning.WAYS_OUT)
    if states.held_by(play, actor):
        yield from _WHILE_HOLDING
    if actor.mount:
        yield "Dismount"
    elif mounting.on_offer(play, actor):
        yield "Mount"
    if any(w.reloads and not w.loaded for w in actor.weapons):
        yield "Reload"
    if litter.around(play, actor):
        yield "Pick Up"
    yield from lights.called_for(play, actor)
    yield from delving.called_for(play, actor)
    yield from _called_for_by_others(play, actor)
    if actor.has(c.UNDERWATER):
        yield "Surface Swim"
    if actor.has(c.REAR_POSITION):
        yield "Backstab"
    if actor.spells:
        yield from (spells.COINCIDENTAL.label, spells.POWERFUL.label)


def _called_for_by_others(play: Play, actor: Character) -> Iterator[str]:
    present = play.fighters(play.scene_of(actor))
    if any(one.has(c.BLEEDING, c.FATAL_BLEEDING) and one.team == actor.team for one in present):
        yield "First Aid"
    if any(one.has(c.UNDERWATER, c.HELD_AFLOAT) and one.down for one in present):
        yield "Rescue"
    if any(one.has(c.HOSTAGE, other=actor) for one in present):
        yield from ("Execute", "Release")
    if any(one.has(c.HIDDEN) for one in play.enemies_of(actor)):
        yield "Surprise Test"


def at_hand(play: Play, actor: Character, *, by_gm: bool) -> dict[str, Way]:
    """By name: what fits now, then its recent actions, then a few that are always of use."""
    rulebook = rulebook_of(play)
    known = {action.id: action for action in rulebook.actions}
    recent = (known[one] for one in actor.recent if one in known)
    again = [action.label for action in recent if not _has_its_own_control(action)]
    homemade = powers.families_of(rulebook, actor).get(house.FAMILY, [])
    homemade.sort(key=lambda action: not action.owners)
    own = [action.label for action in homemade[:_HOUSE_AT_HAND]]
    names = dict.fromkeys([*_called_for(play, actor), *again, *own, *_ALWAYS_HANDY])
    return {name: way for name in names if (way := first_way(play, actor, name, by_gm=by_gm))}


def _has_its_own_control(action: Action) -> bool:
    return action.label in {"Strike", "Loose", "Throw"} or Tag.ON_FOOT in action.tags
