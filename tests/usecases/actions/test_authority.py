"""What a player may not decide, and how a GM goes past a refusal."""

from tests.usecases.actions.fighters import TIRELESS, acting_as, ap_left, pair, pass_turns, tns


async def test_a_player_cannot_use_the_gms_options(tavern):
    ann = tavern.ann
    await pair(tavern, f"{TIRELESS}, sword")
    await ann("sheet spell", name="Bolt", level="minor")
    await tavern.gm("gm effect", name="grappled", target="Brom", by="Kael")
    await tavern.gm("harm wound", target="Kael", level="severe")
    before = await tavern.sheet("Brom"), await tavern.sheet("Kael")
    rulings = {"force": True}, {"secret": True}, {"dice": "12"}, {"defense": "none"}, {"tn": 2}
    for ruling in (*rulings, {"shield": False}, {"location": "head, neck"}):
        assert "GM" in await ann.is_refused("attack", target="Brom", **ruling)
    for options in (
        {"action": "restrain", "defense": "none"},
        {"action": "cast", "target": "Brom", "tn": 2},
        {"action": "first aid", "tn": 2},
        {"action": "withdraw", "target": "Brom", "tn": 2},
        {"action": "reposition", "target": "Brom", "tn": 30},
        {"action": "climb", "skill": "archery"},
        {"action": "bind", "amount": 99},
        {"action": "sabotage", "option": "Gate", "amount": 10},
        {"action": "assist", "target": "Brom", "amount": 0},
        {"action": "slam", "amount": 2},
        {"action": "suffocate", "amount": 6},
        {"action": "walk", "character": "Brom"},
    ):
        assert "GM" in await ann.is_refused("act", **options), options
    assert (await tavern.sheet("Brom"), await tavern.sheet("Kael")) == before


async def test_a_player_cannot_wave_cover_away_or_intercept_on_their_own_turn(tavern):
    ann = tavern.ann
    await pair(tavern, "bow")
    await tavern.gm("scene situation", situation="partial cover", target="Brom")
    assert "partial cover" in await ann.is_refused("attack", target="Brom", situation="no cover")
    assert "their turn" in await ann.is_refused("act", action="intercepting attack", target="Brom")
    assert tns(await ann("attack", target="Brom", situation="heavy cover"))[0] == 4 + 4


async def test_a_player_heals_themselves_only_between_fights(tavern):
    await pair(tavern, scene=False)
    await tavern.ann("harm wound", level="minor")
    await tavern.ann("heal wound")
    assert "not your character" in await tavern.bob.is_refused("heal wound", target="Kael")
    await tavern.ann("harm wound", level="critical")
    assert "only the GM" in await tavern.ann.is_refused("heal wound")
    await tavern.scene("Brom")
    await tavern.gm("gm effect", name="grappled", target="Brom", by="Kael")
    assert "only the GM" in await tavern.bob.is_refused("heal condition", condition="grappled")


async def test_a_gms_ruling_does_not_carry_into_a_players_repeat(tavern):
    await pair(tavern, TIRELESS)
    ruled = await acting_as(tavern, "Kael")("strike", "Brom", "2", defense="none")
    assert tns(ruled) == [4]
    tavern.load(2, 9)
    assert tns(await tavern.ann.press(ruled, "Again")) == [9]


async def test_a_gm_forces_past_a_turn_or_a_cost_and_ap_never_go_negative(tavern):
    gm = tavern.gm
    await pair(tavern, "speed -2")
    assert (await tavern.ann.is_refused("act", action="climb")).buttons == []
    refusal = await gm.is_refused("act", action="climb", character="Kael")
    assert ap_left(await gm.press(refusal, "Force it")) == 0
    refusal = await gm.is_refused("act", action="drop prone", character="Brom")
    await gm.press(refusal, "Force it")
    assert await tavern.conditions("Brom") == ["prone"]


async def test_a_group_attacks_on_one_card_and_passes_over_whoever_cannot(tavern):
    await tavern.full_cards()
    gm = tavern.gm
    await pair(tavern)
    await gm("npc add", name="Goblin", count=3, initiative=1)
    await gm("gm effect", name="restrained", target="Goblin 2", by="Kael")
    await pass_turns(tavern, 2)
    volley = await gm("attack", character="Goblin", target="party", dice="2 7 2 8")
    assert tns(volley) == [7, 8]
    assert "Goblin 2 is passed over" in volley
    assert "passed over" not in tavern.ann.sees()
    assert "Goblin 3 attacks Brom" in volley
