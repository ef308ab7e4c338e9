"""Hours, days and months: what wears off, and what a rest would heal."""

from typing import NamedTuple

from bot.rules.core import flames, litter, states
from bot.rules.core.play import Play
from bot.rules.harm import drowning, healing, injuries, trauma
from bot.rules.model import clock, limits
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.sheet import Condition, Edge, Wound
from bot.rules.model.vocabulary import Level
from bot.rules.rounds import countdowns
from bot.text.names import first_few, series
from bot.text.refusal import Refusal

_HEALS_WITH_TIME = {Level.MINOR, Level.MODERATE, Level.SEVERE, Level.SHAKEN, Level.IMPAIRED}


def mortal_danger(character: Character) -> str | None:
    """What has to be settled before any time can pass for them, if anything."""
    if not character.alive:
        return None
    if character.owed:
        return f"owes a {character.owed[0].label}"
    if character.has(c.FATAL_BLEEDING):
        return "has Fatal Bleeding"
    if drowning.is_in_danger(character):
        return "is drowning"
    return "is being strangled" if character.has(c.STRANGLED) else None


def require_settled(characters: list[Character]) -> None:
    """Refuse to let time pass while it is still open whether one of these lives."""
    dangers = [f"{who} {danger}" for who in characters if (danger := mortal_danger(who))]
    if dangers:
        raise Refusal(f"Time cannot pass while {series(first_few(dangers, 6))}.")


def pass_hours(play: Play, characters: list[Character], hours: int) -> None:
    """Wounds grow older, and wait for a rest to be healed."""
    require_settled(characters)
    living = [one for one in characters if one.alive]
    for one in living:
        one.mount = None
        states.remove(play, one, lambda condition: condition.other is not None)
        if one.has(*countdowns.LEFT_TO_THE_GM):
            play.note(f"{one} still needs help, which time alone does not give.")
        else:
            states.remove(play, one, lambda condition: condition.until_treated)
    scenes = list(play.scenes.values()) if hours else []
    for scene in scenes:
        scene.patches = []
    flames.burn(play, list(play.characters.values()), scenes, hours * flames.HOUR)
    grow_older(play, living, hours)


def grow_older(play: Play, characters: list[Character], hours: int) -> None:
    """What hours do to anyone, at rest or on their feet."""
    living = [character for character in characters if character.alive]
    for character in living:
        for wound in wounds_of(character):
            if not wound.recovery and wound.level in _HEALS_WITH_TIME:
                wound.hours = min(limits.HOURS, wound.hours + hours)
        injuries.pass_hours(play, character, hours)
    countdowns.pass_edge(play, living, Edge.HOUR, times=hours)


def wounds_of(character: Character) -> list[Wound]:
    return [*character.physical_trauma, *character.mental_trauma]


class Prospect(NamedTuple):
    """One wound, at the end of a rest."""

    wound: Wound
    hours_left: int | None
    """None if time alone never heals it."""


def prospects(play: Play, character: Character, hours: int) -> list[Prospect]:
    """An injury's Trauma is left out, since it keeps its own time."""

    def hours_left(wound: Wound) -> int | None:
        if wound.permanent or wound.level not in _HEALS_WITH_TIME or character.marked_for_death:
            return None
        return max(0, play.number(f"{wound.level}_days") * clock.DAY - wound.hours - hours)

    return [Prospect(one, hours_left(one)) for one in wounds_of(character) if not one.recovery]


def wearing_off(play: Play, character: Character, hours: int) -> list[Condition]:
    """What a rest of that length ends, for one who is stable by then."""

    def ends(condition: Condition) -> bool:
        timer = states.timer_of(play, character, condition)
        outlasted = timer and (timer.edge is not Edge.HOUR or timer.count <= hours)
        return bool(outlasted or condition.until_treated or condition.other)

    shown = (x for x in character.conditions if not x.bookkeeping)
    return [x for x in shown if ends(x) and not x.is_a(*countdowns.LEFT_TO_THE_GM)]


def rest(play: Play, character: Character, healed: list[Wound], *, treated: bool) -> None:
    """What a rest does beyond the passing of its time, which follows."""
    litter.gather_own(play, character)
    if treated:
        healing.end_conditions(play, character, *(kind.id for kind in countdowns.LEFT_TO_THE_GM))
    for track in dict.fromkeys(wound.level.track for wound in healed):
        wounds = [wound for wound in healed if wound.level.track is track]
        labels = "; ".join(healing.wound_label(wound, character) for wound in wounds)
        trauma.erase(play, character, wounds, f"heals {labels}")
    countdowns.pass_edge(play, [character], Edge.REST)
