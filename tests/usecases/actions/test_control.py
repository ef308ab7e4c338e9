"""Holds, throws, chokes and executions."""

from tests.usecases.actions.fighters import TIRELESS, acting_as, foe, pair, pass_turns, tns


async def test_each_step_of_control_forbids_more(tavern):
    ann, bob = tavern.ann, tavern.bob
    await pair(tavern, TIRELESS, f"{TIRELESS}, club")
    refusal = await ann.is_refused("grapple", target="Brom", action="restrain")
    tavern.load(8, 5)
    assert tns(await ann.press(refusal, "Grapple first: 2 AP")) == [5 + 3]
    tavern.load(5, 5)
    await ann("grapple", action="restrain")
    await ann("grapple", action="bind", amount=10)
    await pass_turns(tavern)
    refusal = await bob.is_refused("attack", target="Kael")
    tavern.load(5, 5)
    assert "breaks free" in await bob.press(refusal, "Break Hold first: 2 AP")
    refusal = await bob.is_refused("attack", target="Kael")
    tavern.load(10)
    assert tns(await bob.press(refusal, "Escape Restraints first: 4 AP")) == [10]
    assert await tavern.conditions("Brom") == []


async def test_slams_throws_swings_and_feats_deal_fixed_wounds(tavern):
    await pair(tavern, "strength 3", scene=False)
    await foe(tavern, "Thug")
    kael, thug = acting_as(tavern, "Kael"), acting_as(tavern, "Thug")
    await thug("assisted control", "Kael")
    await kael("grapple", "Brom", "4 5")
    await kael("swing opponent", "Thug", "11 2 3 3")
    assert await tavern.wounds("Thug") == await tavern.wounds("Brom") == ["moderate"]
    assert "15 ft" in await kael("throw opponent", dice="11 2 3")
    await kael("body slam", "Brom", "11 2 3")
    assert await tavern.wounds("Brom") == ["moderate"] * 3
    await kael("grapple", "Brom", "11 2")
    assert "Roll Against Death" in (await kael("feat of strength", dice="11 2")).buttons
    assert (await tavern.wounds("Brom"))[-1] == "critical"


async def test_a_choke_ticks_breaks_and_can_be_skipped_ahead(tavern):
    gm = tavern.gm
    await pair(tavern, TIRELESS)
    kael = acting_as(tavern, "Kael")
    await kael("reposition", "Brom", "11 2")
    assert tns(await kael("rear choke", "Brom", "8 5")) == [5 + 3]
    await pass_turns(tavern, 2)
    assert "unconscious" not in await tavern.conditions("Brom")
    await pass_turns(tavern)
    assert "unconscious" in await tavern.conditions("Brom")
    await gm("heal wake", target="Brom")
    assert tns(await kael("suffocate", "Brom", "7 5", amount=6)) == [5 + 2]
    await tavern.ann("grapple", action="release")
    await gm.is_refused("scene skip", target="Brom")
    assert tns(await kael("crush windpipe", "Brom", "10 5", option="one arm")) == [5 + 5]
    await gm("scene skip", target="Brom")
    assert "unconscious" in await tavern.conditions("Brom")
    await gm("scene remove", character="Kael")
    assert await tavern.conditions("Brom") == ["unconscious"]
