"""Blows, shots, spells and a creature's own powers, weighed by their exact odds."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from bot.rules import odds
from bot.rules.actions import menu, planning
from bot.rules.actions.book import house, melee, powers, ranged, spells
from bot.rules.actions.parts import weapons
from bot.rules.actions.parts.action import Action, rulebook_of
from bot.rules.core import belongings, distance, litter, tracks
from bot.rules.harm import damage
from bot.rules.model import conditions as c
from bot.rules.model.character import UNARMED, Character
from bot.rules.model.gear import Trait, Weapon
from bot.rules.model.house import HouseAction
from bot.rules.model.order import Order
from bot.rules.model.sheet import Spell
from bot.rules.model.tags import Tag
from bot.rules.model.vocabulary import CRITICAL, Location, Track
from bot.rules.tactics.knowledge import Outlook
from bot.rules.tactics.steps import Step, Steps

_TARGETS_WEIGHED = 3
_AIM_AP = 2


def blades(actor: Character) -> list[Weapon]:
    """The melee weapons that it has the hands for, the usual one first."""
    return [x for x in actor.weapons_by_habit if x.melee and x.hands_needed <= actor.hands]


def missiles(actor: Character) -> list[Weapon]:
    """What it can still shoot or throw. A blast is left to people, since it spares no friend."""
    usable = (x for x in actor.weapons_by_habit if not x.melee and x.hands_needed <= actor.hands)
    return [x for x in usable if not x.has(Trait.EXPLOSIVE) and belongings.supply(actor, x) != 0]


def reach_of(view: Outlook) -> int:
    return distance.reach(view.play, next(iter(blades(view.actor)), None))


def within_reach(view: Outlook, targets: list[Character]) -> Iterator[Character]:
    reach = reach_of(view)
    return (target for target in targets if distance.within(view.play, view.actor, target, reach))


def _as_it_looks(target: Character) -> Character:
    """Its gear and its place, with none of the ratings that only its sheet would tell."""
    outside = target.model_copy(update={"prisms": {}, "attributes": {}, "skills": {}})
    outside.badass_armor = []
    outside.defense = None
    outside.conditions = [x for x in target.conditions if not x.is_concealed]
    return outside


def worth(view: Outlook, order: Order) -> float:
    """The levels of harm that it can expect for each AP. A Draw, being paid once, is left out."""
    target = view.play.characters[order.targets[0]]
    characters = view.play.characters | {target.id: _as_it_looks(target)}
    act = planning.plan(replace(view.play.unheard(), characters=characters), order)
    harm = sum(rank * chance for rank, chance in odds.of_action(act).ranks.items())
    nocking = weapons.NOCK_AP if act.weapon and act.weapon.shoots else 0
    return harm * max(1, len(act.targets)) / max(1, act.ap + nocking)


def _best_first(view: Outlook, orders: list[Order]) -> list[Order]:
    if len(orders) < 2:
        return orders
    legal = [order for order in orders if isinstance(menu.attempt(view.play, order), menu.Way)]
    return sorted(legal, key=lambda order: -worth(view, order)) if legal[1:] else legal


def _with(view: Outlook, action: Action, weapon: Weapon | None, target: Character) -> Order:
    """The weapon is named only where it is not the one that would be taken anyway."""
    actor = view.actor
    order = Order(action=action.name, actor=actor.id, targets=[target.id])
    if weapon is None or weapon is not weapons.habitual(actor, action.wields):
        order.weapon = weapon.name if weapon else UNARMED
    return order


def strikes(view: Outlook, target: Character) -> Steps:
    """With its best weapon, or with bare hands if it can use none."""
    if view.fighter.ap < int(melee.STRIKE.ap):
        return
    orders = [_with(view, melee.STRIKE, weapon, target) for weapon in blades(view.actor)]
    for order in _best_first(view, orders):
        yield Step(f"attack {target}", order)
    yield Step(f"attack {target}", _with(view, melee.STRIKE, None, target))


def _aiming(view: Outlook, bow: Weapon, target: Character) -> Steps:
    """AP that would not make another shot go on an Aim at where the armor is thinnest."""
    if not (bow.shoots and target.armor and view.actor.is_ready(bow)) or view.actor.has(c.AIMING):
        return
    whole_shot = weapons.NOCK_AP + int(ranged.LOOSE.ap)
    spare = view.fighter.ap - whole_shot + weapons.NOCK_AP * bow.loaded
    if not _AIM_AP <= spare < whole_shot or (bow.reloads and not bow.loaded):
        return

    def armor_at(location: Location) -> int:
        layers = damage.protection(target.armor, target.shield, location, bow.type)
        return sum(rating for _, rating in layers)

    aim = Order(action="Aim", actor=view.actor.id, targets=[target.id])
    aim.locations = [min(reversed(Location), key=armor_at)]
    yield Step(f"shoot at {target}", aim)


def shots(view: Outlook, targets: list[Character]) -> Steps:
    """At the first of these that it has a line to. A crossbow is loaded first."""
    arms = missiles(view.actor)
    if not arms or view.fighter.ap < int(ranged.LOOSE.ap):
        return
    for target in targets:
        if distance.in_sight(view.play, view.actor, target):
            yield from _aiming(view, arms[0], target)
            orders = [
                _with(view, ranged.LOOSE if weapon.shoots else ranged.THROW, weapon, target)
                for weapon in arms
            ]
            yield from (Step(f"shoot at {target}", order) for order in _best_first(view, orders))
    yield from loading(view)


def loading(view: Outlook) -> Steps:
    for weapon in missiles(view.actor)[:1]:
        if weapon.shoots and not weapon.loaded:
            action = "Reload" if weapon.reloads else "Nock"
            order = Order(action=action, actor=view.actor.id, weapon=weapon.name)
            yield Step(f"load the {weapon.name}", order)


def rearming(view: Outlook) -> Steps:
    """Fetch a weapon that was knocked away, if it has no other."""
    actor = view.actor
    if actor.weapons:
        return
    for weapon in litter.own_weapons(view.play, actor):
        if not weapon.thrown:
            order = Order(action="Pick Up", actor=actor.id, weapon=weapon.name)
            yield Step(f"pick up the {weapon.name}", order)


def _can_bear(actor: Character, spell: Spell) -> bool:
    """It never casts what would drain it into box 12."""
    if not spell.drain:
        return True
    return tracks.overflow(spell.drain.rank, actor.boxes(Track.MENTAL)) not in {CRITICAL, None}


def _own_powers(view: Outlook) -> list[tuple[Action, HouseAction]]:
    play = view.play
    homemade = rulebook_of(play).families.get(house.FAMILY, ())
    own = (action for action in homemade if action.owners and powers.belongs_to(action, view.actor))
    return [(action, play.tables.actions[action.label]) for action in own]


def _wounds(row: HouseAction) -> bool:
    return any(node.who == "target" and (node.wound or node.damage) for node in row.effects)


def _spares_friends(view: Outlook, order: Order) -> bool:
    way = menu.attempt(view.play, order)
    if not isinstance(way, menu.Way):
        return False
    return all(caught in view.enemies for caught in way.act.targets)


def _is_news(view: Outlook, row: HouseAction, target: Character) -> bool:
    """Whether it would do more than give conditions that are borne already."""
    index = view.play.rulebook.condition_index
    bearers = {"actor": view.actor, "target": target}
    return any(
        not bearers[node.who].has(index.pick(node.condition)) if node.condition else not node.end
        for node in row.effects
        if not node.say
    )


def _openers(view: Outlook, own: list[tuple[Action, HouseAction]], target: Character) -> Steps:
    """A power that the odds of a wound cannot weigh begins a turn, and never comes twice."""
    actor = view.actor
    if view.fighter.actions_taken or any(action.name == actor.last_action for action, _ in own):
        return
    for action, row in own:
        is_aimed = bool(action.targets.most)
        is_for_a_friend = is_aimed and Tag.HOSTILE not in action.tags and not _wounds(row)
        if is_for_a_friend or (row.ap and _wounds(row)) or not _is_news(view, row, target):
            continue
        order = Order(action=action.name, actor=actor.id, targets=[target.id] * is_aimed)
        if _spares_friends(view, order):
            yield Step(f"use {action.label}", order)


def gifts(view: Outlook, ranked: Callable[[], list[Character]]) -> Steps:
    """Its own powers and spells. After the first, each must promise as much as a blow."""
    actor = view.actor
    own = _own_powers(view)
    harmful = [spell for spell in actor.spells if spell.level and _can_bear(actor, spell)]
    if not (own or harmful):
        return
    named = [(action.label, action, None) for action, row in own if row.ap and _wounds(row)]
    cast = [(x.name, spells.POWERFUL if x.power else spells.COINCIDENTAL, x.name) for x in harmful]
    for target in ranked()[:_TARGETS_WEIGHED]:
        yield from _openers(view, own, target)
        steps = [
            Step(
                f"use {label} on {target}",
                Order(action=action.name, actor=actor.id, targets=[target.id], option=option),
            )
            for label, action, option in (*named, *cast)
        ]
        yield from _better_than_a_blow(view, steps, target)


def _better_than_a_blow(view: Outlook, steps: list[Step], target: Character) -> Steps:
    scored = [
        (worth(view, step.deed), step)
        for step in steps
        if isinstance(step.deed, Order) and _spares_friends(view, step.deed)
    ]
    if not scored:
        return
    best, step = max(scored, key=lambda pair: pair[0])
    blow = _with(view, melee.STRIKE, next(iter(blades(view.actor)), None), target)
    has_used_one = view.fighter.actions_taken > 0
    can_strike = isinstance(menu.attempt(view.play, blow), menu.Way)
    if not (has_used_one and can_strike) or best >= worth(view, blow):
        yield step
