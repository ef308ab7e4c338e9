"""/privacy: a user's own data, across every server that this bot is in."""

import gzip
import json
from dataclasses import asdict, replace

from bot.context import lookup, secrecy
from bot.context.desk import Desk
from bot.context.journal_entry import Entry, Heard, Offer, Tone
from bot.context.request import Reading, Request, Voice
from bot.context.views.reports import File, Page
from bot.formats import sheet_json
from bot.rules.model import limits
from bot.rules.model.events import Began, Noted, Offered
from bot.store import retention, seats
from bot.usecases import sheet
from bot.usecases.reveal import ReadWhisper


async def _desks(desk: Desk) -> list[Desk]:
    servers = await retention.servers_knowing(desk.sql, desk.caller.user)
    callers = (
        replace(desk.caller, server=server, roles=frozenset(), manages_server=False)
        for server in servers
    )
    return [await Desk.open(desk.sql, caller, desk.play.dice) for caller in callers]


def _record(trace: retention.Trace, user: int) -> dict[str, object] | None:
    """An entry, without what a GM keeps from players. None if it is all kept from this user."""
    entry, own = Entry.model_validate_json(trace.doc), trace.user == user
    heard = Heard.ALL if own and not trace.continues else entry.heard
    events = secrecy.view(entry.events, entry.veils, heard)
    offered = (offer.request for offer in entry.offers if offer.kind == ReadWhisper.__name__)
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


def _file(data: object) -> File:
    """Compressed, if Discord might not carry it otherwise."""
    name, content = (
        "kingsmark-my-data.json",
        json.dumps(data, ensure_ascii=False, indent=1).encode(),
    )
    if len(content) > limits.SERVER_FILE_BYTES:
        return File(f"{name}.gz", gzip.compress(content))
    return File(name, content)


class ExportMine(Reading):
    anywhere = True

    async def run(self, desk: Desk) -> Page:
        user, servers = desk.caller.user, []
        seated = {seat.server: seat.server_name for seat in await seats.of_user(desk.sql, user)}
        for there in await _desks(desk):
            mine = await there.load(entry.id for entry in lookup.own(there))
            traces = await retention.entries_of(desk.sql, there.caller.server, user)
            servers.append(
                {
                    "server": str(there.caller.server),
                    "named_as_gm": user in there.settings.gms,
                    "runs_it_by_dm": there.caller.server in seated,
                    "server_name": seated.get(there.caller.server),
                    "last_channel": str(there.server.seat_channel or "") or None,
                    "characters": [
                        sheet_json.portable(secrecy.sheet(one)).model_dump(mode="json")
                        for one in mine
                    ],
                    "journal": [seen for trace in traces if (seen := _record(trace, user))],
                }
            )
        text = "Your characters and their part of the log, from every server that this bot is in."
        data = {"format": 1, "user": str(user), "servers": servers}
        return Page("Your data", [text], files=[_file(data)])


class DeleteMine(Request):
    anywhere = True
    voice = Voice.GM

    confirmed_by: int | None = None

    async def run(self, desk: Desk) -> Page:
        user = desk.caller.user
        if self.confirmed_by != user:
            sure = Offer.of("Delete everything of mine", DeleteMine(confirmed_by=user), Tone.DANGER)
            desk.intent.private_offers.append(sure)
            return Page(
                "Delete your data?",
                [
                    "This erases your characters, your place as a GM, and every log entry that "
                    "you made or that your characters are in, on every server.",
                    "It cannot be undone. /privacy export saves a copy first.",
                ],
            )
        for there in await _desks(desk):
            for character in await there.load(entry.id for entry in lookup.own(there)):
                sheet.dismiss(there, character)
            if user in there.settings.gms:
                there.settings.gms.remove(user)
                there.save_settings()
            there.save()
            retention.erase_traces(desk.sql, there.caller.server, user)
            desk.intent.trackers_elsewhere += [
                (there.caller.server, s) for s in there.intent.trackers
            ]
        desk.intent.journaled = False
        return Page(
            "Your data is deleted", ["Messages already posted are Discord's, and stay there."]
        )
