"""/setup: a campaign's GMs and house rules."""

from bot.context.context import Context
from bot.context.posts import Post, To, reply, whisper
from bot.context.request import Request, Sender, Voice
from bot.rules.model import limits
from bot.rules.model.events import Edited
from bot.rules.model.house_rules import HouseRules
from bot.store import seats
from bot.text.refusal import Refusal
from bot.usecases import unused
from bot.views.journal_entry import Heard
from bot.views.reports import ChannelCheck, SettingsReport


def require_manager(ctx: Context) -> None:
    if not ctx.caller.manages_server:
        raise Refusal("Changing that takes the Manage Server right. Ask someone who has it.")


async def name_gm(ctx: Context, user: int) -> None:
    gms = ctx.work.settings.gms
    if user in gms:
        return
    if len(gms) >= limits.GMS:
        raise Refusal(f"{limits.GMS} GMs are named already. Use gm_role for more.")
    gms.append(user)
    await seats.remember(ctx.work.store, user, ctx.asker.seat)


def announce_takeover(ctx: Context, gms: list[int]) -> list[Post]:
    """A manager may always step in, but never unseen."""
    text = f"{ctx.caller.name}, who manages the server, has changed the GMs of {ctx.title}."
    ctx.response.heard = Heard.ALL
    ctx.play.begin(f"{ctx.caller.name} steps in as a server manager")
    ctx.play.note("The campaign's GMs are changed. /campaign show lists them.")
    return [whisper(gm, text, "A manager has stepped in") for gm in gms]


class Setup(Request):
    sender = Sender.PLAYER
    voice = Voice.GM
    when_archived = True

    gm: int | None = None
    remove_gm: int | None = None
    gm_role: int | None = None
    clear_role: bool = False
    player_dice: bool | None = None
    plain_text: bool | None = None
    hotness: bool | None = None
    margin_beats_armor: bool | None = None
    standing_thread: bool | None = None
    full_cards: bool | None = None

    async def run(self, ctx: Context) -> list[Post]:
        settings = ctx.work.settings
        names_gms = self.gm or self.remove_gm or self.gm_role or self.clear_role
        house_rules = self.model_dump(include=set(HouseRules.model_fields), exclude_none=True)
        if names_gms or (house_rules and not ctx.asker.is_gm):
            require_manager(ctx)
        posts = []
        if names_gms and not ctx.asker.is_gm:
            posts = announce_takeover(ctx, settings.gms)
        elif names_gms or house_rules:
            ctx.play.begin("The settings are changed")
        elif not ctx.caller.in_dm and (ctx.asker.is_gm or ctx.caller.manages_server):
            posts = [Post(To.GM, ChannelCheck())]
        if names_gms:
            await self._name_gms(ctx)
        edits = [
            Edited(what=key, before=str(getattr(settings, key)), after=str(value))
            for key, value in house_rules.items()
            if getattr(settings, key) != value
        ]
        ctx.play.events += edits
        for key, value in house_rules.items():
            setattr(settings, key, value)
        return [reply(SettingsReport(settings, [str(edit) for edit in edits])), *posts]

    async def _name_gms(self, ctx: Context) -> None:
        settings = ctx.work.settings
        if self.clear_role:
            unused.refuse(ctx, self, "gm_role", why="clear_role takes the role away")
        if self.gm == self.remove_gm:
            unused.refuse(ctx, self, "gm", why="remove_gm names the same user")
        # Until now they were a GM through Manage Server, and naming another would end that.
        was_by_right = not settings.gms and settings.gm_role is None
        keeps_it = self.gm_role in ctx.caller.roles or self.remove_gm == ctx.caller.user
        if was_by_right and (self.gm or self.gm_role) and not keeps_it:
            await name_gm(ctx, ctx.caller.user)
        if self.gm:
            await name_gm(ctx, self.gm)
        if self.remove_gm in settings.gms:
            settings.gms.remove(self.remove_gm)
        elif self.remove_gm and not (was_by_right and keeps_it):
            raise Refusal("That user is not a named GM. /setup with no options lists them.")
        settings.gm_role = None if self.clear_role else self.gm_role or settings.gm_role
