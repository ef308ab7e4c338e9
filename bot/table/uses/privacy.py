"""/privacy: a user's own data, across every server that this bot is in."""

import gzip
import json
from dataclasses import replace

from bot.rules import exchange, limits
from bot.rules.events import Began, Noted
from bot.store import retention, seats
from bot.table import casting, secrecy
from bot.table.desk import Desk
from bot.table.entries import Entry, Heard, Offer, Tone
from bot.table.reports import File, Page
from bot.table.request import Reading, Request, Voice
from bot.table.uses import sheets


async def _desks(desk: Desk) -> list[Desk]:
    servers = await retention.servers_knowing(desk.sql, desk.caller.user)
    callers = (
        replace(desk.caller, server=server, roles=frozenset(), manages_server=False)
        for server in servers
    )
    return [await Desk.open(desk.sql, caller, desk.play.dice) for caller in callers]


def _command(at: int, doc: str) -> dict[str, object]:
    """What a user's own command said, without what a GM keeps from players."""
    entry = Entry.model_validate_json(doc)
    events = secrecy.view(entry.events, entry.veils, Heard.ALL)
    story = [event.text for event in events if isinstance(event, Began | Noted)]
    return {"at": at, "by": entry.by, "story": story}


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
        seated = {seat.server for seat in await seats.of_user(desk.sql, user)}
        for there in await _desks(desk):
            mine = await there.load(entry.id for entry in casting.own(there))
            made = await retention.entries_by(desk.sql, there.caller.server, user)
            servers.append(
                {
                    "server": str(there.caller.server),
                    "named_as_gm": user in there.settings.gms,
                    "runs_it_by_dm": there.caller.server in seated,
                    "characters": [
                        exchange.portable(secrecy.sheet(one)).model_dump(mode="json")
                        for one in mine
                    ],
                    "journal": [_command(at, doc) for at, doc in made],
                }
            )
        text = "Your characters and your commands, from every server that this bot is in."
        return Page("Your data", [text], files=[_file({"user": str(user), "servers": servers})])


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
            for character in await there.load(entry.id for entry in casting.own(there)):
                sheets.dismiss(there, character)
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
