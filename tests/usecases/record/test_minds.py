"""Horrors, Badass Armor, morale, terror and the Hotness Bonus."""

from bot.ui.cards.card import Color
from tests.usecases.actions.fighters import foe, pair, tns
from tests.usecases.record.keeping import survives_export, undone


async def history(tavern, name):
    return {record["horror"]: record for record in (await tavern.sheet(name))["horrors"]}


async def test_backstory_counts_toward_a_badge_and_one_incident_counts_once(tavern):
    gm = tavern.gm
    await pair(tavern)
    await undone(tavern, "Kael", "sheet horror", character="Kael", horror="2", exposures=1)
    await undone(tavern, "Kael", "horror", horror="2, 6", targets="Kael", dice="9 9")
    await gm("horror", horror="2", targets="Kael", dice="9")
    assert [record["exposures"] for record in (await history(tavern, "Kael")).values()] == [2, 1]
    earned = await gm("horror", horror="innocent", targets="Kael", new_incident=True, dice="2")
    assert "Witness Without Tears" in earned
    assert tns(await gm("horror", horror="2", level="broken", targets="Kael")) == []

    await gm("horror", horror="2", level="unstable", targets="Brom", dice="9")
    await gm("sheet horror", character="Brom", horror="2", condition="Night terrors")
    assert "Night terrors" in await tavern.bob("sheet record")
    await gm("sheet horror", character="Brom", horror="2", resolved=True)
    assert (await history(tavern, "Brom"))[2]["resolved"]
    await gm("scene end")
    tavern.here = tavern.channel
    assert await survives_export(tavern, "Brom")


async def test_badass_armor_lowers_the_level_first_and_its_points_run_out(tavern):
    gm = tavern.gm
    await pair(tavern, scene=False)
    await tavern.ann("sheet badass", name="Sunglasses", rating=3, points=4)
    dread = {"horror": "6", "level": "broken", "targets": "Kael", "dice": "11"}
    assert tns(await undone(tavern, "Kael", "horror", **dread)) == [6]
    assert await survives_export(tavern, "Kael")
    last = await gm("horror", **dread)
    assert tns(last) == [10]
    assert "breaks" in last


async def test_the_gm_alone_is_asked_about_morale_and_a_leaders_death(tavern):
    gm, ann = tavern.gm, tavern.ann
    await pair(tavern)
    await foe(tavern, "Chief", leader=True)
    await foe(tavern, "Thug")
    unstable = await gm("horror", horror="4", level="unstable", targets="Thug", dice="2")
    tavern.load(8)
    assert "Thug wavers" in await gm.press(unstable, "Morale Test")
    assert "holds" in await gm("harm morale", target="Chief", tn=7, dice="7")
    await ann.is_refused("harm morale", target="Chief")
    tavern.load(6, 6, 6)
    demand = await ann("harm terror", demand="surrender")
    assert "Chief is unmoved" in demand
    assert "Thug is cowed" in demand

    tavern.load(11, 2, 10, 1)
    await ann("sheet equip", items="sword")
    await ann("attack", target="Chief", action="strike")
    assert "Sorrow of Death" not in ann.sees()
    tavern.load(2)
    await gm.press(gm.user.dm_channel, "Sorrow of Death: Shaken")
    assert await tavern.wounds("Thug", "mental") == ["unstable", "shaken"]


async def test_the_hotness_bonus_is_off_until_allowed_and_the_seasoned_ignore_it(tavern):
    gm, ann = tavern.gm, tavern.ann
    await pair(tavern, scene=False)
    await foe(tavern, "Captain", terror_level=3)
    charm = {"test": "social skills", "tn": 8, "hotness": 3}
    assert "/setup" in await ann.is_refused("roll", **charm)
    await gm("setup", hotness=True)
    assert tns(await ann("roll", **charm)) == [5]
    assert tns(await ann("roll", against="Captain", **charm)) == [8]
    await ann.is_refused("roll", against="Captain", force=True, **charm)
    assert tns(await gm("roll", character="Kael", against="Captain", force=True, **charm)) == [5]
    await ann.is_refused("roll", **charm | {"hotness": 5})
    await ann.is_refused("roll", **charm | {"test": "archery"})


async def test_a_horror_that_harms_anyone_is_not_colored_as_a_success(tavern):
    await tavern.heroes()
    said = await tavern.gm(
        "horror", horror="6", level="Impaired", targets="Kael, Brom", dice="2 11"
    )
    assert "1 of 2 harmed" in said
    assert said.message.embeds[0].color.value == Color.MIND
