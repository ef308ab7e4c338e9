"""Cut throats, broken necks and executions."""

from tests.usecases.actions.fighters import TIRELESS, acting_as, foe, pair, pass_turns, tns


async def test_a_cut_throat_kills_with_no_rad_unless_first_aid_comes(tavern):
    gm = tavern.gm
    await pair(tavern, f"{TIRELESS}, knife")
    kael = acting_as(tavern, "Kael")
    await gm("gm effect", name="unaware", target="Brom")
    cut = await kael("cut throat", "Brom", "6")
    assert tns(cut) == [6]
    assert "Roll Against Death" not in cut.buttons
    assert tns(await kael("first aid", "Brom", "12 2")) == [12]
    assert await tavern.conditions("Brom") == []
    await gm("undo")
    await pass_turns(tavern, 4)
    assert (await tavern.sheet("Brom"))["status"] == "alive"
    await pass_turns(tavern, 2)
    assert (await tavern.sheet("Brom"))["status"] == "dead"


async def test_an_unaware_neck_breaks_at_tn_10(tavern):
    await pair(tavern, scene=False)
    await tavern.gm("gm effect", name="unaware", target="Brom")
    broken = await acting_as(tavern, "Kael")("neck break", "Brom", "10")
    assert tns(broken) == [10]
    tavern.load(4)
    await tavern.bob.press(broken, "Roll Against Death")
    assert (await tavern.sheet("Brom"))["status"] == "dead"


async def test_an_execution_waits_for_an_interruption_and_the_gms_ruling(tavern):
    gm, ann, bob = tavern.gm, tavern.ann, tavern.bob
    await pair(tavern, f"{TIRELESS}, knife")
    await foe(tavern, "Spy")
    assert "A GM can force it" in await ann.is_refused("act", action="take hostage", target="Spy")
    refusal = await gm.is_refused("act", action="take hostage", character="Kael", target="Spy")
    await gm.press(refusal, "Force it")
    await pass_turns(tavern)
    await bob("act", action="lay in wait")
    await bob.press(tavern.here, "Interrupt")
    await pass_turns(tavern, 2)
    asked = await ann("act", action="execute")
    assert "for the GM" in await ann.press(asked, "Certain Death")
    await gm.press(asked, "Certain Death")
    assert (await tavern.sheet("Spy"))["status"] == "dead"


async def test_disarming_the_executioner_saves_the_hostage(tavern):
    gm, ann = tavern.gm, tavern.ann
    await pair(tavern)
    await foe(tavern, "Captor", "knife")
    await gm("gm effect", name="helpless", target="Brom")
    await ann("act", action="lay in wait")
    await pass_turns(tavern)
    await gm("act", action="take hostage", target="Brom")
    asked = await gm("act", action="execute")
    await ann.press(asked, "Kael: Interrupt")
    await acting_as(tavern, "Kael")("disarm", "Captor", "11 2")
    assert "comes to nothing" in await gm.press(asked, "Certain Death")
    assert await tavern.wounds("Brom") == []
