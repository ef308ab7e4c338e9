"""/privacy: a user's own data, across every server that this bot is in."""

import asyncio
import gzip
from base64 import b64encode
from dataclasses import asdict
from typing import Any

from pydantic_core import to_json

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Posts, reply
from bot.context.request import Reading, Request, Sender, Voice
from bot.formats import sheet_json
from bot.rules.model import limits
from bot.rules.model.events import Began, Noted, Offered
from bot.rules.model.sheet import FORMAT
from bot.store import campaigns, media, seats, unused, user_data
from bot.store.drawings import OFFERS
from bot.store.offer import Offer, Tone
from bot.usecases import sheet
from bot.usecases.reveal import ReadWhisper
from bot.views import projection, secrecy
from bot.views.journal_entry import Entry, Heard
from bot.views.reports import File, Later, Page
from bot.views.viewer import Viewer


async def _every_campaign(ctx: Context) -> list[Context]:
    sql = ctx.work.store.unscoped
    return [
        await ctx.in_campaign(campaign, await campaigns.server_of(sql, campaign))
        for campaign in await user_data.campaigns_knowing(sql, ctx.caller.user)
    ]


def _record(trace: user_data.Trace, user: int) -> dict[str, object] | None:
    """An entry, without what a GM keeps from players. None if it is all kept from this user."""
    entry, own = Entry.of(trace), trace.user == user
    heard = Heard.ALL if own and not trace.continues else entry.heard
    events = secrecy.view(entry.events, entry.veils, heard) if own or not entry.apart else []
    offers = OFFERS.validate_json(trace.offers or "[]")
    offered = (offer.request for offer in offers if offer.kind == ReadWhisper.__name__)
    whispers = [w.text for w in offered if isinstance(w, ReadWhisper) and (own or w.to == user)]
    if not (own or events or whispers):
        return None
    return {
        "at": trace.at,
        "by": entry.by,
        "channel": str(trace.channel) if own else None,
        "undone": bool(trace.undone),
        "story": [e.text for e in events if isinstance(e, Began | Noted) and e.text] + whispers,
        "events": [asdict(event) for event in events if not isinstance(event, Offered)],
    }


async def _handouts(ctx: Context, user: int) -> list[dict[str, str]]:
    """Those that were given to this user by name."""
    store = ctx.work.store
    return [
        {
            "title": handout.title,
            "text": (await media.find(store, handout.text)).decode(errors="replace"),
            "picture": b64encode(await media.find(store, handout.picture)).decode(),
        }
        for handout in ctx.play.party.handouts
        if user in handout.to
    ]


def _file(data: object) -> File:
    """Compressed, if Discord might not carry it otherwise."""
    name, content = "kingsmark-my-data.json", to_json(data, indent=1)
    if len(content) > limits.SERVER_FILE_BYTES:
        return File(f"{name}.gz", gzip.compress(content))
    return File(name, content)


class ExportMine(Reading):
    sender = Sender.ANYONE

    async def run(self, ctx: Context) -> Later:
        user, servers = ctx.caller.user, []
        seated = {
            seat.campaign: seat.server_name
            for seat in await seats.of_user(ctx.work.store.unscoped, user)
        }
        for there in await _every_campaign(ctx):
            mine = await there.work.load(entry.id for entry in lookup.own(there))
            traces = await user_data.entries_of(ctx.work.store.unscoped, there.campaign, user)
            servers.append(
                {
                    "server": str(there.caller.server),
                    "campaign": there.work.settings.name or None,
                    "named_as_gm": user in there.work.settings.gms,
                    "runs_it_by_dm": there.campaign in seated,
                    "server_name": seated.get(there.campaign),
                    "last_channel": str(there.asker.last_channel or "") or None,
                    "characters": [
                        sheet_json.to_data(
                            projection.sheet(character, Viewer(user=user)),
                            await media.find(there.work.store, character.portrait),
                        )
                        for character in mine
                    ],
                    "handouts": await _handouts(there, user),
                    "journal": traces,
                }
            )
        return Later(lambda _: asyncio.to_thread(_export, user, servers))


def _export(user: int, servers: list[dict[str, Any]]) -> Page:
    for server in servers:  # Each entry is read only as it is written out.
        server["journal"] = (seen for one in server["journal"] if (seen := _record(one, user)))
    text = "Your characters and their part of the log, from every server that this bot is in."
    data = {"format": FORMAT, "user": str(user), "servers": servers}
    return Page("Your data", [text], files=[_file(data)])


class DeleteMine(Request):
    sender = Sender.ANYONE
    when_archived = True
    erases = True
    voice = Voice.GM

    confirmed_by: int | None = None

    async def run(self, ctx: Context) -> Posts:
        user = ctx.caller.user
        if self.confirmed_by != user:
            sure = Offer.of("Delete everything of mine", DeleteMine(confirmed_by=user), Tone.DANGER)
            warning = Page(
                "Delete your data?",
                [
                    "This erases your characters, your place as a GM, and every log entry that "
                    "you made or that your characters are in, on every server.",
                    "It cannot be undone. /privacy export saves a copy first.",
                ],
            )
            return reply(warning, sure)
        for there in await _every_campaign(ctx):
            for character in await there.work.load(entry.id for entry in lookup.own(there)):
                sheet.dismiss(there, character)
            borrowed = (one.id for one in there.work.roster.values() if one.lent_to == user)
            for character in await there.work.load(borrowed):
                character.lent_to = None
            if user in there.work.settings.gms:
                there.work.settings.gms.remove(user)
            for handout in there.play.party.handouts:
                handout.to = [reader for reader in handout.to if reader != user]
            await there.work.save()
            await user_data.erase_traces(ctx.work.store.unscoped, there.campaign, user)
            await unused.erase_media(there.work.store)
        return Page(
            "Your data is deleted", ["Messages already posted are Discord's, and stay there."]
        )
