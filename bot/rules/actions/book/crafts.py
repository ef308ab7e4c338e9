"""Skilled work under fire: First Aid, sabotage and alchemy."""

from bot.rules.actions.book import siege
from bot.rules.actions.parts import body, weapons
from bot.rules.actions.parts.action import (
    MAYBE_ONE,
    Act,
    Action,
    Carries,
    Moot,
    Need,
    Options,
    Wield,
    effect,
)
from bot.rules.actions.parts.effects import tell
from bot.rules.actions.parts.rolls import Realism, Varies
from bot.rules.core import belongings, equipment, hands, states
from bot.rules.harm import hazards
from bot.rules.model import conditions as c
from bot.rules.model import limits
from bot.rules.model.belongings import Item
from bot.rules.model.gear import Trait, Weapon
from bot.rules.model.order import Part
from bot.rules.model.outcomes import Outcome
from bot.rules.model.sheet import Condition
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import MINOR, Level
from bot.rules.rounds import battle_map
from bot.rules.rounds.barriers import mark_barrier
from bot.text.names import is_same_noun, words

_WORK = tags(Tag.HANDS)
_ALCHEMY = Realism((("alchemy",),))
_SPOILED = (tell("The materials may be wasted, or turn on {actor}, as the GM says."),)
_WORST = "the worst"


def _first_aid_tn(act: Act) -> int:
    patient = act.subject
    if patient.has(c.FATAL_BLEEDING):
        return act.play.number("fatal_bleeding_tn")
    worst = max((wound.level.rank for wound in patient.physical_trauma), default=MINOR)
    # Stopping the bleeding means treating the wound that bleeds.
    bleeds = act.option == _WORST or patient.has(c.BLEEDING)
    return 4 + 2 * (worst if bleeds else Level(act.option).rank)


def _has_something_to_treat(act: Act) -> bool:
    patient = act.subject
    if act.option != _WORST:
        return any(wound.level == act.option for wound in patient.physical_trauma)
    untreated = any(condition.until_treated for condition in patient.conditions)
    return bool(patient.physical_trauma) or untreated or patient.has(c.BLEEDING, c.FATAL_BLEEDING)


@effect("Bleeding stops, and so does the shock of an untreated injury. No box is cleared.")
def _treat(act: Act) -> None:
    def is_treated(condition: Condition) -> bool:
        return condition.is_a(c.BLEEDING, c.FATAL_BLEEDING) or condition.until_treated

    states.remove(act.play, act.subject, is_treated)
    act.play.note(f"{act.subject} is stable. The wound itself stays.", Outcome.TREATED)


def _is_at_the_door(act: Act) -> bool:
    scene = act.play.scene_of(act.actor)
    door = battle_map.door_named(act.play, scene, act.option) if scene else None
    return door is None or door in battle_map.doors_beside(act.play, act.actor)


def _barrier(act: Act) -> str:
    """The one that is named, or else a map's shut door beside them."""
    ground = act.play.map_of(act.play.scene_of(act.actor))
    if not ground or set(words(act.option or "door")) - {"the", "door"}:
        return act.option
    beside = battle_map.doors_beside(act.play, act.actor)
    shut = (battle_map.door_name(ground, door) for door in beside if ground.doors[door].is_shut)
    return next(shut, act.option)


@effect("A mechanism breaks, or boxes are marked on a named barrier, which falls at ten.")
def _sabotage(act: Act) -> None:
    if engine := siege.to_wreck(act):
        siege.wreck(act, engine)
    elif (name := _barrier(act)) and (scene := act.play.scene_of(act.actor)):
        mark_barrier(act.play, scene, name, max(1, act.order.amount or 1))
    else:
        act.play.note(f"{act.actor} wrecks it.", Outcome.WRECKED)


def _explosives(act: Act, named: str | None) -> list[Weapon]:
    """Those on the sheet, the usual one first. If one is named, only that."""
    return [
        weapon
        for weapon in act.actor.weapons_by_habit
        if weapon.has(Trait.EXPLOSIVE) and (not named or is_same_noun(weapon.name, named))
    ]


def _from_the_catalog(act: Act) -> Weapon | None:
    """The thrown explosive that is named, with none of it made yet."""
    tables = act.play.tables
    names = (name for name in tables.weapons if is_same_noun(name, act.option))
    stock = (equipment.stock_weapon(name, tables) for name in names)
    found = next((x for x in stock if x.has(Trait.EXPLOSIVE) and not x.reloads), None)
    return found and found.model_copy(update={"ammunition": 0})


@effect("One more of an explosive that is carried or is in the catalog. Else a device is ready.")
def _prepare(act: Act) -> None:
    maker = act.actor
    explosive = next(iter(_explosives(act, act.option)), None)
    if explosive is None and act.option and (explosive := _from_the_catalog(act)):
        equipment.require_room(maker.weapons)
        maker.weapons.append(explosive)
    if explosive:
        if belongings.supply(maker, explosive) is not None:
            belongings.take_back(maker, Item(name=explosive.name, weapon=explosive))
        act.play.note(f"{maker} makes one more {explosive.name}.", Outcome.PREPARED)
        return
    old = act.actor.condition(c.DEVICE)
    count = min(c.DEVICE.stacks_to, max(1, old.amount) + 1 if old else 1)
    states.gain(act.play, act.actor, c.DEVICE, amount=count, note=act.option)


