"""Effects that change later rolls, and run out at the right moment."""

from tests.usecases.actions.fighters import TIRELESS, acting_as, ap_left, foe, pair, pass_turns, tns


async def test_aim_stacks_to_three_picks_the_location_and_is_used_up(tavern):
    ann = tavern.ann
    await pair(tavern, f"{TIRELESS}, bow")
    refusal = await ann.is_refused("attack", target="Brom", location="head")
    await ann.press(refusal, "Aim first: 2 AP")
    for _ in range(3):
        await ann("act", action="aim", target="Brom", location="head")
    tavern.load(3, 2)
    shot = await ann("attack", target="Brom", situation="partial cover")
    assert tns(shot)[0] == 4 + 2 - 3
    assert "Moderate wound, Head" in shot
    await pass_turns(tavern, 2)
    await ann("act", action="aim", target="Brom")
    tavern.load(11)
    tiny = await ann("attack", target="Brom", precision="tiny target")
    assert tns(tiny) == [12]
    tavern.load(2)
    assert tns(await ann.press(tiny, "Again")) == [4]


async def test_a_maneuver_is_chosen_after_the_roll_and_a_feint_serves_once(tavern):
    ann = tavern.ann
    await pair(tavern, f"{TIRELESS}, sword", "club")
    tavern.load(6, 5)
    exchange = await ann("attack", target="Brom")
    assert exchange.buttons == ["Strike", "Push Back", "Feint", "Insult", "Details"]
    assert "Kael's player" in await tavern.bob.press(exchange, "Strike")
    feint = await ann.press(exchange, "Feint")
    tavern.load(7, 7)
    exchange = await ann.press(feint, "Again")
    assert tns(exchange) == [7 - 2]
    await ann.press(exchange, "Disarm")
    assert tns(await acting_as(tavern, "Kael")("strike", "Brom", "2 7")) == [7]
    await pass_turns(tavern)
    refusal = await tavern.bob.is_refused("attack", target="Kael", weapon="club")
    assert ap_left(await tavern.bob.press(refusal, "Pick Up first: 1 AP")) == 4


async def test_a_stance_a_brace_and_a_bodyguard_last_until_their_next_turn(tavern):
    await pair(tavern, f"{TIRELESS}, unarmed combat 1")
    await foe(tavern, "Thug", TIRELESS)
    kael, thug = acting_as(tavern, "Kael"), acting_as(tavern, "Thug")
    await tavern.ann.press(tavern.tracker(), "Defensive Stance")
    await kael("brace")
    await kael("bodyguard", "Brom")
    await pass_turns(tavern, 2)
    assert tns(await thug("strike", "Kael", "2 5")) == [5 + 1 + 2]
    assert tns(await thug("push back", "Kael", "2 5")) == [5 + 1 + 2 + 2 + 1]
    assert tns(await thug("strike", "Brom", "10 5 3")) == [5 + 1 + 2 + 2]
    await pass_turns(tavern)
    assert await tavern.wounds("Brom") == ["minor"]
    assert await tavern.conditions("Kael") == []


async def test_careful_movement_raises_the_tn_of_whoever_attacks_it(tavern):
    await pair(tavern, f"{TIRELESS}, infantry athletics 1, cloak & dagger 3", "bow")
    kael, brom = acting_as(tavern, "Kael"), acting_as(tavern, "Brom")
    await kael("tactical movement")
    assert tns(await kael("strike", "Brom", "2 5")) == [5 + 2]
    assert tns(await brom("intercepting attack", "Kael", "2 5")) == [5 + 4]
    await pass_turns(tavern, 2)
    await kael("move without drawing fire")
    await pass_turns(tavern)
    assert tns(await brom("shoot", "Kael", "2")) == [4 + 6]


async def test_help_adds_two_and_a_cry_eases_one_act_of_aid(tavern):
    await tavern.full_cards()
    await pair(tavern, TIRELESS, TIRELESS)
    kael, brom = acting_as(tavern, "Kael"), acting_as(tavern, "Brom")
    await tavern.gm("harm wound", target="Kael", level="severe")
    assert tns(await kael("cry for help", dice="5")) == [4 + 1]
    assert ap_left(await kael("assist", "Brom", option="first aid")) == 13 - 1 - 4
    await pass_turns(tavern)
    aid = await brom("first aid", "Kael", "4")
    assert tns(aid) == [10 - 4]
    assert "treated" in aid
    assert await tavern.conditions("Brom") == []


async def test_the_gms_own_effect_lasts_its_rounds_and_improvising_costs_its_price(tavern):
    gm, ann = tavern.gm, tavern.ann
    await pair(tavern)
    await gm("gm effect", name="Sand", target="Kael", modifier=2, applies_to="archery", rounds=2)
    assert tns(await ann("roll", test="archery", tn=6)) == [8]
    assert tns(await ann("roll", test="stamina", tn=6)) == [6]
    swing = await ann("act", action="improvise", option="swing", amount=3, skill="agility", tn=7)
    assert (tns(swing), ap_left(swing)) == ([7], 2)
    await pass_turns(tavern, 2)
    assert tns(await ann("roll", test="archery", tn=6)) == [8]
    await pass_turns(tavern, 2)
    assert tns(await ann("roll", test="archery", tn=6)) == [6]
    await gm("gm effect", name="grappled", target="Kael", by="Brom")
    assert "Break Hold first" in await ann.is_refused("act", action="walk")
    assert "custom:True" in await gm.is_refused("gm effect", name="Blessed", target="Kael")
