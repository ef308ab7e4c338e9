"""Permanent injuries, the prosthetics that offset them, and recovery over campaign time."""

from contextlib import AbstractContextManager
from functools import cache, reduce

from bot.rules.core import hands, litter, states
from bot.rules.core.play import Play
from bot.rules.harm import trauma
from bot.rules.model import causes, clock, limits
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.events import Call, Noted, Nudged
from bot.rules.model.gear import Armor
from bot.rules.model.outcomes import Outcome
from bot.rules.model.sheet import (
    Condition,
    Edge,
    Injury,
    Prosthetic,
    Stage,
    Timer,
    Wound,
    spirit_lost,
)
from bot.rules.model.tables import data
from bot.rules.model.tags import Tags
from bot.rules.model.vocabulary import DamageType, Document, Level, Location, Side
from bot.text.names import Index, fold, index_of
from bot.text.refusal import Refusal

MOST_CYBORG_COST = 20


class Immediate(Document):
    amount: int
    applies_to: list[str]
    once: bool = False
    until_treated: bool = False


class Description(Injury):
    internal: bool = False
    recovery: list[tuple[Level, int]] = []
    immediate: list[Immediate] = []
    drops: bool = False
    bleeds: bool = False
    prone: bool = False
    risks_death: bool = False
    remark: str = ""
    immobile: bool = False
    while_burning: list[Immediate] = []
    flares: list[str] = []
    tires: bool = False
    weary_on: int = 0
    """The highest face of a travel day's d12 that brings on Weary."""
    locations: list[Location] = []
    causes: list[DamageType] = []


@cache
def catalog() -> dict[str, Description]:
    return {name: Description(name=name, **row) for name, row in data("injuries.toml").items()}


@cache
def index() -> Index[str]:
    return index_of("permanent injury", catalog(), "For one of your own, add custom:True.")


def fitting(location: Location | None, cause: DamageType | None) -> list[str]:
    """What a Critical wound may leave. With no location, any."""
    return [
        name
        for name, one in catalog().items()
        if not location or location in one.locations or cause in one.causes
    ]


def _borne(character: Character) -> list[Description]:
    return [catalog()[one.name] for one in character.injuries if one.name in catalog()]


def _following(play: Play, character: Character, name: str) -> AbstractContextManager[None]:
    """Have what an injury brings on inherit its cause."""
    borne = [injury.cause for injury in character.injuries if injury.name == name]
    return play.following(reduce(causes.either, borne))


def flare(play: Play, character: Character, trigger: Tags) -> None:
    for injury in _borne(character):
        if trigger.intersection(injury.flares) and character.alive:
            with _following(play, character, injury.name):
                _strike_now(play, character, injury)


def tire(play: Play, character: Character) -> None:
    """After a scene of exertion."""
    tiring = next((injury for injury in _borne(character) if injury.tires), None)
    if character.alive and tiring:
        with _following(play, character, tiring.name):
            states.gain(play, character, c.UNRESTED)


def travel(play: Play, character: Character, days: int) -> None:
    worst = max(_borne(character), key=lambda injury: injury.weary_on, default=None)
    if not (worst and worst.weary_on) or character.has(c.WEARY):
        return
    for day in range(1, days + 1):
        if (face := play.face()[0]) <= worst.weary_on:
            play.note(f"On day {day} of the road, {character} rolls {face}.")
            with _following(play, character, worst.name):
                states.gain(play, character, c.WEARY)
            return


def inflict(
    play: Play, target: Character, injury: Description, *, immediate: bool, burning: bool = False
) -> None:
    """Record an injury with its Mental Trauma. Naming one already borne only makes it flare."""
    if target.incorporeal:
        raise Refusal(f"{target} is incorporeal, and has no body to injure.")
    borne = next((old for old in target.injuries if old.name == injury.name), None)
    if injury.internal and borne:
        borne.cause = causes.either(borne.cause, play.cause())
    else:
        if len(target.injuries) >= limits.RECORD_LINES:
            raise Refusal(f"{target} has {limits.RECORD_LINES} injuries. Remove one with /heal.")
        target.injuries.append(Injury(**injury.model_dump(include=set(Injury.model_fields))))
        target.injuries[-1].cause = play.cause()
        text = f"{target} bears {injury.name} (P). {injury.remark}".strip()
        play.emit(Noted(text=text, who=str(target), from_sheet=True, injury=injury.name))
        if injury.hands_lost and (shield := _shield_on(target, injury.side)):
            hands.put_away(target, shield.name)
            shield.move_to(Side.RIGHT if injury.side is Side.LEFT else Side.LEFT)
            play.note(f"{target} can no longer hold the {shield.name} on that side.")
            injury = injury.model_copy(update={"drops": False})
        if injury.hands_lost and injury.drops and immediate:
            _drop_what_is_held(play, target, injury)
            injury = injury.model_copy(update={"drops": False})
        if injury.recovery:
            stages = [Stage(level=level, months=months) for level, months in injury.recovery]
            wound = Wound(
                level=stages[0].level, type=DamageType.MENTAL, source=injury.name, recovery=stages
            )
            trauma.record(play, target, wound)
    if immediate and target.alive:
        _strike_now(play, target, injury, burning=burning or _is_burning(target))


