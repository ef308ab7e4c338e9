"""The five tactics. Each lists its steps, the best first."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from bot.rules.actions.book import melee
from bot.rules.core import distance, threats, tracks
from bot.rules.ground.floods import SLACK, Route
from bot.rules.model import conditions as c
from bot.rules.model.character import PARTY, Character
from bot.rules.model.order import Order
from bot.rules.model.sheet import Sheet, Tactic
from bot.rules.model.squares import FEET
from bot.rules.model.vocabulary import Track
from bot.rules.rounds import battle_map
from bot.rules.tactics import attacks, footing, hunting, nerve, walking
from bot.rules.tactics.knowledge import Outlook
from bot.rules.tactics.steps import Step, Steps

Preference = Callable[[Outlook, Character], tuple[float, ...]]
"""Sorts enemies, the most wanted first."""

_FIGHTING_SKILLS = ("armed_combat", "unarmed_combat", "shield_combat")
_CHARGES_WEIGHED = 3
_FREE_BLOW = 3
"""What an armed interception counts for, beside the 2 of a target's shield."""
_GUARDED_FEET = 15
"""How near its post an enemy must come to draw a guard out."""


def suggested(sheet: Sheet) -> Tactic:
    """The tactic that a sheet's body and gear call for."""
    first = next(iter(sheet.weapons), None)
    if not sheet.has_hands or (first and all(weapon.is_natural for weapon in sheet.weapons)):
        return Tactic.BEAST
    if (first and not first.melee) or (not first and any(spell.level for spell in sheet.spells)):
        return Tactic.SKIRMISHER
    has_a_shield = any(piece.is_shield for piece in sheet.armor)
    if first and has_a_shield and (first.is_long or "spear" in first.name.lower()):
        return Tactic.GUARD
    is_harmless = not first and not any(sheet.rating(skill) > 0 for skill in _FIGHTING_SKILLS)
    return Tactic.COWARD if is_harmless and sheet.rating("discipline") < 0 else Tactic.BRAWLER


def tactic_of(character: Character) -> Tactic:
    """The one that was chosen, or else its gear's. A hero neither runs nor holds back unasked."""
    if character.tactic is not Tactic.BY_GEAR:
        return character.tactic
    tactic = suggested(character)
    is_timid = tactic in {Tactic.COWARD, Tactic.GUARD}
    return Tactic.BRAWLER if is_timid and character.team == PARTY else tactic


def _hurt(foe: Character) -> int:
    return tracks.outward(foe, Track.PHYSICAL).worst if foe.physical_trauma else 0


def _defenses(foe: Character) -> float:
    """How poor a target it looks: hard to hurt, or in no hurry to be stopped."""
    assert foe.fighter
    guard = 2 * (foe.shield is not None) + foe.has(c.DEFENSIVE_STANCE)
    return guard + len(foe.armor) / 2 + 1.5 * foe.fighter.acted - _hurt(foe) / 3


def _as_a_gang(view: Outlook, foe: Character) -> tuple[float, ...]:
    """The easiest to bring down, and for choice one whom a friend is at."""
    friends = (ally.fighter for ally in view.allies if ally.fighter)
    is_beset = any(fighter.last_target == foe.id for fighter in friends)
    return (_defenses(foe) - is_beset,)


def _the_weakest(view: Outlook, foe: Character) -> tuple[float, ...]:
    return -_hurt(foe), not foe.has(c.PRONE), len(foe.armor)


def _the_most_exposed(view: Outlook, foe: Character) -> tuple[float, ...]:
    is_placed = view.actor.at and foe.at
    ground = view.play.ground_of(view.actor)
    has_cover = is_placed and ground.gives_cover(*distance.facing(view.play, view.actor, foe))
    return (bool(has_cover) + _defenses(foe),)


def _ranked(view: Outlook, foes: list[Character], prefer: Preference) -> list[Character]:
    def place(foe: Character) -> tuple[float, ...]:
        assert foe.fighter
        hard_to_hurt = foe.incorporeal or foe.ridden
        first = (hard_to_hurt, not foe.has(c.BEACON), *prefer(view, foe))
        is_aimed_at = view.actor.has(c.AIMING, other=foe)
        return not is_aimed_at, *first, view.feet_to(foe), -foe.fighter.initiative

    return sorted(foes, key=place) if foes[1:] else foes


def _stand_ready(view: Outlook) -> Steps:
    if view.fighter.ap >= int(melee.STRIKE.ap) and not view.actor.has(c.DEFENSIVE_STANCE):
        yield Step("stand ready", Order(action="Defensive Stance", actor=view.actor.id))


def _safest_first(
    view: Outlook, charges: Iterator[tuple[Character, Route]], prefer: Preference
) -> list[tuple[Character, Route]]:
    """Each free blow that a way would draw counts against the target at its end."""
    ready = (foe for foe in view.enemies if not foe.has(c.INTERCEPTED))
    posts = {x.at: _FREE_BLOW if threats.weapon_at_hand(x) else 1 for x in ready if x.at}
    weighed = []
    for foe, route in islice(charges, _CHARGES_WEIGHED):
        path = [route.start, *(step.square for step in route.steps)]
        risk = sum(blow for at, blow in posts.items() if min(map(at.steps_to, path)) <= 1)
        weighed.append((prefer(view, foe)[0] + risk, foe, route))
        if not risk:
            break
    return [(foe, route) for _, foe, route in sorted(weighed, key=lambda found: found[0])]


