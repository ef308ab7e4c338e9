"""What must be settled before time can pass, with a button for each way to settle it."""

from functools import partial

from bot.context import lookup, several
from bot.context.context import Context
from bot.context.request import Request, Sender, Text, Voice, Whom
from bot.rules import scenes
from bot.rules.harm import drowning, healing
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.rounds import downtime
from bot.store.offer import Offer, Tone
from bot.text.refusal import Refusal
from bot.usecases.heal import ClearCondition
from bot.usecases.rad import RollOwed


class SkipAhead(Request):
    sender = Sender.GM
    voice = Voice.SCENE
    offers_undo = True

    target: Whom
    dice: Text = ""

    async def run(self, ctx: Context) -> None:
        targets = await lookup.many(ctx, self.target)
        ctx.response.in_scene_of(*targets)
        ctx.take_dice(self.dice, None)
        ctx.play.begin("Time passes")
        several.to_each(ctx.play, targets, partial(scenes.skip_ahead, ctx.play))


class LetItTakeItsCourse(SkipAhead):
    sender = Sender.GM_OR_A_PARTY_WITH_NONE


class SaveAnNpc(Request):
    """A hero's own player can use /heal."""

    sender = Sender.GM_OR_A_PARTY_WITH_NONE
    voice = Voice.SCENE
    offers_undo = True

    target: int
    condition: Text

    async def run(self, ctx: Context) -> None:
        npc = await lookup.one(ctx, self.target)
        ctx.response.in_scene_of(npc)
        ctx.play.begin(f"{npc} is saved", npc)
        healing.end_conditions(ctx.play, npc, self.condition)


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
    saved: Request = ClearCondition(target=character.id, condition=cause.label)
    if character.npc:
        saved = SaveAnNpc(target=character.id, condition=cause.name)
    return [
        Offer.of(f"{name} is saved", saved, group=group),
        Offer.of(
            f"{name} {fate}", LetItTakeItsCourse(target=character.id), Tone.DANGER, group=group
        ),
    ]
