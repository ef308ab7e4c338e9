"""What real Discord refuses and simcord lets through. Every test that plays runs under it.

Sources: the threads, permissions, status-code and interaction pages of discord/discord-api-docs,
its issues 5176 on pins in voice chats and 5295 on mentions in private threads, and
serenity-rs/serenity's issue 2993 on Entry Points.
"""

import re
from collections import defaultdict
from copy import deepcopy

import discord
import simcord
from simcord.backend.errors import BackendError
from simcord.enums import ChannelType
from simcord.http import router

from bot.ui.invite import RIGHTS

UPLOAD_BYTES_A_SECOND = 100_000
LARGEST_FILE = 10 * 2**20
EDITS, OLD_EDITS = (5, 5), (3, 6)
"""How many are taken in how many seconds: in a channel, and to messages over an hour old."""

_VOICE = {ChannelType.VOICE, ChannelType.STAGE_VOICE}
_ENTRY_POINT = 4

_lenient = router.dispatch


def _dispatch(backend, method, path, **request):
    strict = getattr(backend, "strict", None)
    return (strict.dispatch if strict else _lenient)(backend, method, path, **request)


router.dispatch = _dispatch


class StrictDiscord:
    def __init__(self, env):
        self.backend = backend = env.backend
        self.waited = 0
        """The seconds that discord.py would have slept on rate limits."""
        self.entry_point = None
        """The command that launches an Activity. simcord has no such type."""
        self._edits, self._creator = defaultdict(list), False
        self._create_guild, self._rights = backend.create_guild, backend.compute_permissions
        backend.strict = self
        backend.create_guild, backend.compute_permissions = self._invite, self._only_the_invites

    def turn_on_activities(self):
        self.entry_point = {
            "type": _ENTRY_POINT,
            "name": "launch",
            "description": "Launch an activity",
            "handler": 2,
        }
        return dict(self.entry_point)

    def _invite(self, *arguments, **options):
        guild = self._create_guild(*arguments, **options)
        [role] = guild.members[self.backend.bot_user.id].role_ids
        self.backend.edit_role(guild.id, role, {"permissions": RIGHTS.value})
        return guild

    def _only_the_invites(self, guild, user, channel=None):
        rights = self._rights(guild, user, channel)
        if user != self.backend.bot_user.id:
            return rights
        # simcord asks for this where Discord lets a thread's creator edit it.
        return rights & RIGHTS.value | (self._creator and discord.Permissions.manage_channels.flag)

    def dispatch(self, backend, method, path, **request):
        if self.entry_point and re.fullmatch(r"/applications/\d+/commands", path):
            return self._commands(method, path, request)
        body, files = request.get("json"), request.get("files") or []
        body = body if isinstance(body, dict) else {}
        self._upload(files)
        match method, path.strip("/").split("/"):
            case "POST", ["channels", channel, "messages"]:
                self._post(backend.get_channel(int(channel)), body, files)
            case "PATCH", ["channels", channel, "messages", message]:
                self._edit(backend.get_channel(int(channel)), int(message), body, files)
            case "PUT", ["channels", channel, "messages", "pins", message]:
                return self._pin(backend.get_channel(int(channel)), int(message), path)
            case "POST", ["channels", channel, "threads"]:
                _check_new_thread(backend.get_channel(int(channel)), body)
            case "PATCH", ["channels", channel]:
                self._creator = backend.get_channel(int(channel)).owner_id == backend.bot_user.id
            case "POST", ["webhooks", _, token]:
                assert not backend.interaction_by_token(token).loading, "edit a deferred reply"
        try:
            answer = _lenient(backend, method, path, **request)
        finally:
            self._creator = False
        if method == "POST":
            self._after_posting(path, body.get("data") or body)
        return answer

    def _commands(self, method, path, request):
        if method == "PUT":
            kept = [command for command in request["json"] if command["type"] == _ENTRY_POINT]
            if not kept:
                raise BackendError(400, 50240, "You cannot remove this app's Entry Point command")
            [self.entry_point] = kept
            request["json"] = [command for command in request["json"] if command not in kept]
        ids = {"id": "1", "application_id": str(self.backend.application_id), "version": "1"}
        return [*_lenient(self.backend, method, path, **request), self.entry_point | ids]

    def _upload(self, files):
        """It takes time, which counts against the three seconds for a first answer."""
        sizes = [len(file.fp.getbuffer()) for file in files]
        if sum(sizes) > LARGEST_FILE:
            raise BackendError(413, 40005, "Request entity too large")
        self.backend.clock.advance(sum(sizes) / UPLOAD_BYTES_A_SECOND)

    def _require(self, channel, *rights):
        self.backend.require_permissions(
            channel.guild_id, self.backend.bot_user.id, channel.id, *rights
        )

    def _require_for(self, channel, body, files):
        wanted = {"embed_links": body.get("embeds"), "attach_files": files}
        self._require(channel, *(right for right, used in wanted.items() if used))

    def _post(self, channel, body, files):
        if channel.type == ChannelType.FORUM:
            raise BackendError(400, 40058, "Cannot send a message in a forum channel")
        self._require_for(channel, body, files)
        if (thread := channel.thread_metadata) and thread.locked:
            raise _archived() if thread.archived else BackendError(403, 160005, "Thread is locked")
        if thread and thread.archived:
            self.backend.edit_channel(channel.id, {}, thread_metadata={"archived": False})

    def _require_open(self, channel):
        if (thread := channel.thread_metadata) and (thread.archived or thread.locked):
            raise _archived() if thread.archived else BackendError(403, 160005, "Thread is locked")

    def _edit(self, channel, message, body, files):
        self._require_for(channel, body, files)
        self._require_open(channel)
        self._wait_for(channel.id, *EDITS)
        if (
            self.backend.clock.now() - discord.utils.snowflake_time(message)
        ).total_seconds() > 3600:
            self._wait_for(("old", channel.id), *OLD_EDITS)

    def _wait_for(self, bucket, most, seconds):
        """A 429 never reaches the bot: discord.py sleeps, and sends the request again."""
        clock, edits = self.backend.clock, self._edits[bucket]
        if len(edits) >= most and (wait := edits[-most] + seconds - clock.elapsed) > 0:
            self.waited += wait
            clock.advance(wait)
        edits.append(clock.elapsed)

    def _pin(self, channel, message, path):
        router._check_faults(self.backend, "PUT", path)
        if channel.type in _VOICE:
            raise BackendError(400, 50019, "A message can only be pinned to its channel")
        self._require(channel, "pin_messages", "read_message_history")
        self._require_open(channel)
        self.backend.set_pinned(channel.id, message, True)

    def _after_posting(self, path, body):
        """A mention that notifies someone adds them to a thread, even a private one."""
        match path.strip("/").split("/"):
            case ["channels", channel, "messages"]:
                place = self.backend.get_channel(int(channel))
            case ["interactions", _, token, "callback"] | ["webhooks", _, token]:
                place = self.backend.get_channel(
                    self.backend.interaction_by_token(token).channel_id
                )
            case _:
                return
        allowed = set(map(str, (body.get("allowed_mentions") or {}).get("users") or ()))
        for user in allowed.intersection(re.findall(r"<@(\d+)>", body.get("content") or "")):
            if place.is_thread and int(user) in self.backend.users:
                self.backend.add_thread_member(place.id, int(user))


class Lagging:
    """A message's controls as they are now. Within `with`, a client still shows them so."""

    def __init__(self, env, message, components=None):
        channel = getattr(message, "channel_id", None) or message.channel.id
        self._stored = env.backend.messages[channel][message.id]
        self._shown = components or deepcopy(self._stored.components)
        self.message = simcord.ResponseMessage(env, self._stored)

    def __enter__(self):
        self._true = self._stored.components
        self._stored.components = self._lent = deepcopy(self._shown)
        return self.message

    def __exit__(self, *_):
        if self._stored.components is self._lent:
            self._stored.components = self._true


def _archived():
    return BackendError(400, 50083, "Thread is archived")


def _check_new_thread(parent, body):
    if parent.is_thread or parent.type in _VOICE or parent.guild_id is None:
        raise BackendError(400, 50024, "Cannot execute action on this channel type")
    if not 1 <= len(body["name"]) <= 100:
        raise BackendError(400, 50035, "Invalid Form Body")
