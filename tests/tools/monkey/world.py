"""A server with two campaigns, their GMs and two players, and what its database says."""

import json
import sqlite3

import discord

from tests.tools.monkey.words import DEN, GMS, PLAYERS


def controls_in(components):
    """Each button and each option of a select, as its label, its custom id and its value."""
    items = [item for row in components for item in row["components"]]
    return [
        (option["label"], item["custom_id"], option.get("value"))
        for item in items
        for option in item.get("options", [item])
    ]


def text_of(message):
    items = [item for row in message.components for item in row["components"]]
    parts = [message.content, *(label for label, *_ in controls_in(message.components))]
    parts += [option.get("description") for item in items for option in item.get("options", ())]
    parts += [item.get("placeholder") for item in items]
    for embed in message.embeds:
        parts += [embed.get("title"), embed.get("description"), embed.get("footer", {}).get("text")]
        parts += [f"{field['name']} {field['value']}" for field in embed.get("fields", ())]
    parts += [file.get("description") for file in message.attachments]
    return "\n".join(filter(None, parts))


class World:
    def __init__(self, env, path):
        self.env, self.path = env, path
        self.users = {name: env.create_user(name) for name in (*GMS, *PLAYERS)}
        self.guild, table, self.members = self.open_server("Tavern", self.users, manager="gm")
        hidden = {
            self.guild.default_role: discord.PermissionOverwrite(view_channel=False),
            self.members["gm"]: discord.PermissionOverwrite(view_channel=True),
            env.bot.user: discord.PermissionOverwrite(view_channel=True),
        }
        den = self.guild.create_text_channel("den", overwrites=hidden)
        self.channels = [table, den, *map(self.guild.create_text_channel, ("north", "spare"))]
        self.db = sqlite3.connect(path)

    def open_server(self, name, users, manager):
        guild = self.env.create_guild(name)
        role = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        members = {
            who: guild.add_member(user, roles=[role] if who == manager else [])
            for who, user in users.items()
        }
        return guild, guild.create_text_channel("table"), members

    def places(self):
        """A step names one by its place in this list, which only grows."""
        threads = (thread for channel in self.channels for thread in channel.threads)
        return [*self.channels, *sorted(threads, key=lambda thread: thread.id)]

    def place(self, where):
        places = self.places()
        return places[min(where, len(places) - 1)]

    def channel_of(self, place_id):
        return self.env.backend.get_channel(place_id).parent_id or place_id

    def campaign_of(self, where):
        place = self.place(where).id
        links = dict(self.db.execute("SELECT channel_id, server_id FROM links"))
        return links.get(place) or links.get(self.channel_of(place)) or self.guild.id

    def gm_of(self, where):
        return "cal" if where is not None and self.campaign_of(where) == 1 else "gm"

    def in_the_den(self, place_id):
        return self.channel_of(place_id) == self.channels[DEN].id

    def state(self):
        """Every document of the server, by campaign, kind and id."""
        rows = self.db.execute(
            """
            WITH ours AS (SELECT id FROM servers WHERE ?1 IN (id, guild_id))
            SELECT server_id, 'character', id, doc FROM characters WHERE server_id IN ours
            UNION ALL SELECT server_id, 'scene', id, doc FROM scenes WHERE server_id IN ours
            UNION ALL SELECT server_id, 'site', id, doc FROM sites WHERE server_id IN ours
            UNION ALL SELECT id, 'tables', 0, replacements FROM servers WHERE id IN ours
            UNION ALL SELECT id, 'party', 0, party FROM servers WHERE id IN ours
            """,
            (self.guild.id,),
        )
        return {tuple(key): doc for *key, doc in rows}

    def drawing(self, custom_id):
        """The offers that are stored for a control, or None once they are retired."""
        query = "SELECT offers FROM drawings WHERE id = ?"
        rows = self.db.execute(query, (int(custom_id.split(":")[2]),))
        return next((json.loads(offers) for (offers,) in rows), None)

    def is_reusable(self, custom_id, value):
        offers = self.drawing(custom_id)
        return bool(offers and offers[int(value or custom_id.split(":")[3])].get("reusable"))

    def running(self):
        threads = self.db.execute(
            "SELECT thread_id FROM places JOIN scenes ON scenes.server_id = places.server_id "
            "AND id = scene_id WHERE NOT ended"
        ).fetchall()
        return [n for n, place in enumerate(self.places()) if (place.id,) in threads]

    def is_in_a_site(self, where):
        query = (
            "SELECT 1 FROM places JOIN scenes ON scenes.server_id = places.server_id AND id = "
            "scene_id WHERE thread_id = ? AND NOT ended AND json_extract(doc, '$.site')"
        )
        return bool(self.db.execute(query, (self.place(where).id,)).fetchall())

    def fallen(self, where):
        query = "SELECT name FROM characters WHERE server_id = ? AND NOT alive"
        return [name for (name,) in self.db.execute(query, (self.campaign_of(where),))]

    def is_archived(self, where):
        query = "SELECT 1 FROM servers WHERE id = ? AND json_extract(settings, '$.archived')"
        return bool(self.db.execute(query, (self.campaign_of(where),)).fetchall())

    def actor(self, who, where):
        """Who calls simcord, and with what first argument. None is a DM."""
        if where is None:
            return self.users[who], ()
        place = self.place(where)
        return self.members["gm" if self.in_the_den(place.id) else who], (place,)

    def can_see(self, who, message):
        dms = {user.dm_channel.id: name for name, user in self.users.items()}
        if message.channel_id in dms:
            return dms[message.channel_id] == who
        shut_out = who != "gm" and self.in_the_den(message.channel_id)
        return not shut_out and message.visible_to(self.users[who].id)
