"""A secret cause stays secret in all that follows from it."""

import json

from tests.usecases.gm.onlooker import marks_in, pried


async def test_a_secret_exposure_comes_due_again_without_its_dice(tavern):
    gm, ann = tavern.gm, tavern.ann
    await tavern.heroes()
    await tavern.scene("Kael")
    await gm.dm(
        "harm poison", target="Kael", substance="Zzqgas", physical="minor", tn=437, continuing=True
    )
    await ann("scene next")
    assert await tavern.wounds("Kael") == ["minor", "minor"]
    seen = await pried(tavern, ann)
    assert marks_in(seen) == []
    assert "TN 437" not in seen


async def test_the_note_on_a_secret_injury_is_the_gms(tavern):
    await tavern.heroes()
    await tavern.gm(
        "harm injury", target="Kael", injury="Limp", custom=True, secret=True, note="Zzq"
    )
    assert marks_in(await pried(tavern, tavern.ann)) == []


async def test_a_turn_that_is_posted_from_a_dm_leaves_no_secret_on_the_sheet(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await gm("npc add", name="Thug")
    await tavern.scene("Thug", "Kael")
    await gm.dm("attack", target="Kael", dice="8 5 9")
    sheet = json.loads(await (await tavern.ann("sheet export")).file())
    assert "Club" in sheet["physical_trauma"][0]["source"]


async def test_the_gm_reads_a_secret_note_on_the_sheet(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await gm("gm effect", target="Kael", name="Prone", note="a tripwire", secret=True)
    assert "a tripwire" in await gm("sheet show", character="Kael")