def _to_light(act: Act) -> Weapon | None:
    """A carried explosive, if one is named or no device is ready."""
    if act.actor.has(c.DEVICE) and not act.order.weapon:
        return None
    carried = _explosives(act, act.order.weapon)
    return next((x for x in carried if belongings.supply(act.actor, x) != 0), None)


@effect(
    "A device is used up, and the GM applies what it does with /harm. A carried explosive is lit, "
    "and goes off where it is thrown."
)
def _ignite(act: Act) -> None:
    if explosive := _to_light(act):
        weapons.tell_of_stowing(act, hands.take(act.actor, explosive.name))
        text = f"{act.actor} lights the {explosive.name}. It goes off where it is thrown."
        act.play.note(text, Outcome.IN_HAND)
        return
    device = act.actor.condition(c.DEVICE)
    if device and device.amount > 1:
        device.amount -= 1
    else:
        states.lose(act.play, act.actor, c.DEVICE, quietly=True)
    act.play.note(f"{act.actor} sets it off.", Outcome.ACTIVATED)


@effect("The weapon's next hit uses the coating up. A listed poison is resisted if the hit wounds.")
def _coat(act: Act) -> None:
    listed = hazards.substance_index().candidates(act.option)
    agent = listed[0] if len(listed) == 1 else act.option[: limits.NAME] or "an agent"
    act.tool.coating = agent
    act.play.note(f"The {act.tool.name} is coated with {agent}.", Outcome.COATED)


@effect("Any continuing exposure ends.")
def _neutralize(act: Act) -> None:
    states.lose(act.play, act.subject, c.EXPOSED)
    act.play.note("The hazard is neutralized.", Outcome.NEUTRALIZED)


def _brew(name: str) -> Action:
    return Action(
        name,
        ap=4,
        body=body.HANDIWORK,
        options=Options("what is made"),
        test=_ALCHEMY,
        then=(_prepare,),
        otherwise=_SPOILED,
        tags=_WORK,
    )


ACTIONS = (
    Action(
        "Combat First Aid",
        ap=4,
        body=body.HANDIWORK,
        aliases=("First Aid",),
        options=Options("the wound to treat", (_WORST, "minor", "moderate", "severe", "critical")),
        test=Realism((("medicine",),), Varies("TN 6, 8, 10 or 12 by the wound", _first_aid_tn)),
        needs=(
            Need(
                "a wound to treat",
                _has_something_to_treat,
                "There is no such wound to treat.",
                advice="Is the patient named as the target?",
            ),
            Need("a living patient", lambda act: act.subject.alive, "{target} is past help."),
        ),
        then=(_treat,),
        tags=_WORK,
        targets=MAYBE_ONE,
        carries=Carries.TOUCH,
    ),
    Action(
        "Sabotage or Destroy",
        ap=4,
        body=body.Demand(body.Hands.NONE, body.Posture.SETTLED, moves=False),
        aliases=("Sabotage",),
        amount="the boxes that it marks on a barrier, if the GM allows more than one",
        players_amount=(1,),
        moot=(Moot(Part.AMOUNT, lambda act: not _barrier(act), "option names no barrier"),),
        options=Options("the barrier's or the siege engine's name"),
        test=Realism((("man_skills",),)),
        needs=(
            Need(
                "any door of a map is within reach",
                _is_at_the_door,
                "{actor} must be at that door.",
            ),
            Need(
                "any siege engine is within reach",
                siege.is_within_reach,
                "{actor} must be beside that engine.",
            ),
        ),
        then=(_sabotage,),
        tags=_WORK,
    ),
    _brew("Prepare Alchemical Device"),
    Action(
        "Ignite or Activate Alchemical Device",
        ap=1,
        body=body.ONE_HANDED,
        aliases=("Ignite Device",),
        needs=(
            Need(
                "a device is ready, or an explosive is carried",
                lambda act: _to_light(act) or (act.actor.has(c.DEVICE) and not act.order.weapon),
                "{actor} has no device ready.",
                "Prepare Alchemical Device",
            ),
        ),
        then=(_ignite,),
        reads=(Part.WEAPON,),
        tags=_WORK,
    ),
    _brew("Quick-Craft Alchemical Compound"),
    Action(
        "Apply Alchemical Agent to Weapon",
        ap=4,
        body=body.Demand(body.Hands.WEAPON, body.Posture.SETTLED, moves=False),
        aliases=("Coat Weapon",),
        options=Options("the agent"),
        test=_ALCHEMY,
        then=(_coat,),
        otherwise=_SPOILED,
        tags=_WORK,
        wields=Wield("a weapon", lambda _: True, drawn=False),
    ),
    Action(
        "Neutralize Alchemical Hazard",
        ap=4,
        body=body.HANDIWORK,
        test=_ALCHEMY,
        then=(_neutralize,),
        tags=_WORK,
        targets=MAYBE_ONE,
        carries=Carries.TOUCH,
    ),
)
