"""One command's way into the journal."""

import json
from dataclasses import dataclass, field

from bot.context.context import Context
from bot.context.request import Concealable, Request, Sender
from bot.rules.model.events import Began
from bot.store import journal
from bot.usecases.rewind import voiding_key
from bot.views import chronicle
from bot.views.journal_entry import IMAGES, Entry, Image


@dataclass
class Command:
    request: Request
    entry: int | None
    """The id that its entry will have."""
    writes: bool
    images: list[Image] = field(default_factory=list)

    def restores(self, ctx: Context) -> bool:
        """Whether it put records back as they were, so that nothing in them is new."""
        return ctx.response.correction.undoes is not None or ctx.response.correction.is_final

    async def save(self, ctx: Context) -> None:
        if self.writes:
            self.images = await ctx.work.save()

    def is_journaled(self, ctx: Context) -> bool:
        """A look-up or a step of a menu has nothing to tell and nothing to undo."""
        return self.writes and not self.request.erases and bool(ctx.play.events or self.images)

    def is_undoable(self, ctx: Context) -> bool:
        correction = ctx.response.correction
        # A command that turned out to change nothing is still the one that /undo means.
        began = self.request.offers_undo and any(isinstance(e, Began) for e in ctx.play.events)
        changed = self.writes and bool(self.images or began)
        return (changed and not correction.is_final) or correction.undoes is not None

    async def append(self, ctx: Context, entry: Entry, press: str | None) -> int:
        """Returns the entry's id. `press` is the choice that it used up."""
        caller, correction = ctx.caller, ctx.response.correction
        # A before-image names its player, even one who has just lost the character.
        earlier = (ctx.work.roster.get(image.id) for image in self.images)
        players = entry.players | {was.player for was in earlier if was and was.player}
        scene = ctx.response.scene
        if scene is None and correction.undoes is None:
            scene = ctx.asker.current_scene
        opens_a_scene = scene in ctx.work.places and scene not in ctx.work.running
        new = journal.New(
            scene=scene or 0,
            channel=caller.channel,
            user=caller.user,
            at=caller.now,
            interaction=caller.interaction,
            press=voiding_key(correction.voids) if correction.voids else press,
            root=None if ctx.play.command == self.entry else ctx.play.command,
            players=f" {' '.join(map(str, players))} ",
            doc=entry.model_dump_json(),
            changes=IMAGES.dump_json(self.images).decode() if self.is_undoable(ctx) else None,
            reverses=None if correction.undoes is None else json.dumps(correction.undoes),
            reveals=correction.reveals,
            notable=opens_a_scene or chronicle.is_notable(entry.events, entry.cast),
        )
        return await journal.append(ctx.work.store, new)


def begin(ctx: Context, request: Request) -> Command:
    """Tell the rules which command this is a step of, and whether its causes are secret."""
    in_dm, is_gm = ctx.caller.in_dm, ctx.asker.is_gm
    in_a_players_dm = in_dm and not is_gm and request.sender is Sender.PLAYER_EVEN_IN_A_DM
    command = Command(request, ctx.play.command, request.writes and not in_a_players_dm)
    if ctx.source and request.continues:
        ctx.play.command = ctx.source.row.command
    ctx.play.secret = (isinstance(request, Concealable) and request.secret) or (in_dm and is_gm)
    return command
