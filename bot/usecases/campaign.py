"""/campaign: several games on one server."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, Posts, To, reply, whisper
from bot.context.request import Reading, Request, Sender, Text, Voice, Who
from bot.formats import sheet_json
from bot.rules.core import equipment
from bot.rules.model import limits
from bot.rules.model.vocabulary import Name
from bot.store import campaigns, media, seats
from bot.store.campaigns import Campaign
from bot.store.offer import Offer, Tone
from bot.store.settings import Settings
from bot.text.names import Index, fold, series
from bot.text.refusal import Refusal
from bot.usecases import sheet, unused
from bot.usecases.setup import announce_takeover, name_gm, require_manager
from bot.views import projection
from bot.views.journal_entry import Heard
from bot.views.reports import CampaignReport, Fact, Page, SheetReport
from bot.views.viewer import Viewer

FIRST = "First campaign"


async def index(ctx: Context) -> Index[Campaign]:
    found = await campaigns.of_server(ctx.work.store.unscoped, ctx.caller.server)
    return Index("campaign", ((one.name or FIRST, one) for one in found))


def _name(ctx: Context) -> str:
    return ctx.work.settings.name or FIRST


async def _require_free(ctx: Context, name: str, but: int | None = None) -> None:
    if any(one.id != but for one in (await index(ctx)).exact(name)) or not fold(name):
        raise Refusal(f"There is already a campaign called {name}. Choose another name.")


def _require_a_channel(ctx: Context) -> None:
    require_manager(ctx)
    if ctx.caller.in_dm:
        raise Refusal("Use that in the server, in the channel that it is about.")


async def _link(ctx: Context, channel: int, campaign: int | None) -> None:
    """A running scene keeps its thread in its own campaign."""
    links = await ctx.work.load_links()
    threads = await campaigns.scene_threads(ctx.work.store.unscoped, ctx.caller.server)
    if threads.get(channel, campaign) != campaign:
        raise Refusal("A scene of another campaign is running right here. End it first.")
    if len(links) >= limits.LINKS and campaign:
        raise Refusal(f"A server links {limits.LINKS} channels. Link a category instead.")
    links |= threads | links
    links.pop(channel, None)
    links |= {channel: campaign} if campaign else {}


class CreateCampaign(Request):
    sender = Sender.PLAYER
    when_archived = True

    name: Name
    gm: int | None = None

    async def elsewhere(self, ctx: Context) -> int:
        _require_a_channel(ctx)
        await _require_free(ctx, self.name)
        if len((await index(ctx)).search("")) >= limits.CAMPAIGNS:
            raise Refusal(f"A server holds {limits.CAMPAIGNS} campaigns. Delete an old one first.")
        settings = Settings(name=self.name, gms=[self.gm or ctx.caller.user])
        store = ctx.work.store.unscoped
        return await campaigns.create(store, ctx.caller.server, settings.model_dump_json())

    async def run(self, ctx: Context) -> Post:
        await _link(ctx, ctx.caller.text_channel, ctx.campaign)
        [gm] = ctx.work.settings.gms
        await seats.remember(ctx.work.store, gm, ctx.asker.seat)
        ctx.play.begin(f"This channel now plays {self.name}")
        ctx.play.note(
            "It has its own characters, scenes, tables and log. /campaign link adds a channel or a "
            "category, and /campaign copy brings a character from another campaign."
        )
        return Post(To.THIS_CHANNEL, pings={gm: "you are its GM"})


class OfCampaign(Request):
    """About the channel's campaign, unless it names another."""

    sender = Sender.PLAYER
    when_archived = True

    campaign: Text | int = ""

    async def elsewhere(self, ctx: Context) -> int | None:
        if isinstance(self.campaign, int):
            return self.campaign
        return (await index(ctx)).pick(self.campaign).id if self.campaign else None

    def require_gm_or_manager(self, ctx: Context) -> None:
        if not ctx.caller.manages_server:
            ctx.asker.require_gm()


class ShowCampaign(OfCampaign, Reading):
    async def run(self, ctx: Context) -> CampaignReport:
        links, listed = await ctx.work.load_links(), await index(ctx)
        threads = {place.thread for place in ctx.work.places.values()}
        mine = [channel for channel, owner in links.items() if owner == ctx.campaign]
        others = [
            listed.label(one) + (" (archived)" if one.archived else "")
            for one in listed.search("")
            if one.id != ctx.campaign
        ]
        lines = (
            ["It is archived: it can be read, but not played."]
            if ctx.work.settings.archived
            else []
        )
        lines.append(Fact("Also on this server", series(others) or "none. See /campaign create."))
        return CampaignReport(
            _name(ctx),
            ctx.work.settings,
            [one for one in mine if one not in threads and ctx.caller.can_see(one)],
            ctx.campaign == ctx.caller.server,
            lines,
        )