def _close_in(view: Outlook, foes: list[Character], prefer: Preference) -> Steps:
    """On the best one that it can strike this turn, or else toward the nearest."""
    if not (foes and walking.can_move(view)):
        return
    reach = attacks.reach_of(view)
    left = walking.free_feet(view)
    ways: dict[int, Route | None] = {}

    def way(foe: Character) -> Route | None:
        if foe.id not in ways:
            ways[foe.id] = walking.up_to(view, foe, reach)
        return ways[foe.id]

    near = [foe for foe in foes if view.feet_to(foe) <= left + 2 * reach]
    if view.fighter.ap >= int(melee.STRIKE.ap):
        found = ((foe, way(foe)) for foe in _ranked(view, near, prefer))
        charges = ((foe, route) for foe, route in found if route and route.feet <= left + SLACK)
        for foe, charge in _safest_first(view, charges, prefer):
            yield from walking.along(view, charge, f"close on {foe}, and attack")
    elif view.fighter.actions_taken:
        return  # To walk up to someone now would only give them a free blow.
    for foe in sorted(foes, key=view.feet_to)[:_CHARGES_WEIGHED] if left >= FEET else ():
        route = way(foe)
        has_moved = view.fighter.stride.feet > 0
        if route and _is_opening(view) and (wary := walking.short_of_a_charge(view, route)):
            yield from walking.along(view, wary, f"close on {foe}")
        if has_moved and _is_opening(view) and route:
            return
        is_far = route is not None and route.feet > 2 * left + reach
        yield from walking.toward(view, foe, route, hurries=is_far and not has_moved)


def _is_opening(view: Outlook) -> bool:
    """Whether it is the first round, and the sides have yet to meet."""
    scene = view.play.scene_of(view.actor)
    if not (scene and scene.round == 1) or view.fighter.stride.struck:
        return False
    return not any(foe.has(c.INTERCEPTED) for foe in (*view.allies, *view.enemies))


def _fight(view: Outlook, prefer: Preference, quarry: list[Character]) -> Steps:
    """Strike whoever is in reach, or close on one of `quarry`. With no way there, shoot."""
    yield from attacks.gifts(view, partial(_ranked, view, view.enemies, prefer))
    engaged = list(attacks.within_reach(view, view.enemies))
    for foe in _ranked(view, engaged, prefer):
        yield from attacks.strikes(view, foe)
    if engaged:
        return
    for body in attacks.within_reach(view, view.fallen) if view.actor.merciless else ():
        yield from (x._replace(intent=f"finish off {body}") for x in attacks.strikes(view, body))
    yield from _close_in(view, quarry, prefer)
    if not view.fighter.stride.feet and attacks.missiles(view.actor):
        yield from attacks.shots(view, _ranked(view, view.enemies, _the_most_exposed))


def _or_else(view: Outlook) -> Steps:
    yield from _stand_ready(view) if view.enemies else hunting.search(view)


def brawler(view: Outlook) -> Steps:
    """Closes, and gangs up."""
    yield from _fight(view, _as_a_gang, view.enemies)
    yield from _or_else(view)


def beast(view: Outlook) -> Steps:
    """Goes for the weak."""
    yield from _fight(view, _the_weakest, view.enemies)
    yield from _or_else(view)


def skirmisher(view: Outlook) -> Steps:
    """Shoots from cover, and keeps away. Caught at close quarters, it shoots from there."""
    actor = view.actor
    arms = attacks.missiles(actor)
    is_pinned = bool(actor.at) and footing.is_pinned(view)
    if not (view.enemies and (arms or actor.spells)):
        yield from brawler(view)
        return
    if not is_pinned:
        yield from footing.better_ground(view, next(iter(arms), None))
    if view.fighter.ap < int(melee.STRIKE.ap) and view.fighter.actions_taken:
        return
    targets = _ranked(view, view.enemies, _the_most_exposed)
    yield from attacks.gifts(view, lambda: targets)
    yield from attacks.shots(view, targets)
    if not (view.fighter.stride.committed or view.fighter.stride.struck):
        yield from _fight(view, _as_a_gang, view.enemies)
    yield from _stand_ready(view)


def guard(view: Outlook) -> Steps:
    """Keeps to its leader, or holds a door until it is wounded. With neither, it is a brawler."""
    play = view.play
    actor = view.actor
    leader = next((x for x in view.allies if x.leader and not x.beaten and not actor.leader), None)
    holds_a_door = not actor.physical_trauma and battle_map.doors_beside(play, actor)
    if not (leader or holds_a_door):
        yield from brawler(view)
        return
    intruders = [
        foe for foe in view.enemies if leader and distance.within(play, leader, foe, _GUARDED_FEET)
    ]
    yield from _fight(view, _as_a_gang, intruders)
    if leader and not any(attacks.within_reach(view, view.enemies)):
        intent = f"guard {leader}"
        if not actor.has(c.BODYGUARD):
            yield Step(intent, Order(action="Bodyguard", actor=actor.id, targets=[leader.id]))
        if walking.can_move(view) and (route := walking.up_to(view, leader, FEET)):
            yield from walking.along(view, route, intent)
    for step in _stand_ready(view):
        yield step if leader else step._replace(intent="hold the door")


def coward(view: Outlook) -> Steps:
    """Runs from any enemy that it sees."""
    if view.enemies:
        yield from nerve.flight(view)


TACTICS: dict[Tactic, Callable[[Outlook], Steps]] = {
    Tactic.BRAWLER: brawler,
    Tactic.SKIRMISHER: skirmisher,
    Tactic.GUARD: guard,
    Tactic.BEAST: beast,
    Tactic.COWARD: coward,
}