def _drop_what_is_held(play: Play, target: Character, injury: Description) -> None:
    """What was in the hand that is hurt, or with no side named, the weapon."""
    weapon = target.weapon_to_lose
    thing = target.held.get(injury.side) if injury.side else weapon and weapon.name
    if thing:
        litter.knock_from(play, target, thing, target.at)
        play.note(f"{target} drops the {thing}.")


def _shield_on(target: Character, side: Side | None) -> Armor | None:
    return next((piece for piece in target.armor if piece.is_shield and piece.side is side), None)


def _is_burning(target: Character) -> bool:
    burns = {DamageType.FIRE, DamageType.CHEMICALS}
    return any(one.hazard and one.hazard.type in burns for one in target.conditions)


def strikes_at_once(target: Character, injury: Description) -> bool:
    """An external injury does. An internal one flares later, when it is named again."""
    return not injury.internal or any(old.name == injury.name for old in target.injuries)


def remove(play: Play, target: Character, text: str) -> None:
    names = [injury.name for injury in target.injuries]
    name = index_of("injury on that sheet", names).pick(text)
    del target.injuries[names.index(name)]
    play.note_on_sheet(target, f"{target} no longer bears {name}.", Outcome.RESTORED)


def _strike_now(
    play: Play, target: Character, injury: Description, *, burning: bool = False
) -> None:
    name = f"{injury.name.lower()} (acute)"  # So that its end is not read as a cure.
    earlier = [old for old in target.conditions if old.name == name]
    for effect in (burning and injury.while_burning) or injury.immediate:
        timer = None if effect.until_treated else Timer(edge=Edge.SCENE_END)
        acute = Condition(name=name, timer=timer, **effect.model_dump())
        states.add(play, target, acute, replacing=lambda old: any(old is x for x in earlier))
    if injury.drops:
        _drop_what_is_held(play, target, injury)
    if injury.prone:
        states.knock_down(play, target)
    if injury.immobile:
        states.gain(play, target, c.IMMOBILE)
    if injury.bleeds:
        states.gain(play, target, c.BLEEDING)
    if injury.bleeds or injury.risks_death:
        text = f"{injury.name} may call for {target} to Roll Against Death."
        play.emit(Nudged(call=Call.ROLL_AGAINST_DEATH, text=text, targets=[target.id]))


def fit(play: Play, target: Character, part: Prosthetic) -> None:
    """Add a prosthetic, or add an enhancement's cost to one that is already worn."""
    worn = next((old for old in target.prosthetics if fold(old.name) == fold(part.name)), None)
    if worn is None:
        if len(target.prosthetics) >= limits.RECORD_LINES:
            raise Refusal(
                f"{target} has {limits.RECORD_LINES} prosthetics. Make room with /sheet remove."
            )
        target.prosthetics.append(worn := Prosthetic(name=part.name))
    worn.cost = round(worn.cost + part.cost, 6)
    worn.injury = part.injury or worn.injury
    if worn.cost > MOST_CYBORG_COST:
        raise Refusal(f"One prosthetic can cost {MOST_CYBORG_COST} at most. Record it as two.")
    if any(one.immobile and one.name == worn.injury for one in _borne(target)):
        states.lose(play, target, c.IMMOBILE)
    play.note_on_sheet(
        target,
        f"{target} wears {worn.name}. Cyborg Condition is {target.cyborg_cost}, "
        f"which costs {spirit_lost(target.cyborg_tenths)} Spirit.",
    )


def pass_hours(play: Play, target: Character, hours: int) -> None:
    """Step each injury's Mental Trauma down as its stages run out."""
    for wound in sorted(target.mental_trauma, key=lambda wound: wound.level.rank):
        if not (stages := wound.recovery):
            continue
        left, wound.hours = divmod(wound.hours + hours, clock.MONTH)
        before = len(stages)
        while stages and left >= stages[0].months:
            left -= stages.pop(0).months
        if not stages:
            trauma.erase(play, target, [wound], f"the {wound.level.title()} of an injury fades")
            continue
        stages[0].months -= left
        if len(stages) < before and stages[0].level.rank < wound.level.rank:
            trauma.shift(play, target, wound, stages[0].level)
