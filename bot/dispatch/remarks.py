"""What any command may add to its story: the caller's note, and dice that were not needed."""

from bot.context.context import Context
from bot.context.request import Concealable, Request
from bot.dispatch import hearing
from bot.rules.model.events import Began, Event, Noted
from bot.views import secrecy


def add(ctx: Context, request: Request) -> None:
    play = ctx.play
    if isinstance(request, Concealable) and request.note:
        is_private = _is_note_private(ctx, request)
        note = Noted(text=f"“{request.note}”", quote=request.note, gm_only=is_private)
        play.events.insert(_place_for_a_note(play.events), note)
    if isinstance(request, Concealable) and ctx.caller.restricted:
        for character in filter(ctx.is_away_from, play.characters.values()):
            secrecy.conceal(character, request.own_words - {""})
    if spare := play.hand.faces:
        faces = " ".join(map(str, spare[:12]))
        play.emit(Noted(text=f"Entered by hand but not needed: {faces}.", gm_only=play.secret))


def _place_for_a_note(events: list[Event]) -> int:
    """At the top of a card on which several face one thing, and otherwise at the foot."""
    opening = next(iter(events), None)
    return 1 if isinstance(opening, Began) and not (opening.who or opening.aside) else len(events)


def _is_note_private(ctx: Context, request: Concealable) -> bool:
    if request.note_is_public and not request.secret:
        return False
    behind_the_screen = ctx.play.secret or ctx.caller.in_dm or hearing.unseen_actors(ctx)
    return bool(ctx.asker.is_gm and behind_the_screen) or hearing.leaves_its_channel(ctx, request)
