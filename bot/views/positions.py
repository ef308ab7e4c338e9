"""Where everyone stands, in words."""

from bot.rules.actions import menu
from bot.rules.core import distance, threats
from bot.rules.core.play import Play
from bot.rules.model import squares
from bot.rules.model.character import Character, Scene
from bot.text.names import first_few, series

_AT_A_SPOT = 2
_FOES_WARNED_OF = 3


def lines(play: Play, scene: Scene) -> list[str]:
    """Who is in melee with whom, and how far the rest are from their nearest foe."""
    seen = [one for one in play.fighters(scene) if distance.square_of(one) and not one.down]
    seen = [fighter for fighter in seen if not fighter.ridden]
    melees: list[list[Character]] = []
    apart: dict[str, list[str]] = {}
    for one in seen:
        foes = [x for x in seen if x.team != one.team and not (x.bystander or one.bystander)]
        engaged = [foe for foe in foes if _are_engaged(play, one, foe)]
        if not engaged:
            apart.setdefault(_whereabouts(play, scene, one, foes), []).append(one.name)
            continue
        ids = {x.id for x in (one, *engaged)}
        joined = [group for group in melees if ids & {x.id for x in group}]
        members = {x.id: x for group in (*joined, [one, *engaged]) for x in group}
        melees = [*(g for g in melees if all(g is not j for j in joined)), list(members.values())]
    return [*map(_melee, melees), *(f"{series(names)}: {where}" for where, names in apart.items())]


def closing_in(play: Play, actor: Character) -> list[str]:
    """The turn card's warning, if going to attack one of the nearest foes can be intercepted."""
    if not (actor.at and actor.fighter) or actor.pending:
        return []
    last = actor.fighter.last_target
    foes = sorted(menu.foes(play, actor), key=lambda foe: foe.id != last)[:_FOES_WARNED_OF]
    chances = (chance for foe in foes for chance in menu.risks(play, menu.attack_on(actor, foe)))
    names = list(dict.fromkeys(chance.foe.name for chance in chances))
    return [f"Closing in: {series(first_few(names, 3))} can intercept."] if names else []


def _are_engaged(play: Play, a: Character, b: Character) -> bool:
    assert a.at
    assert b.at
    if a.at.steps_to(b.at) > 6 + len(a.squares + b.squares) - 2:
        return False
    reach = max(threats.reach_of(play, a), threats.reach_of(play, b))
    return distance.within(play, a, b, reach)


def _melee(group: list[Character]) -> str:
    teams = dict.fromkeys(one.team for one in sorted(group, key=lambda one: one.npc))
    sides = (series([one.name for one in group if one.team == team]) for team in teams)
    return f"In melee: {' with '.join(sides)}"


def _whereabouts(play: Play, scene: Scene, one: Character, foes: list[Character]) -> str:
    assert one.at
    spots = (name for name, at in scene.spots.items() if at.steps_to(one.at) <= _AT_A_SPOT)
    parts = [f"at {spot}" for spot in spots][:1]
    if foes:
        feet, _, foe = min((distance.feet(play, one, foe) or 0, foe.id, foe) for foe in foes)
        parts.append(f"{squares.yards(feet)} yd from {foe.name}")
    return ", ".join(parts) or f"on {one.at.name}"
