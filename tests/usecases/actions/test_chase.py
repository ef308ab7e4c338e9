"""Chases from the first stride to the catch or the escape."""

from tests.usecases.actions.fighters import ap_left, pair, pass_turns, tns


async def gap(tavern, name):
    """Yards behind the quarry, as the players see it."""
    line = next(
        line
        for line in (await tavern.ann("chase show")).text.splitlines()
        if name in line and ("behind" in line or "contact" in line)
    )
    return 0 if "contact" in line else int(line.partition(" yd behind")[0].split()[-1])


async def test_a_sprint_is_kept_closes_the_gap_and_ends_in_a_tackle(tavern):
    gm, ann, bob = tavern.gm, tavern.ann, tavern.bob
    await pair(tavern, "speed 2", "speed 1")
    await gm("chase start", quarry="Brom", pursuers="Kael", gap=18)
    assert ap_left(await ann.press(tavern.tracker(), "Sprint")) == 3
    await ann.press(tavern.tracker(), "End turn")
    await bob.press(tavern.tracker(), "Sprint")
    await bob.press(tavern.tracker(), "End turn")
    assert await gap(tavern, "Kael") == 9
    contact = await gm("chase round")
    tavern.load(6, 5)
    missed = await ann.press(contact, "Tackle")
    assert tns(missed) == [5 + 2]
    assert await gap(tavern, "Kael") == 1
    await gm.press(missed, "Next round")
    contact = await gm("chase round")
    tavern.load(7, 5, 3)
    assert "The chase is over" in await ann.press(contact, "Tackle")
    assert "prone" in await tavern.conditions("Brom")

    await pass_turns(tavern)
    await gm("heal condition", target="Brom", condition="prone")
    await gm("chase start", quarry="Brom", pursuers="Kael", gap=4)
    assert await gap(tavern, "Kael") == 4
    assert "gives up" in await ann("chase quit")
    await ann.is_refused("chase show")


async def test_hazards_and_shortcuts_move_the_gap(tavern):
    gm, ann = tavern.gm, tavern.ann
    await pair(tavern)
    await gm("chase start", quarry="Brom", pursuers="Kael", gap=20)
    await gm("chase hazard", tn=8, dice="8 7")
    assert "Brom is up" not in await gm("chase round")
    assert await gap(tavern, "Kael") == 20 + 3
    await gm("chase hazard", tn=8, grade="serious", targets="Brom", dice="7")
    tavern.load(8)
    await ann("chase shortcut", grade="dangerous", tn=8)
    assert "has taken a shortcut" in await ann.is_refused("chase shortcut")
    await gm("chase round")
    assert await gap(tavern, "Kael") == 23 + 6 - (9 + 6)
    await gm("chase hazard", tn=8, grade="extreme", targets="Kael", dice="7")
    await gm("chase round")
    assert await gap(tavern, "Kael") == 14 + 9
    await gm("chase end")
    assert "not in a chase" in await ann.is_refused("chase pace", pace="walk")


async def test_a_fourth_sprint_tests_stamina_and_a_long_lead_allows_escape(tavern):
    gm, ann, bob = tavern.gm, tavern.ann, tavern.bob
    await pair(tavern)
    await gm("chase start", quarry="Brom", pursuers="Kael", gap=15, terrain="dense forest")
    assert "too few to tackle" in await ann("chase pace", pace="sprint")
    await bob.press(tavern.tracker(), "Sprint")
    for _ in range(3):
        assert tns(await gm("chase round")) == []
    assert tns(await gm("chase round", dice="6 5")) == [6, 6]
    assert "Winded" in await ann.is_refused("chase pace", pace="sprint")
    await pass_turns(tavern)
    assert "still in sight" in await bob.is_refused("chase escape")
    lead = await gm("chase round", dice="7")
    assert await gap(tavern, "Kael") == 15 + 18 - 9
    await pass_turns(tavern)
    await bob("chase pace", pace="double-time")
    tavern.load(4)
    assert "is gone" in await bob.press(lead, "Disappear from Sight")


async def test_a_group_pursues_as_one_and_mounts_and_loads_set_the_speed(tavern):
    gm, ann = tavern.gm, tavern.ann
    await pair(tavern, "load 60", scene=False)
    await gm("npc add", name="Guard", count=2)
    await gm("chase start", quarry="Kael", gap=30)
    tavern.here = tavern.channel.threads[-1]
    await gm("chase join", pursuers="Brom", gap=40)
    await tavern.bob("chase mount", speed=4, name="Horse")
    await gm("chase pace", character="Guard", pace="walk")
    await gm("chase round")
    gaps = [await gap(tavern, name) for name in ("Guard 1", "Guard 2", "Brom")]
    assert gaps == [30 + 3 - 6, 30 + 3 - 6, 40 + 3 - 27]
    await ann("chase drop")
    await gm("chase quit", character="Brom")
    await gm("chase round")
    assert await gap(tavern, "Guard 1") == 27 + 9 - 6