class LinkCampaign(OfCampaign):
    offers_undo = True

    category: bool = False
    unlink: bool = False

    async def run(self, ctx: Context) -> Post:
        _require_a_channel(ctx)
        target = ctx.caller.category if self.category else ctx.caller.text_channel
        if target is None:
            raise Refusal("This channel is in no category. Leave category out to link it alone.")
        what, links = "category" if self.category else "channel", await ctx.work.load_links()
        if self.unlink and target not in links:
            raise Refusal(f"This {what} has no link of its own.")
        if self.unlink and links[target] != ctx.campaign:
            unused.refuse(ctx, self, "campaign", why=f"this {what} is linked to another one")
        await _link(ctx, target, None if self.unlink else ctx.campaign)
        verb = "no longer plays" if self.unlink else "now plays"
        ctx.play.begin(f"This {what} {verb} {_name(ctx)}")
        ctx.play.note("A channel's own link comes before its category's.")
        return Post(To.THIS_CHANNEL)


class RenameCampaign(OfCampaign):
    offers_undo = True

    name: Name

    async def run(self, ctx: Context) -> None:
        self.require_gm_or_manager(ctx)
        await _require_free(ctx, self.name, but=ctx.campaign)
        ctx.play.begin(f"{_name(ctx)} is now called {self.name}")
        ctx.work.settings.name = self.name


class ArchiveCampaign(OfCampaign):
    offers_undo = True

    archived: bool = True

    async def run(self, ctx: Context) -> None:
        self.require_gm_or_manager(ctx)
        if self.archived == ctx.work.settings.archived:
            raise Refusal(f"{_name(ctx)} is {'already' if self.archived else 'not'} archived.")
        if ctx.work.running:
            raise Refusal("A scene is still running there. End it first, with /scene end.")
        ctx.work.settings.archived = self.archived
        ctx.play.begin(f"{_name(ctx)} is {'archived' if self.archived else 'back in play'}")
        if self.archived:
            ctx.play.note("It can be read and exported. archived:False brings it back.")


class DeleteCampaign(OfCampaign):
    erases = True
    voice = Voice.GM

    confirmed: bool = False

    async def run(self, ctx: Context) -> Posts:
        require_manager(ctx)
        if ctx.campaign == ctx.caller.server:
            raise Refusal("The first campaign has every unlinked channel. It can only be archived.")
        if not self.confirmed:
            sure = DeleteCampaign(campaign=ctx.campaign, confirmed=True)
            warning = Page(
                f"Delete {_name(ctx)}?",
                [
                    "Its characters, scenes, tables and log go for good, and its channels return "
                    "to the first campaign. Its GM's /gm export saves a copy first."
                ],
            )
            return reply(warning, Offer.of(f"Delete {_name(ctx)}", sure, Tone.DANGER))
        text = f"{ctx.caller.name} has deleted {ctx.title}."
        others = (gm for gm in ctx.work.settings.gms if gm != ctx.caller.user)
        await campaigns.delete(ctx.work.store.unscoped, [ctx.campaign])
        words = (whisper(gm, text, "A campaign is deleted") for gm in others)
        return [reply(Page(f"{_name(ctx)} is deleted")), *words]


class TakeOver(OfCampaign):
    async def run(self, ctx: Context) -> list[Post]:
        require_manager(ctx)
        if ctx.asker.is_gm:
            raise Refusal(f"You are a GM of {_name(ctx)} already.")
        posts = announce_takeover(ctx, ctx.work.settings.gms)
        await name_gm(ctx, ctx.caller.user)
        return posts


class CopyCharacter(Request):
    sender = Sender.PLAYER
    voice = Voice.QUIET
    offers_undo = True

    source: Text
    character: Who = ""
    name: Name | None = None

    async def run(self, ctx: Context) -> SheetReport:
        there = await ctx.in_campaign((await index(ctx)).pick(self.source).id)
        original = await lookup.actor(there, self.character)
        if original.player != ctx.caller.user:
            there.asker.require_gm("Copying another's character")
            ctx.asker.require_gm("Bringing in another's character")
        # Its old GM's secrets stay behind.
        copy = sheet_json.portable(
            projection.sheet(original, Viewer(original.npc, original.player))
        )
        copy.name = self.name or copy.name
        equipment.detach_altered(copy, ctx.tables)
        character = sheet.adopt(ctx, copy, original.player)
        await media.save(ctx.work.store, await media.load(there.work.store, [copy.portrait]))
        character.hidden = original.secret
        ctx.response.heard = Heard.NOTHING if character.npc else None
        ctx.play.begin(f"{character} is copied from another campaign", character)
        return sheet.report(ctx, character, f"A copy from {_name(there)}. The two are not linked.")
