"""Nobody outlives Fatal Bleeding, or dodges a Roll Against Death, because time has passed."""

import pytest

TIME = [("gm time", {"months": 1}), ("gm time", {"hours": 1, "target": "Kael"}), ("rest", {})]
DANGERS = {
    "Fatal Bleeding": ("gm effect", {"name": "Fatal Bleeding"}),
    "Roll Against Death": ("harm wound", {"level": "critical"}),
    "strangled": ("gm effect", {"name": "Strangled", "by": "Brom"}),
}


@pytest.fixture(autouse=True)
async def heroes(tavern):
    await tavern.heroes()


@pytest.mark.parametrize("danger", DANGERS)
async def test_time_does_not_pass_over_it(tavern, danger):
    command, options = DANGERS[danger]
    if "by" in options:
        await tavern.gm("gm effect", name="Restrained", target="Kael", by="Brom")
    await tavern.gm(command, target="Kael", **options)
    date = (await tavern.gm("party")).text
    for command, options in TIME:
        assert danger in await tavern.gm.is_refused(command, **options)
    assert (await tavern.gm("party")).text == date
    await tavern.gm("gm time", hours=1, target="Brom")


@pytest.mark.parametrize(("label", "status"), [("Kael dies", "dead"), ("Kael is saved", "alive")])
async def test_the_gm_settles_fatal_bleeding_that_outlasted_its_scene(tavern, label, status):
    await tavern.scene("Kael", "Brom")
    await tavern.gm("gm effect", name="Fatal Bleeding", target="Kael")
    await tavern.gm("scene end")
    refused = await tavern.gm.is_refused("gm time", months=1)
    assert not (await tavern.gm.press(refused, label)).refused
    await tavern.gm("gm time", months=1)
    assert (await tavern.sheet("Kael"))["status"] == status


async def test_a_rest_waits_for_a_roll_that_came_due_after_it_was_shown(tavern):
    await tavern.gm("npc add", name="Squire", stats="knife")
    shown = await tavern.gm("rest", days=1)
    await tavern.gm("gm effect", name="Fatal Bleeding", target="Squire")
    assert "Squire has Fatal Bleeding" in await tavern.gm.press(shown, "Confirm")


async def test_an_owed_roll_is_made_from_the_refusal(tavern):
    await tavern.gm("harm wound", target="Kael", level="critical")
    refused = await tavern.gm.is_refused("rest")
    tavern.load(10)
    await tavern.gm.press(refused, "Kael: Roll Against Death")
    assert "Confirm" in (await tavern.gm("rest")).buttons
