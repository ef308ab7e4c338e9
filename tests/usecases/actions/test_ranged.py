"""Bows, thrown weapons, potions and whips."""

from tests.usecases.actions.fighters import TIRELESS, acting_as, ap_left, foe, pair, pass_turns, tns


async def test_a_shot_readies_its_weapon_and_counts_its_ammunition(tavern):
    ann = tavern.ann
    await pair(tavern, f"{TIRELESS}, bow, crossbow")
    await ann("sheet weapon", name="Bow", ready=False, ammunition=1)
    await tavern.gm("scene situation", situation="wind, poor light")
    tavern.load(2)
    named = "running target, partial cover, imminent threat, effective range"
    shot = await ann("attack", target="Brom", situation=named)
    assert (tns(shot), ap_left(shot)) == ([13], 13 - 5)
    assert "ammunition" in await ann.is_refused("attack", target="Brom")
    tavern.load(2)
    assert "Again" not in (await ann("attack", target="Brom", weapon="crossbow")).buttons
    refusal = await ann.is_refused("attack", target="Brom")
    assert ap_left(await ann.press(refusal, "Reload first: 4 AP")) == 13 - 5 - 3 - 4


async def test_trick_shots_and_throws_carry_their_surcharges(tavern):
    await pair(tavern, "archery 3, bow, 8 throwing knives", scene=False)
    await foe(tavern, "Thug", "club")
    kael = acting_as(tavern, "Kael")
    assert tns(await kael("rapid fire", "Brom, Thug", "2 2 2")) == [12, 12, 13]
    assert tns(await kael("Turning Arrow (Cover)", "Thug", "2", situation="heavy cover")) == [10]
    assert tns(await kael("Turning Arrow (Rear)", "Thug", "2")) == [12]
    assert tns(await kael("double throw", "Brom, Thug", "2 2")) == [4, 6]
    assert tns(await kael("rapid throw", "Thug", "2 2")) == [10, 10]
    assert tns(await kael("ricochet throw", "Thug", "2")) == [7]
    assert "disarmed" in await kael("disarm throw", "Thug", "8")
    assert tns(await kael("pin cloak", "Brom", "12 1")) == [12]
    refusal = await tavern.bob.is_refused("act", action="walk")
    tavern.load(9)
    await tavern.bob.press(refusal, refusal.buttons[0])
    assert await tavern.conditions("Brom") == []


async def test_a_volley_suppresses_until_the_archers_next_turn(tavern):
    await pair(tavern, "bow", "bow")
    await acting_as(tavern, "Kael")("suppressing volley", "Brom", "2 3 4 11")
    await pass_turns(tavern)
    assert tns(await acting_as(tavern, "Brom")("shoot", "Kael", "2")) == [4 + 3]
    await pass_turns(tavern)
    assert await tavern.conditions("Brom") == []


async def test_a_missed_potion_scatters_and_the_gm_says_who_is_caught(tavern):
    gm = tavern.gm
    await pair(tavern, "exploding potion", scene=False)
    await gm("npc add", name="Goblin", count=2)
    tavern.load(5, 9)
    missed = await tavern.ann("attack", target="Goblin 1, Goblin 2", disadvantage=5)
    assert tns(missed) == [11]
    assert "to the left" in missed
    tavern.load(3, 9, 10, 3, 9, 10)
    await gm.press(missed, "Still in the blast")
    assert await tavern.wounds("Goblin 1") == await tavern.wounds("Goblin 2") == ["critical"]


async def test_a_whip_disarms_entangles_frightens_and_chokes(tavern):
    await pair(tavern, "whip", "club", scene=False)
    kael = acting_as(tavern, "Kael")
    await kael("entangle", "Brom", "5 5", option="arm")
    assert "Entangled Arm" in await tavern.bob.is_refused("attack", target="Kael")
    await kael("release")
    assert tns(await kael("disarm snap", "Brom", "8 5")) == [5 + 3]
    assert "pulled free" in await kael("pull object", dice="4", option="the keys")
    await kael("whip-crack", "Brom", "6 5")
    assert await tavern.wounds("Brom", "mental") == ["shaken"]
    assert "Minor wound, Neck" in await kael("neck catch", "Brom", "8 5")
    await tavern.gm("scene skip", target="Brom")
    assert "unconscious" in await tavern.conditions("Brom")
