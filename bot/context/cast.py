"""Who a command brought into the story, or back to it. The journal keeps that for /recap."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.context.context import Context
from bot.rules.model.character import Character
from bot.rules.model.events import Fated
from bot.store.records import Listing
from bot.views.journal_entry import Cue, Part


def take_note(ctx: Context) -> None:
    """Compare everyone with how they stood before the command."""
    play = ctx.play
    fated = {event.subject for event in play.events if isinstance(event, Fated)}
    for who, character in sorted(play.characters.items()):
        before = ctx.work.roster.get(who)
        is_unseen = character.npc and (character.offstage or not character.fighter)
        is_ours = character.is_of_the_party or not character.npc
        parts = []
        if character.alive and _has_appeared(ctx, character, before):
            parts.append(Part.JOINED if is_ours else Part.MET)
        is_explained = who in fated or ctx.response.correction.voids
        if before and bool(before.alive) != character.alive and not is_explained:
            parts.append(Part.REVIVED if character.alive else Part.GONE)
        ctx.response.cast += [Cue(part, who, character.name, is_unseen) for part in parts]


def _has_appeared(ctx: Context, character: Character, before: Listing | None) -> bool:
    if not character.fighter:
        return False
    if not before or before.scene != character.fighter.scene:
        return True
    came_back = character.id in ctx.play.came_into_sight - ctx.play.lost_from_sight
    return character.npc and not character.offstage and (bool(before.secret) or came_back)


@contextmanager
def noting_what_is_lifted(ctx: Context) -> Iterator[None]:
    """Around a void, which also takes back the deaths and injuries of later commands."""
    before = [
        (character, character.alive, len(character.ledger.rads), list(character.injuries))
        for character in ctx.play.characters.values()
    ]
    yield
    for character, was_alive, rads, injuries in before:
        if character.alive != was_alive or len(character.ledger.rads) < rads:
            ctx.response.cast.append(Cue(Part.SPARED, character.id, character.name))
        mended = (injury.name for injury in injuries if injury not in character.injuries)
        ctx.response.cast += [Cue(Part.MENDED, character.id, name) for name in mended]
