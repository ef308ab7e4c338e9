"""What must be settled before time can pass, with a button for each way to settle it."""

from bot.rules.harm import drowning
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.rounds import downtime
from bot.store.offer import Offer, Tone
from bot.text.refusal import Refusal
from bot.usecases.heal import ClearCondition
from bot.usecases.rad import RollOwed
from bot.usecases.scene import SkipAhead


def require_settled(everyone: list[Character]) -> None:
    """As the rules refuse, but with a button for each way to settle it."""
    try:
        downtime.require_settled(everyone)
    except Refusal as refusal:
        in_danger = filter(downtime.mortal_danger, everyone)
        ways = [way for character in in_danger for way in _ways_to_settle(character)]
        raise Refusal(refusal.text, advice="Settle that first.", remedy=ways) from None


def _ways_to_settle(character: Character) -> list[Offer]:
    name, group = character.name, f"settle {character.id}"
    if character.owed:
        roll = RollOwed(character=character.id, table=character.owed[0])
        return [Offer.of(f"{name}: {character.owed[0].label}", roll, Tone.DANGER)]
    cause = character.condition(c.FATAL_BLEEDING) or character.condition(c.STRANGLED)
    cause = cause or character.condition(c.UNDERWATER, c.SWIMMING, *drowning.WITHOUT_AIR)
    assert cause
    is_awake = character.has(c.OUT_OF_BREATH) and not character.down
    fate = "passes out" if is_awake else "dies"
    saved = ClearCondition(target=character.id, condition=cause.label)
    return [
        Offer.of(f"{name} is saved", saved, group=group),
        Offer.of(f"{name} {fate}", SkipAhead(target=character.id), Tone.DANGER, group=group),
    ]
