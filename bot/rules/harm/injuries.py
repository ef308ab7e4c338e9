"""Permanent injuries, the prosthetics that offset them, and recovery over campaign time."""

from functools import cache

from bot.rules.core import states
from bot.rules.core.play import Play
from bot.rules.harm import trauma
from bot.rules.model import limits
from bot.rules.model.character import Character
from bot.rules.model.conditions import BLEEDING
from bot.rules.model.events import Call, Nudged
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
from bot.rules.model.vocabulary import DamageType, Document, Level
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


@cache
def catalog() -> dict[str, Description]:
    return {name: Description(name=name, **row) for name, row in data("injuries.toml").items()}


@cache
def index() -> Index[str]:
    return index_of("permanent injury", catalog(), "For one of your own, add custom:True.")


def inflict(play: Play, target: Character, injury: Description, *, immediate: bool) -> None:
    """Record an injury with its Mental Trauma. Naming one already borne only makes it flare."""
    if target.incorporeal:
        raise Refusal(f"{target} is incorporeal, and has no body to injure.")
    if not (injury.internal and any(old.name == injury.name for old in target.injuries)):
        if len(target.injuries) >= limits.RECORD_LINES:
            raise Refusal(f"{target} has {limits.RECORD_LINES} injuries. Remove one with /heal.")
        target.injuries.append(Injury(**injury.model_dump(include=set(Injury.model_fields))))
        play.note_on_sheet(target, f"{target} bears {injury.name} (P). {injury.remark}".strip())
        if injury.recovery:
            stages = [Stage(level=level, months=months) for level, months in injury.recovery]
            wound = Wound(
                level=stages[0].level, type=DamageType.MENTAL, source=injury.name, recovery=stages
            )
            trauma.record(play, target, wound)
    if immediate and target.alive:
        _strike_now(play, target, injury)


def strikes_at_once(target: Character, injury: Description) -> bool:
    """An external injury does. An internal one flares later, when it is named again."""
    return not injury.internal or any(old.name == injury.name for old in target.injuries)


def remove(play: Play, target: Character, text: str) -> None:
    names = [injury.name for injury in target.injuries]
    name = index_of("injury on that sheet", names).pick(text)
    del target.injuries[names.index(name)]
    play.note_on_sheet(target, f"{target} no longer bears {name}.", Outcome.RESTORED)


def _strike_now(play: Play, target: Character, injury: Description) -> None:
    name = f"{injury.name.lower()} (acute)"  # So that its end is not read as a cure.
    states.remove(play, target, lambda old: old.name == name, quietly=True)
    for effect in injury.immediate:
        timer = None if effect.until_treated else Timer(edge=Edge.SCENE_END)
        states.add(play, target, Condition(name=name, timer=timer, **effect.model_dump()))
    if injury.drops and (weapon := target.held_weapon):
        weapon.dropped, weapon.lies_at = True, target.at
        play.note(f"{target} drops the {weapon.name}.")
    if injury.prone:
        states.knock_down(play, target)
    if injury.bleeds:
        states.gain(play, target, BLEEDING)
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
    worn.cost = round(worn.cost + part.cost, 1)
    worn.injury = part.injury or worn.injury
    if worn.cost > MOST_CYBORG_COST:
        raise Refusal(f"One prosthetic can cost {MOST_CYBORG_COST} at most. Record it as two.")
    tenths = target.cyborg_tenths
    play.note_on_sheet(
        target,
        f"{target} wears {worn.name}. Cyborg Condition is {tenths / 10:.1f}, "
        f"which costs {spirit_lost(tenths)} Spirit.",
    )


def pass_months(play: Play, target: Character, months: int) -> None:
    """Step each injury's Mental Trauma down as its stages run out."""
    for wound in sorted(target.mental_trauma, key=lambda wound: wound.level.rank):
        left, stages = months, wound.recovery
        if not stages:
            continue
        before = len(stages)
        while stages and left >= stages[0].months:
            left -= stages.pop(0).months
        if not stages:
            trauma.erase(play, target, [wound], f"the {wound.level.title()} of an injury fades")
            continue
        stages[0].months -= left
        if len(stages) < before and stages[0].level.rank < wound.level.rank:
            trauma.shift(play, target, wound, stages[0].level)
