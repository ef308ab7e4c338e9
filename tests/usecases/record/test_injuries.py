"""Permanent injuries, campaign time, prosthetics, and /heal."""

from tests.usecases.actions.fighters import acting_as, pair, tns
from tests.usecases.record.keeping import survives_export, undone


async def test_a_lost_hand_hinders_a_control_test_on_either_side_until_adapted(tavern):
    gm = tavern.gm
    await pair(tavern, "", "club", scene=False)
    kael, brom = acting_as(tavern, "Kael"), acting_as(tavern, "Brom")
    lost = await undone(tavern, "Brom", "harm injury", target="Brom", injury="loss of hand")
    assert "Roll Against Death" in lost.buttons
    assert (await tavern.sheet("Brom"))["weapons"][0]["dropped"]
    await brom("pick up")
    assert await survives_export(tavern, "Brom")
    await undone(tavern, "Brom", "heal bleeding", target="Brom")
    await undone(tavern, "Brom", "gm time", months=6)
    assert await tavern.wounds("Brom", "mental") == ["shaken"]
    await gm("gm time", months=6)
    assert await tavern.wounds("Brom", "mental") == []
    assert tns(await brom("grapple", "Kael", "2 5")) == [5 + 3 + 2]
    assert tns(await kael("grapple", "Brom", "2 5")) == [5 + 3 - 2]
    await undone(tavern, "Brom", "sheet prosthetic", character="Brom", name="Hook", injury="hand")
    assert tns(await kael("grapple", "Brom", "2 5")) == [5 + 3]


async def test_an_internal_injury_flares_later_and_a_custom_one_has_its_penalty(tavern):
    gm, ann = tavern.gm, tavern.ann
    await pair(tavern, scene=False)
    await gm("harm injury", target="Kael", injury="chronic anemia")
    assert await tavern.conditions("Kael") == []
    await gm("harm injury", target="Kael", injury="chronic anemia")
    assert tns(await ann("roll", test="swimming", tn=6)) == [8]
    assert tns(await ann("roll", test="swimming", tn=6)) == [6]
    stiff = {"injury": "Stiff Elbow", "custom": True, "penalty": 1, "applies_to": "archery"}
    await gm("harm injury", target="Kael", **stiff)
    assert tns(await ann("roll", test="archery", tn=6)) == [7]
    assert await survives_export(tavern, "Kael")
    await undone(tavern, "Kael", "heal injury", target="Kael", injury="stiff")
    assert tns(await ann("roll", test="archery", tn=6)) == [6]


async def test_half_a_point_of_cyborg_condition_costs_a_point_of_spirit(tavern):
    ann = tavern.ann
    await pair(tavern, "spirit 2", scene=False)
    await ann("sheet prosthetic", name="Glass Eye", cost=0.2)
    await ann("act", action="focus")
    await ann("sheet prosthetic", name="Glass Eye", cost=0.3)
    assert "Spirit +2" in await ann.is_refused("act", action="focus")
    tavern.load(5)
    assert "failure" in await ann("roll", test="spirit", tn=7)
    assert await survives_export(tavern, "Kael")


async def test_healing_moves_pain_and_initiative_at_once(tavern):
    gm, ann = tavern.gm, tavern.ann
    await pair(tavern)
    for level in ("severe", "minor", "shaken"):
        await gm("harm wound", target="party", level=level)
    assert "Init 49" in await ann("scene show")
    await undone(tavern, "Kael", "heal wound", target="Kael", levels=2)
    assert await tavern.wounds("Kael") == ["minor", "minor"]
    assert "Init 50" in await ann("scene show")
    await undone(tavern, "Kael", "heal level", target="party", level="minor")
    await gm("heal wound", target="Brom", wound="shaken")
    assert await tavern.wounds("Brom") + await tavern.wounds("Brom", "mental") == ["severe"]
    await gm("gm effect", name="unconscious", target="Brom")
    await undone(tavern, "Brom", "heal wake", target="Brom")
    assert "nothing of that kind" in await gm.is_refused("heal wake", target="party")
