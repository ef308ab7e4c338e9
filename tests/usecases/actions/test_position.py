"""Pace, stance, cover, Rear Position, hiding and surprise."""

from tests.usecases.actions.fighters import TIRELESS, acting_as, ap_left, foe, pair, pass_turns, tns


async def test_draw_jog_strike_and_dive_cost_five_of_seven_ap(tavern):
    ann = tavern.ann
    await pair(tavern, "speed 2, sword, bow", "bow")
    await ann("sheet weapon", name="Sword", ready=False)
    assert ap_left(await ann("act", action="draw", weapon="sword")) == 6
    assert "18 yd" in await ann.press(tavern.tracker(), "Double-Time")
    assert "already chosen a pace" in await ann.press(tavern.tracker(), "Sprint")
    assert "not your turn" in await tavern.bob.press(tavern.tracker(), "Walk")
    tavern.load(2, 9)
    assert tns(await ann("attack", target="Brom")) == [9]
    assert ap_left(await ann("act", action="dive")) == 2
    assert await tavern.conditions("Kael") == ["double-time", "in cover", "prone"]
    await ann.press(tavern.tracker(), "End turn")

    await tavern.bob.press(tavern.tracker(), "Walk")
    tavern.load(2)
    assert tns(await tavern.bob("attack", target="Kael")) == [4 + 1 + 2]
    await pass_turns(tavern)
    refusal = await ann.press(tavern.tracker(), "Sprint")
    assert ap_left(await ann.press(refusal, "Stand Up first: 2 AP")) == 5
    assert ap_left(await ann.press(tavern.tracker(), "Sprint")) == 1


async def test_a_heavy_load_slows_and_rules_out_a_sprint(tavern):
    await pair(tavern, "strength 2, speed 1, load 90")
    assert "carries too much" in await tavern.ann.is_refused("act", action="sprint")
    assert "5 yd" in await tavern.ann("act", action="double-time")


async def test_each_way_behind_a_foe_has_its_margin_and_opens_a_backstab(tavern):
    await pair(tavern, f"{TIRELESS}, knife")
    kael = acting_as(tavern, "Kael")
    refusal = await tavern.ann.is_refused("act", action="backstab", target="Brom")
    tavern.load(6, 5)
    assert tns(await tavern.ann.press(refusal, "Reposition first: 2 AP")) == [5 + 2]
    assert tns(await kael("Reposition (Infantry Athletics)", "Brom", "7 5")) == [5 + 3]
    assert await tavern.conditions("Kael") == []
    assert tns(await kael("Reposition (Cloak & Dagger)", "Brom", "8 5")) == [5 + 3]
    assert tns(await kael("backstab", "Brom", "9 9 10")) == [9 - 3]
    assert await tavern.wounds("Brom") == ["critical"]  # 9 meets a knife's 12, less 3.


async def test_the_surprised_lose_a_turn_and_the_hidden_cannot_be_targeted(tavern):
    gm, bob = tavern.gm, tavern.bob
    await pair(tavern, scene=False)
    await tavern.scene()
    await gm("scene add", character="Kael", initiative=9)
    await gm("scene add", character="Brom", initiative=8)
    await foe(tavern, "Lurker", "knife")
    await acting_as(tavern, "Lurker")("hide", dice="8")
    assert tns(await gm("scene surprise", by="Lurker", dice="7 8")) == [8, 8]
    assert "Brom is up" in await pass_turns(tavern)
    refusal = await bob.is_refused("attack", target="Lurker")
    tavern.load(7)
    assert tns(await bob.press(refusal, "Surprise Test first")) == [8]
    await pass_turns(tavern)
    assert tns(await gm("attack", target="Brom", dice="4 3")) == [4]
    assert await tavern.conditions("Lurker") == []
