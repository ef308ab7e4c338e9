"""Who defends against an action, and with what."""

from typing import NamedTuple

from bot.rules.actions.parts.action import Act, Resistance
from bot.rules.core import hands, states
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.gear import Armor
from bot.rules.model.order import Step
from bot.rules.model.stats import Pool
from bot.rules.model.tables import Tables
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import DamageType
from bot.text.names import Index
from bot.text.refusal import Refusal

ASK, NONE = "ask", "none"
ARMED, UNARMED, SHIELD = "armed_combat", "unarmed_combat", "shield_combat"
ATHLETICS = "infantry_athletics"
PARRY, CATCH = "arrow_parry", "catch_arrow"
_ARROW_POOLS = {PARRY: ("reflexes", "archery"), CATCH: ("reflexes", UNARMED)}
_WITH_HANDS = tags(Tag.WEAPON, Tag.HANDS)

MELEE = Resistance((ARMED, UNARMED, SHIELD), on_request=(ATHLETICS,))
FOOTWORK = Resistance((ARMED, UNARMED, SHIELD, ATHLETICS))
MISSILE = Resistance((ATHLETICS, SHIELD), on_request=(PARRY, CATCH))
CONTROL = Resistance(pool=("physical", UNARMED, "strength"))
DISCIPLINE = Resistance(pool=("discipline",), of_the_mind=True)


class Defense(NamedTuple):
    defender: Character
    key: str
    pool: Pool


def index(tables: Tables, *, ask: bool = False) -> Index[str]:
    stats = tables.stats
    skills = [(name, key) for key in stats.usual_prism for name in (*stats.names[key], key)]
    special = [("None", NONE), ("Arrow Parry", PARRY), ("Catch Arrow", CATCH)]
    return Index(
        "defense",
        [*skills, *special, ("Catch Arrow & Fire Back", CATCH), *([("Ask", ASK)] if ask else [])],
        "Name a skill such as Shield Combat, or none.",
    )


def can_parry(character: Character) -> bool:
    return character.rating("archery") >= 3


def can_catch(character: Character) -> bool:
    return character.rating(UNARMED) >= 3 and character.rating("archery") >= 1


def guard_of(act: Act) -> Character | None:
    """The Bodyguard who meets a blow or a grab at the target, if there is one."""
    is_a_grab = act.action.tags >= {Tag.CONTROL, Tag.ATTACK}
    if Tag.MELEE not in act.action.tags and not is_a_grab:
        return None
    if is_a_grab and act.target.has(*c.HOLDS, other=act.actor):
        return None  # It is too late to come between them.
    for guard in act.play.characters.values():
        on_duty = any(x.is_a(c.BODYGUARD) and x.other == act.target.id for x in guard.conditions)
        if on_duty and guard is not act.actor and _can_step_in(act.play, guard):
            return guard
    return None


def _defender(act: Act, resistance: Resistance) -> Character:
    is_of_the_body = not resistance.of_the_mind and resistance is not MISSILE
    return (guard_of(act) if is_of_the_body and not act.action.reaction else None) or act.target


def _can_step_in(play: Play, guard: Character) -> bool:
    return not (
        guard.helpless or guard.unaware or states.forbidding(play.rulebook, guard, tags(Tag.MOVE))
    )


def is_equipped(character: Character, skill: str) -> bool:
    """Whether the weapon or shield that a skill depends on is in hand."""
    if skill == SHIELD:
        return character.shield is not None
    return skill != ARMED or any(
        w.skill == ARMED and character.is_ready(w) for w in character.weapons
    )


def _holds_a_bow(character: Character) -> bool:
    """Between shots, its string hand is free."""
    return any(weapon.shoots and character.is_ready(weapon) for weapon in character.weapons)


def _is_possible(act: Act, defender: Character, key: str, *, free_hands: bool) -> bool:
    if key == SHIELD:
        behind = defender is act.target and act.from_behind
        return free_hands and is_equipped(defender, key) and not behind
    if key == ARMED:
        return free_hands and is_equipped(defender, key)
    if key in _ARROW_POOLS:
        arrow = act.weapon is not None and act.weapon.type is DamageType.PROJECTILES
        skilled = can_parry(defender) if key == PARRY else can_catch(defender)
        has_a_hand = bool(hands.empty(defender)) or _holds_a_bow(defender)
        skilled = skilled and (key == PARRY or has_a_hand)
        return arrow and skilled and free_hands and defender.has(c.DEFENSIVE_STANCE)
    return True


def _with(defender: Character, key: str) -> Defense:
    return Defense(defender, key, _ARROW_POOLS.get(key, (key,)))


def available(act: Act, resistance: Resistance) -> list[Defense]:
    """The defenses open to the defender, the default first. Empty if there can be none."""
    defender = _defender(act, resistance)
    off_guard = defender.helpless or defender.unaware or act.actor.has(c.HIDDEN)
    if off_guard and not resistance.of_the_mind:
        return []
    if resistance.pool:
        return [Defense(defender, resistance.pool[0], resistance.pool)]
    declared = PARRY if defender.has(c.PARRYING) else CATCH if defender.has(c.CATCHING) else None
    stats = act.play.tables.stats

    def merit(defense: Defense) -> tuple[bool, ...] | tuple[int, ...]:
        key = defense.key
        bonus = sum(map(defender.rating, stats.complete(defense.pool)))
        return (
            key == declared,
            key == defender.defense,
            key in resistance.skills,
            key == SHIELD,
            bonus,
        )

    keys = (*resistance.skills, *resistance.on_request)
    free = states.forbidding(act.play.rulebook, defender, _WITH_HANDS) is None
    found = [_with(defender, k) for k in keys if _is_possible(act, defender, k, free_hands=free)]
    return sorted(found, key=merit, reverse=True)


def chosen(act: Act, resistance: Resistance, step: Step) -> Defense | None:
    options = available(act, resistance)
    named = act.attempt.answers.get(step) or act.order.defense
    if named is None:
        return options[0] if options else None
    key = index(act.play.tables).pick(named)
    if key == NONE or not options:
        return None
    if resistance.pool:
        return options[0]
    defender = options[0].defender
    if key in _ARROW_POOLS and all(option.key != key for option in options) and not act.order.force:
        needs = "Archery +3" if key == PARRY else "Unarmed Combat +3 and Archery +1"
        raise Refusal(
            f"{defender} cannot use that defense: it takes Defensive Stance, {needs}, and an "
            "arrow or bolt to meet.",
            forcible=True,
        )
    return _with(defender, key)


def to_ask(act: Act, resistance: Resistance, step: Step) -> list[Defense]:
    """The options to put to a player whose sheet says to ask. Empty if nobody need be asked."""
    if act.order.defense or step in act.attempt.answers:
        return []
    defender = _defender(act, resistance)
    options = available(act, resistance) if defender.defense == ASK and not defender.npc else []
    return options if len(options) > 1 else []


def shield_in_the_way(act: Act, defense: Defense | None) -> Armor | None:
    if act.order.shield is not None:
        return act.target.shield if act.order.shield else None
    if defense and defense.key == SHIELD and defense.defender is act.target and not act.from_behind:
        return act.target.shield
    return None
