"""R.A.D., Marked for Death, the memorial, and those with no body."""

from tests.usecases.actions.fighters import acting_as, foe, pair
from tests.usecases.record.keeping import survives_export, undone


async def test_marked_for_death_stays_in_view_until_the_gm_ends_it(tavern):
    gm, ann = tavern.gm, tavern.ann
    await pair(tavern, scene=False)
    struck = await gm("harm wound", target="Kael", level="critical")
    assert "not your character" in await tavern.bob.press(struck, "Roll Against Death")
    assert "for the GM" in await ann.press(struck, "Waive (GM)")
    tavern.load(4)
    fate = await ann.press(struck, "Roll Against Death")
    assert "for the GM" in await ann.press(fate, "Marked for Death (GM)")
    await gm.press(fate, "Marked for Death (GM)")
    await gm("heal wake", target="Kael")
    assert "Marked for Death" in await ann("sheet show")
    assert await survives_export(tavern, "Kael")
    end = await undone(tavern, "Kael", "harm death", target="Kael", note="He held the bridge")
    assert "He held the bridge" in await tavern.bob("sheet memorial")
    tavern.load(2)
    await gm.press(end, "Sorrow of Death: Impaired")
    assert await tavern.wounds("Brom", "mental") == ["impaired"]


async def test_the_gm_may_waive_death_but_not_dissolution(tavern):
    gm = tavern.gm
    await pair(tavern, scene=False)
    await gm.press(await gm("harm wound", target="Kael", level="critical"), "Waive (GM)")
    assert await tavern.conditions("Kael") == ["unconscious"]
    await gm("harm wound", target="Brom", level="broken")
    await gm.is_refused("rad", character="Brom", ruling="waive")
    await undone(tavern, "Brom", "rad", dice="4")
    assert (await tavern.sheet("Brom"))["status"] == "lost"


async def test_the_incorporeal_ignore_blows_and_are_dispersed_with_no_rad(tavern):
    gm = tavern.gm
    await pair(tavern, "sword", scene=False)
    await foe(tavern, "Wraith")
    await gm("sheet edit", character="Wraith", incorporeal=True)
    await acting_as(tavern, "Kael")("strike", "Wraith", "11 2")
    await gm("harm fall", target="Wraith", feet=90)
    assert await tavern.wounds("Wraith") == []
    truth = {"target": "Wraith", "level": "broken", "resist": True, "dice": "11"}
    assert "Dispersed" in await undone(tavern, "Wraith", "harm wound", **truth)
    await gm.is_refused("rad", character="Wraith")
    assert await survives_export(tavern, "Wraith")
