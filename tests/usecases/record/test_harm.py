"""Wounds, falls, poison, exposure and blasts."""

from tests.usecases.actions.fighters import pair, pass_turns, tns
from tests.usecases.record.keeping import survives_export, undone


async def test_a_wound_keeps_its_particulars_and_can_be_marked_later(tavern):
    gm = tavern.gm
    await pair(tavern, scene=False)
    details = {"type": "fire", "source": "Brazier", "note": "Blistered"}
    await undone(
        tavern, "Kael", "harm wound", target="party", level="severe", location="head", **details
    )
    await undone(tavern, "Kael", "harm mark", target="Kael", permanent=True)
    [wound] = (await tavern.sheet("Kael"))["physical_trauma"]
    assert (
        wound.items() >= (details | {"level": "severe", "location": 12, "permanent": True}).items()
    )
    await gm("harm wound", target="Brom", level="minor")
    assert "never" in await gm.is_refused("harm mark", target="Brom", wound="minor", permanent=True)
    resisted = await gm("harm wound", target="Brom", level="unstable", resist=True, dice="11")
    assert tns(resisted) == [10 + 1]
    assert await tavern.wounds("Brom", "mental") == ["impaired"]
    assert await survives_export(tavern, "Kael")


async def test_a_fall_is_lessened_twice_at_most_and_its_extremes_go_to_the_gm(tavern):
    gm = tavern.gm
    await pair(tavern, scene=False)
    assert tns(
        await undone(tavern, "Kael", "harm fall", target="party", feet=21, dice="10 12 9")
    ) == [10, 10]
    assert (await tavern.wounds("Kael"), await tavern.wounds("Brom")) == (["moderate"], ["minor"])
    assert tns(await gm("harm fall", target="Brom", feet=11, surface=-1, helpless=True)) == []
    fumbled = await gm("harm fall", target="Brom", feet=5, dice="1")
    await gm.press(fumbled, "Worsen the wound")
    assert await tavern.wounds("Brom") == ["minor", "minor", "moderate"]
    await gm.press(await gm("harm fall", target="Kael", feet=81), "Certain Death")
    assert (await tavern.sheet("Kael"))["status"] == "dead"


async def test_body_and_mind_resist_apart_and_doses_raise_the_tn(tavern):
    gm = tavern.gm
    await pair(tavern, scene=False)
    henbane = {"target": "Kael", "substance": "henbane", "doses": 2, "dice": "9 8"}
    assert tns(await undone(tavern, "Kael", "harm poison", **henbane)) == [8 + 1, 8]
    assert await tavern.wounds("Kael") + await tavern.wounds("Kael", "mental") == [
        "minor",
        "shaken",
    ]
    assert tns(await gm("harm poison", target="Kael", substance="beer", doses=2, dice="2")) == [
        4 + 2
    ]
    assert await tavern.conditions("Kael") == ["intoxicated"]
    assert "physical and tn" in await gm.is_refused(
        "harm poison", target="Brom", substance="Bog gas"
    )
    await gm("harm poison", target="Brom", substance="Bog gas", physical="moderate", tn=7, dice="7")
    await undone(tavern, "Brom", "harm filth", target="Brom", physical="minor", tn=6, dice="5")
    await undone(tavern, "Brom", "harm dark", target="Brom", mental="impaired", dice="2")
    assert await tavern.wounds("Brom", "mental") == ["impaired"]
    await undone(tavern, "Brom", "harm blast", target="Brom", blast_value=8, dice="9 3")
    assert await tavern.wounds("Brom") == ["minor", "minor", "severe"]
    assert await survives_export(tavern, "Kael")


async def test_an_exposure_comes_due_each_round_until_it_is_ended(tavern):
    gm = tavern.gm
    await pair(tavern)
    fumes = {"physical": "minor", "tn": 6, "scaling": 1, "continuing": True, "dice": "6"}
    await undone(tavern, "Kael", "harm filth", target="Kael", **fumes)
    assert await survives_export(tavern, "Kael")
    await pass_turns(tavern)
    assert tns(await gm("scene next", dice="6")) == [7]
    await gm("heal condition", target="Kael", condition="exposed")
    await gm("harm wound", target="Brom", level="minor", type="fire", continuing=True)
    await pass_turns(tavern, 2)
    assert (await tavern.wounds("Kael"), await tavern.wounds("Brom")) == (["minor"], ["minor"] * 2)
