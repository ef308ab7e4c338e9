"""Format 1 kept some of a sheet's state in words. These give it the fields that it has now."""

from typing import Any

from bot.rules.harm import injuries
from bot.rules.model import conditions as c
from bot.rules.model.sheet import Sheet
from bot.rules.model.vocabulary import Location


def details_in(condition_id: str, note: str) -> dict[str, Any]:
    """What a note meant, if it is one that release 1 wrote on that kind of condition."""
    if condition_id == c.BOUND.id and note in set(c.Limbs):
        return {"limbs": c.Limbs(note)}
    if condition_id in {hold.id for hold in c.HOLDS} and note in set(c.Grip):
        return {"grip": c.Grip(note)}
    if condition_id == c.AIMING.id:
        return {"location": next((place for place in Location if place.label == note), None)}
    return {"tactic": note} if condition_id == c.UNIMPRESSED.id and note else {}


def upgrade(sheet: Sheet) -> None:
    for condition in sheet.conditions:
        for field, value in details_in(condition.name, condition.note).items():
            setattr(condition, field, value)
    for injury in sheet.injuries:
        if listed := injuries.catalog().get(injury.name):
            injury.breath, injury.hands_lost = listed.breath, listed.hands_lost
