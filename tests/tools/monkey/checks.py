"""What must hold after every step."""

import json
import re
from collections import Counter
from copy import deepcopy

import simcord

from bot.dispatch import audit
from bot.store import health
from tests.tools.monkey.failures import Failure
from tests.tools.monkey.words import PLAYERS, SECRET
from tests.tools.monkey.world import text_of

REFUSED = "Nothing was changed"


class Checks:
    def __init__(self, world, complaints):
        self.world, self.complaints = world, complaints
        self.counts, self.known_names = Counter(), set()
        self.drawn = {}
        """By step: each message that it drew, with the controls that it then had."""
        self.posted, self.files, self.said, self._seen = {}, {}, "", {}
        self._refusals = set()

    async def after(self, number, result, before, what):
        world = self.world
        for row in world.db.execute("SELECT name, squad FROM characters WHERE NOT secret"):
            self.known_names.update(SECRET.findall(str(row)))
        stored = world.env.backend.messages
        answers = [one for one in (result.response, *result.followups) if one]
        self.said = "\n".join(
            text_of(stored[one.channel_id][one.id])
            for one in answers
            if one.id in stored[one.channel_id]
        )
        shown = await self._new_to_players(number)
        self.log()
        if not result.acknowledged:
            raise Failure("unanswered", what)
        if "went wrong on my side" in self.said or "could not show all" in self.said:
            raise Failure("unexpected error", f"{what}: {self.said[:200]!r}")
        now = world.state()
        changed = {key[0] for key in before | now if before.get(key) != now.get(key)}
        # A pick from an earlier refusal's list redraws that refusal, beside its own answer.
        cards = (stored[one.channel_id].get(one.id) for one in answers)
        refusals = {(x.id, str(x.embeds)) for x in cards if x and REFUSED in text_of(x)}
        is_refused = bool(refusals - self._refusals)
        self._refusals |= refusals
        if is_refused:
            self.counts["refused"] += 1
            if changed:
                raise Failure("a refusal changed state", what)
        if len(changed) > 1 and "Delete everything" not in what:
            raise Failure("two campaigns changed", what)
        if changed:
            self._references(now, what)
        for text in shown:
            self.secrets(text, what)
            if re.search("[\x02\x03]", text):
                raise Failure("raw mention", f"{what}: {text[:200]!r}")
        return changed

    async def _new_to_players(self, number):
        world, found = self.world, []
        stored = world.env.backend.messages
        for place in (*world.places(), *(user.dm_channel for user in world.users.values())):
            for message in stored.get(place.id, {}).values():
                version = message.edited_timestamp, id(message.embeds), id(message.components)
                if self._seen.get(message.id) == version:
                    continue
                self.posted.setdefault(number, []).append(message)
                self.drawn.setdefault(number, []).append((message, deepcopy(message.components)))
                self.counts["messages"] += message.id not in self._seen
                self._seen[message.id] = version
                text = text_of(message)
                for file in simcord.ResponseMessage(world.env, message).attachments:
                    if not file.filename.endswith((".png", ".jpg", ".webp")):
                        content = (await file.read()).decode()
                        self.files[file.filename], text = content, text + content
                if any(world.can_see(player, message) for player in PLAYERS):
                    found.append(text)
        return found

    def _references(self, state, what):
        records = {key: json.loads(doc) for key, doc in state.items() if key[2]}
        for (campaign, kind, number), record in records.items():
            if kind == "character" and record["fighter"]:
                scene = records.get((campaign, "scene", record["fighter"]["scene"]))
                if not scene or scene["ended"]:
                    raise Failure("fighter with no scene", f"{record['name']} after {what}")
            visited = record.get("site")
            if visited and (record["ended"] or (campaign, "site", visited) not in records):
                raise Failure("visit to no site", f"{record['name']} after {what}")
            for member in record.get("current", ()):
                fighter = records.get((campaign, "character", member), {}).get("fighter")
                if not fighter or fighter["scene"] != number:
                    raise Failure("turn of someone absent", f"#{member} after {what}")
            for other in {one["other"] for one in record.get("conditions", ())} - {None}:
                if (campaign, "character", other) not in records:
                    raise Failure("condition on nobody", f"{record['name']} after {what}")

    def log(self):
        seen, self.complaints.seen = self.complaints.seen, []
        if seen:
            raise seen[0]

    def secrets(self, text, what):
        for match in SECRET.finditer(text):
            if match[0] not in self.known_names:
                around = text[max(0, match.start() - 120) : match.end() + 80]
                raise Failure(f"secret in {what}", repr(around))

    def documents(self):
        with health.inspecting(self.world.path) as connection:
            health.check_integrity(connection)
            _, faults = audit.read_all(health.documents(connection))
        if faults:
            raise Failure("unreadable document", faults[0])

    async def exports(self):
        """The first campaign's export, imported into an empty server, must export the same."""

        async def export(member, channel):
            result = await member.slash(channel, "gm export")
            files = [f for m in (result.response, *result.followups) for f in m.attachments]
            return await files[0].read()

        world = self.world
        first = await export(world.members["gm"], world.channels[0])
        copier = {"copier": world.env.create_user("copier")}
        _, channel, members = world.open_server("Copy", copier, manager="copier")
        await world.env.settle()
        result = await members["copier"].slash(channel, "gm import", file=("s.json", first))
        said = text_of(world.env.backend.messages[channel.id][result.response.id])
        self.counts["export checks"] += 1
        self.log()
        if "Imported" not in said:
            raise Failure("export refused", repr(said[:300]))
        one, two = json.loads(first), json.loads(await export(members["copier"], channel))
        if one != two:
            pairs = zip(one["characters"], two["characters"], strict=False)
            a, b = next(((a | a["sheet"], b | b["sheet"]) for a, b in pairs if a != b), (one, two))
            key = next(key for key in a if key != "sheet" and a[key] != b[key])
            raise Failure(f"export differs in {key}", f"{a[key]!r:.250} became {b[key]!r:.250}")
