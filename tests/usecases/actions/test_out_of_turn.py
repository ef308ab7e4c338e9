"""Interceptions, asked defenses, and Laying in Wait."""

from tests.usecases.actions.fighters import TIRELESS, ap_left, foe, pair, pass_turns, tns


async def test_one_interception_a_round_is_free_and_a_withdrawal_avoids_it(tavern):
    ann, bob = tavern.ann, tavern.bob
    await pair(tavern, TIRELESS)
    tavern.load(5, 5)
    failed = await ann("act", action="withdraw", target="Brom")
    assert "not your character" in await ann.press(failed, "Intercepting Trip")
    assert tns(await bob.press(failed, "Intercepting Trip")) == []
    assert await tavern.conditions("Kael") == ["prone"]
    assert "has used" in await bob.is_refused("act", action="intercepting grab", target="Kael")
    await pass_turns(tavern, 2)
    await ann("act", action="stand up")
    tavern.load(6, 5)
    await ann("act", action="withdraw", target="Brom")
    assert "withdrawn" in await bob.is_refused("act", action="intercepting block", target="Kael")
    await pass_turns(tavern, 2)
    tavern.load(5, 5)
    await bob("act", action="intercepting grab", target="Kael")
    assert await tavern.conditions("Kael") == ["grappled"]


async def test_a_player_who_asks_picks_a_defense_or_the_gm_picks_for_them(tavern):
    gm, ann, bob = tavern.gm, tavern.ann, tavern.bob
    await pair(tavern, TIRELESS, "armed combat 2, shield combat 1, sword, medium shield")
    await bob("sheet edit", defense="ask")
    asked = await gm("attack", character="Kael", target="Brom", action="strike", dice="2 5")
    assert "Brom's player" in await ann.press(asked, "Unarmed Combat")
    assert tns(await bob.press(asked, "Armed Combat")) == [5 + 2]
    asked = await ann("attack", target="Brom")
    tavern.load(2, 5)
    answered = await gm.press(asked, "Shield Combat")
    assert tns(answered) == [5 + 1]
    await ann.press(answered, "Again")
    tavern.load(2, 5)
    assert tns(await ann("scene next")) == [5 + 1]


async def test_a_natural_12_parries_or_catches_an_arrow(tavern):
    await tavern.full_cards()
    gm, ann = tavern.gm, tavern.ann
    await pair(tavern, "archery 3, unarmed combat 3, bow")
    await foe(tavern, "Poacher", f"{TIRELESS}, bow")
    await ann("sheet edit", defense="ask")
    refusal = await ann.is_refused("act", action="arrow parry")
    await ann.press(refusal, "Defensive Stance first: 2 AP")
    await pass_turns(tavern, 2)
    asked = await gm("attack", target="Kael", dice="9")
    tavern.load(12, 2, 11)
    parried = await ann.press(asked, "Arrow Parry")
    assert tns(await ann.press(parried, "Shoot the Arrow Down")) == [12]
    assert await tavern.wounds("Poacher", "mental") == ["shaken"]
    asked = await gm("attack", target="Kael", dice="9")
    tavern.load(12, 2)
    caught = await ann.press(asked, "Catch Arrow")
    tavern.load(2, 2, 3, 2)
    await ann.press(caught, "Fire Back")
    assert (await tavern.wounds("Kael"), await tavern.wounds("Poacher")) == ([], ["severe"])


async def test_laying_in_wait_keeps_the_ap_and_hands_the_turn_back(tavern):
    ann, bob = tavern.ann, tavern.bob
    await pair(tavern)
    waiting = await ann("act", action="lay in wait", option="he draws")
    assert "Brom is up" in waiting
    await bob("act", action="brace")
    assert "Interrupt first" in await ann.is_refused("attack", target="Brom")
    await ann.press(waiting, "Interrupt")
    assert "not Brom's turn" in await bob.is_refused("act", action="walk")
    tavern.load(2, 9)
    struck = await ann("attack", target="Brom")
    assert ap_left(struck) == 3
    assert "Brom is up · 3 of 5 AP" in await ann.press(struck, "End turn")
