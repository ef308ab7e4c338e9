import pytest

from tests.tavern import text_of


async def wound(tavern, *levels, target="Kael", **options):
    for level in levels:
        await tavern.gm("harm wound", target=target, level=level, **options)


async def test_drink_wears_off_in_eight_hours(tavern):
    await tavern.gm("harm poison", target="Kael", substance="Ale", dice="1")
    await tavern.gm("gm time", hours=7)
    assert "Intoxicated" in await tavern.ann("sheet show")
    assert "for 1 hour" in await tavern.ann("sheet show")
    assert "†" in await tavern.gm("gm time", hours=1)
    assert await tavern.conditions("Kael") == []


async def test_the_clock_counts_hours_days_and_months_and_undo_turns_it_back(tavern):
    assert "month 2, day 4, hour 1" in await tavern.gm("gm time", months=1, days=2, hours=25)
    await tavern.gm.undo()
    assert "month 1, day 1, hour 0" in await tavern.ann("party")
    assert "months, days or hours" in await tavern.gm.is_refused("gm time")


async def test_the_prone_get_up_when_the_scene_ends_and_the_stable_wake_in_an_hour(tavern):
    await tavern.scene("Kael", "Brom")
    await tavern.gm("gm effect", name="Prone", target="Kael")
    await tavern.gm("gm effect", name="Unconscious", target="party")
    await tavern.gm("gm effect", name="Bleeding", target="Brom")
    await tavern.gm("scene end")
    assert await tavern.conditions("Kael") == ["unconscious"]
    assert "takes no turns" in await tavern.gm("scene start", where=tavern.channel, fighters="Kael")
    assert "Brom still needs help" in await tavern.gm("gm time", where=tavern.channel, hours=1)
    assert await tavern.conditions("Kael") == []
    assert await tavern.conditions("Brom") == ["unconscious", "bleeding"]


async def test_an_injurys_penalty_for_the_scene_ends_with_time_outside_one(tavern):
    await tavern.gm("harm injury", target="Kael", injury="Loss of Eyeball")
    assert "for the scene" in await tavern.ann("sheet show")
    await tavern.gm("gm time", months=36)
    assert await tavern.conditions("Kael") == []


async def test_a_stable_result_ends_the_shock_of_a_lost_arm(tavern):
    await tavern.gm("harm injury", target="Kael", injury="Loss of Arm")
    await tavern.gm("rad", character="Kael", dice="10")
    assert await tavern.conditions("Kael") == ["unconscious"]


async def test_rounds_mean_the_same_for_every_effect(tavern):
    await tavern.scene("Kael", "Brom")
    await tavern.gm("gm effect", name="Prone", target="Kael", rounds=2)
    await tavern.gm("gm effect", name="Cursed", modifier=1, target="Kael", rounds=2)
    await tavern.gm("scene next")
    assert await tavern.conditions("Kael") == ["prone", "cursed"]
    for _ in range(2):
        await tavern.gm("scene next")
    assert await tavern.conditions("Kael") == []


async def test_a_recovery_step_is_taken_once_there_is_room(tavern):
    await wound(tavern, *["shaken"] * 6)
    await tavern.gm("harm injury", target="Kael", injury="Loss of Hand", immediate=False)
    await tavern.gm("gm time", days=180)
    assert "impaired" in await tavern.wounds("Kael", "mental")
    await tavern.gm("heal wound", target="Kael", wound="Shaken")
    assert await tavern.wounds("Kael", "mental") == ["shaken"] * 6


@pytest.mark.parametrize(
    ("days", "left"),
    [(2, ["minor", "moderate", "severe"]), (3, ["moderate", "severe"]), (21, ["severe"]), (90, [])],
)
async def test_a_rest_heals_by_the_recovery_times_once_it_is_confirmed(tavern, days, left):
    await wound(tavern, "minor", "moderate", "severe")
    shown = await tavern.gm("rest", days=days)
    assert (shown.private, "†" in shown, len(await tavern.wounds("Kael"))) == (True, True, 3)
    await tavern.gm.press(shown, "Confirm")
    assert await tavern.wounds("Kael") == left


async def test_time_that_has_passed_counts_toward_a_rest(tavern):
    await wound(tavern, "minor")
    await tavern.gm("gm time", days=2)
    await tavern.gm.press(await tavern.gm("rest", days=1), "Confirm")
    assert await tavern.wounds("Kael") == []


async def test_the_gm_adjusts_a_rest_across_a_restart_and_undoes_it_whole(tavern):
    await wound(tavern, "minor", "severe", target="party")
    shown = await tavern.gm.choose(await tavern.gm("rest", days=3), "Kael: Minor", "Keep")
    await tavern.restart()
    shown = await tavern.gm.choose(shown, "Brom: Severe", "Heal")
    await tavern.gm.press(shown, "Confirm")
    assert (await tavern.wounds("Kael"), await tavern.wounds("Brom")) == (["minor", "severe"], [])
    await tavern.gm.undo()
    assert await tavern.wounds("Brom") == ["minor", "severe"]


async def test_a_rest_acts_only_on_the_wounds_that_it_showed(tavern):
    await wound(tavern, "minor")
    shown = await tavern.gm("rest", days=3)
    await wound(tavern, "minor", target="Brom")
    assert "have changed" in await tavern.gm.press(shown, "Confirm")


async def test_a_rest_leaves_what_is_permanent_and_tells_no_secret_cause(tavern):
    await wound(tavern, "moderate", permanent=True)
    await wound(tavern, "minor", source="Wraith", secret=True)
    await tavern.gm.press(await tavern.gm("rest", months=12), "Confirm")
    assert await tavern.wounds("Kael") == ["moderate"]
    assert "Wraith" not in tavern.ann.sees()


async def test_a_healers_spell_heals_someone_else(tavern):
    await wound(tavern, "minor", "moderate", "severe", target="Brom")
    await tavern.ann("sheet spell", name="Mend", heals="moderate")
    tavern.load(9)
    await tavern.ann("act", action="Cast", option="Mend", target="Brom")
    assert await tavern.wounds("Brom") == ["minor", "severe"]


async def test_a_long_road_can_weary_a_survivor_of_sepsis_until_a_rest(tavern):
    await tavern.gm("harm injury", target="Kael", injury="Post-Sepsis")
    await tavern.gm("gm time", days=3, travel=True, dice="3 2")
    assert await tavern.conditions("Kael") == ["weary"]
    await tavern.gm.press(await tavern.gm("rest"), "Confirm")
    assert await tavern.conditions("Kael") == []


async def test_a_rest_from_the_gms_dm_can_be_revealed(tavern):
    await wound(tavern, "minor")
    done = await tavern.gm.press(await tavern.gm.dm("rest", days=3), "Confirm")
    await tavern.gm.press(done, "Reveal")
    assert "A rest of 3 days" in text_of(tavern.channel.history()[-1])


async def test_a_rest_says_what_would_wear_off_and_what_the_date_would_be(tavern):
    await tavern.gm("gm effect", name="Sore", custom=True, target="Kael", hours=6)
    await tavern.gm("gm effect", name="Cursed", custom=True, target="Kael", hours=60)
    said = await tavern.gm("rest")
    assert "Would wear off\nKael: Sore" in said
    assert "Cursed" not in said
    assert "for everyone" in said
