"""Under the water: a held breath, then none, then drowning. Coming up ends each of them."""

from bot.rules.core import states
from bot.rules.core.play import Play
from bot.rules.harm import rad
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.events import Call, Nudged
from bot.rules.model.sheet import Edge

WITHOUT_AIR = (c.OUT_OF_BREATH, c.DROWNING)
STAGES = (c.HOLDING_BREATH, *WITHOUT_AIR)
_BREATH_SECONDS = ((30, 60), (60, 120), (120, 180), (180, 300), (300, 420))
"""By Swimming, from 0 to +4."""


def _breathes(character: Character) -> bool:
    return character.alive and not (character.incorporeal or character.has(c.WATER_BREATHING))


def _is_senseless_in_water(character: Character) -> bool:
    is_senseless = character.has(c.UNCONSCIOUS, c.COLLAPSED) and not character.has(c.HELD_AFLOAT)
    return is_senseless and character.swims and _breathes(character)


def is_in_danger(character: Character) -> bool:
    """Whether the water will kill them unless something is done."""
    return character.has(*WITHOUT_AIR) or _is_senseless_in_water(character)


def take_a_breath(play: Play, character: Character) -> None:
    """It lasts the shorter of the book's two times, where rounds are counted."""
    span = _BREATH_SECONDS[max(0, min(4, character.rating("swimming")))]
    percent = min((injury.breath for injury in character.injuries), default=100)
    least, most = (seconds * percent // 100 for seconds in span)
    timer = None
    if play.turns_of(character):
        rounds = max(1, least // play.number("round_seconds"))
        timer = states.turns_of_own(play, character, rounds)
    states.gain(play, character, c.HOLDING_BREATH, note=f"{least} to {most} seconds", timer=timer)


def hold_breath(play: Play, character: Character) -> None:
    """Start the count for someone under the water, unless it is running."""
    if not (character.has(c.UNDERWATER) and _breathes(character)) or character.has(*WITHOUT_AIR):
        return
    held = character.condition(c.HOLDING_BREATH)
    is_counted = held and held.timer and held.timer.edge is Edge.TURN_END
    if not held or (play.turns_of(character) and not is_counted):
        take_a_breath(play, character)


def sink(play: Play, character: Character) -> None:
    states.gain(play, character, c.UNDERWATER)
    hold_breath(play, character)


def sink_if_senseless(play: Play, character: Character) -> None:
    """The senseless hold no breath. They last as long as one who has just run out of it."""
    if not _is_senseless_in_water(character) or character.has(c.DROWNING):
        return
    if not character.has(c.UNDERWATER):
        states.gain(play, character, c.UNDERWATER)
    spent = character.condition(c.OUT_OF_BREATH)
    rounds = spent.timer.count if spent and spent.timer else play.number("slow_choke_rounds")
    states.lose(play, character, c.HOLDING_BREATH, c.OUT_OF_BREATH, quietly=True)
    _begin_to_drown(play, character, rounds + play.number("drowning_rounds"))


def _begin_to_drown(play: Play, character: Character, rounds: int) -> None:
    states.gain(play, character, c.DROWNING, timer=states.turns_of_own(play, character, rounds))
    play.note(f"{character} will drown, unless someone uses Rescue.")


def run_out(play: Play, character: Character, stage: c.Kind) -> None:
    """One of the `STAGES` has run its time, and the next begins."""
    if stage is c.DROWNING:
        rad.die(play, character, stage.label)
    elif stage is c.OUT_OF_BREATH:
        states.sustain(play, character, c.UNCONSCIOUS)
        _begin_to_drown(play, character, play.number("drowning_rounds"))
    elif character.has(c.UNDERWATER) and _breathes(character):
        states.gain(play, character, c.OUT_OF_BREATH)
        text = f"{character} is out of breath, and falls unconscious unless they come up."
        play.emit(Nudged(call=Call.STORY, text=text, targets=[]))
    else:
        text = f"{character} is running out of breath. What follows is your call."
        play.emit(Nudged(call=Call.STORY, text=text, targets=[]))
