"""Whether all who can read one channel can read another."""

import discord
import pytest

from bot.ui import readers

ALLOW, DENY = (discord.PermissionOverwrite(view_channel=view) for view in (True, False))


@pytest.mark.parametrize(
    ("here", "there", "is_open"),
    [
        ("open", "open", True),
        ("open", "knights", True),
        ("knights", "open", False),
        ("knights", "knights too", True),
        ("not bob", "open", False),
        ("not bob", "knights", False),
        ("not knights", "open", False),
        ("open", "not bob", True),
        ("ann and bob", "ann", True),
        ("ann", "ann and bob", False),
    ],
)
async def test_the_channels_rights_are_compared(tavern, here, there, is_open):
    guild, ann, bob = tavern.guild, tavern.ann.member, tavern.bob.member
    knights, closed = guild.create_role("Knights"), {guild.default_role: DENY, guild.me: ALLOW}
    rights = {
        "open": {},
        "knights": closed | {knights: ALLOW},
        "knights too": closed | {knights: ALLOW},
        "not knights": {knights: DENY},
        "not bob": {bob: DENY},
        "ann": closed | {ann: ALLOW},
        "ann and bob": closed | {ann: ALLOW, bob: ALLOW},
    }
    ids = [guild.create_text_channel("room", overwrites=rights[key]).id for key in (here, there)]
    await tavern.env.settle()
    assert readers.is_open_to(tavern.env.bot.get_guild(guild.id), *ids) is is_open
