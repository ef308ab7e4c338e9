"""Who may do what, and the wall between servers."""

import discord
import pytest

from tests.tavern import KAEL, Person


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("roll", {"test": "stamina", "character": "Kael"}),
        ("attack", {"target": "Brom", "character": "Kael"}),
        ("rad", {"character": "Kael"}),
        ("horror", {"horror": "1", "targets": "Kael"}),
        ("harm wound", {"target": "Kael", "level": "minor"}),
        ("sheet edit", {"character": "Kael", "stats": "ppp 4"}),
        ("sheet equip", {"character": "Kael", "items": "club"}),
        ("sheet delete", {"character": "Kael"}),
        ("sheet export", {"character": "Kael"}),
    ],
)
async def test_a_player_cannot_act_as_or_edit_anothers_character(tavern, command, options):
    await tavern.heroes()
    before = await tavern.sheet("Kael")
    assert "not your character" in await tavern.bob.is_refused(command, **options)
    assert await tavern.sheet("Kael") == before


async def test_once_gms_are_named_manage_server_only_runs_setup(tavern):
    gm, ann, bob = tavern.gm, tavern.ann, tavern.bob
    await ann.is_refused("setup", gm=ann.member)
    await ann.is_refused("scene start")
    await gm("setup", gm=ann.member)
    await ann("gm screen")
    await gm("gm screen")
    await gm("setup", remove_gm=gm.member)
    await gm.is_refused("gm screen")
    await ann.is_refused("setup", gm=bob.member)

    wardens = tavern.guild.create_role("Wardens")
    warden = tavern.seat("warden", roles=[wardens])
    await gm("setup", gm_role=wardens, remove_gm=ann.member)
    await warden("gm screen")
    await ann.is_refused("gm screen")


async def test_players_enter_only_their_own_die_and_only_if_the_server_allows(tavern):
    await tavern.heroes()
    assert "player_dice" in await tavern.ann.is_refused("roll", test="stamina", dice="7")
    await tavern.gm("setup", player_dice=True)
    tavern.load(11)
    card = await tavern.ann("attack", target="Brom", dice="5 1 12")
    assert "= 8 vs TN 12: miss · entered by hand" in card
    assert "not needed: 1 12" in card


async def test_no_server_sees_anothers_characters(tavern):
    await tavern.ann.brings(KAEL)
    other = tavern.env.create_guild("Elsewhere")
    channel = other.create_text_channel("table")
    boss = other.create_role("Boss", permissions=discord.Permissions(manage_guild=True))
    ann_there = Person(tavern, other.add_member(tavern.ann.user, roles=[boss]), tavern.ann.user)
    await tavern.env.settle()
    assert "Kael" not in await ann_there("sheet list", where=channel)
    await ann_there.is_refused("sheet show", where=channel, character="Kael")
    await ann_there.is_refused("undo", where=channel)
    await ann_there("sheet create", where=channel, name="Kael", stats="ppp 4")
    assert (await tavern.sheet("Kael"))["prisms"]["physical"] == 1
