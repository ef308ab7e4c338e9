"""/attack and /grapple, outside any scene."""

import pytest

from bot.rules.model.vocabulary import DamageType
from tests.tavern import BROM, KAEL

SHIELD = {"name": "Shield", "layer": "shield", "covers": [5, 7, 8, 9, 10], "ratings": {"blades": 2}}


async def strike(tavern, dice, **options):
    return await tavern.gm(
        "attack", character="Kael", target="Brom", action="strike", dice=dice, **options
    )


@pytest.mark.parametrize(
    ("dice", "wounds"),
    [
        ("4 7 9", []),
        ("5 7 9", ["moderate"]),
        ("6 7 9", ["severe"]),
        ("5 2 9", ["severe"]),
        ("6 2 9", ["critical"]),
    ],
)
async def test_margin_escalates_as_far_as_the_critical_threshold_allows(tavern, dice, wounds):
    await tavern.heroes()
    await strike(tavern, dice)
    assert await tavern.wounds("Brom") == wounds


@pytest.mark.parametrize(
    ("side", "defense", "location", "wounds"),
    [
        ("left", "shield combat", 7, ["minor"]),
        ("left", "shield combat", 8, ["moderate"]),
        ("right", "shield combat", 8, ["minor"]),
        ("left", "shield combat", 12, ["severe"]),
        ("left", "armed combat", 7, ["severe"]),
    ],
)
async def test_a_shield_favors_its_own_side_and_needs_shield_combat(
    tavern, side, defense, location, wounds
):
    await tavern.ann.brings(KAEL)
    await tavern.bob.brings(BROM, armor=[SHIELD | {"side": side}])
    await strike(tavern, f"6 7 {location}", defense=defense)
    assert await tavern.wounds("Brom") == wounds


async def test_armor_counts_only_against_its_own_damage_type(tavern):
    await tavern.full_cards()
    physical = [kind for kind in DamageType if kind is not DamageType.MENTAL]
    arsenal = [{"name": f"W {kind}", "damage": "moderate", "type": kind} for kind in physical]
    await tavern.ann.brings(KAEL, weapons=arsenal)
    await tavern.bob.brings(BROM, armor=[{"name": "Ward", "covers": [10], "ratings": {"sonic": 1}}])
    for kind in physical:
        card = await strike(tavern, "5 7 10", weapon=f"W {kind}")
        assert ("Minor wound" if kind is DamageType.SONIC else "Moderate wound") in card
        assert kind.label in card
        await tavern.gm("undo")


async def test_a_shot_is_rolled_then_defended_then_placed(tavern):
    await tavern.heroes()
    # 2 + 4 beats TN 4 by 2, under the Critical Threshold. The defense meets the 6.
    card = await strike(tavern, "2 5 3", weapon="bow")
    assert "Moderate wound, Left Leg" in card
    await tavern.ann("sheet equip", items="throwing axe")
    assert "Minor wound, Head" in await strike(
        tavern, "2 12", weapon="throwing axe", defense="none"
    )


async def test_fists_are_concussive_and_a_seventh_minor_overflows(tavern):
    await tavern.full_cards()
    await tavern.ann.brings(KAEL)
    await tavern.bob.brings(BROM, physical_trauma=[{"level": "minor"}] * 6)
    # Brom's Pain of 1 lowers the TN from 8 to 7.
    card = await strike(tavern, "5 7 12", weapon="unarmed")
    assert "Concussive" in card
    assert (await tavern.wounds("Brom"))[-1] == "moderate"


async def test_the_maneuvers_offered_follow_the_margin_and_come_before_the_location(tavern):
    ann = tavern.ann
    await tavern.heroes()
    tavern.load(5, 7)
    assert (await ann("attack", target="Brom")).buttons == ["Strike", "Insult", "Details"]
    tavern.load(3, 6, 7)
    # Acting again takes the default for the first: a strike, at the 3 that was just loaded.
    second = await ann("attack", target="Brom", disadvantage=1)
    assert (await tavern.sheet("Brom"))["physical_trauma"][0]["location"] == 3
    assert second.buttons == ["Strike", "Push Back", "Feint", "Insult", "Details"]
    assert (await tavern.bob.press(second, "Feint")).refused
    await ann.press(second, "Feint")

    tavern.load(8, 5)
    third = await ann("attack", target="Brom", weapon="unarmed")
    assert {"Disarm", "Trip", "Tackle"} <= set(third.buttons)
    await ann.press(third, "Trip")
    assert await tavern.conditions("Brom") == ["prone"]
    assert await tavern.wounds("Brom") == ["moderate"]


async def test_npcs_and_sheets_that_say_so_strike_at_once(tavern):
    await tavern.heroes()
    await tavern.gm("npc add", name="Bandit", stats="club")
    await tavern.gm("attack", character="Bandit", target="Brom", dice="5 4 9")
    await tavern.ann("sheet edit", always_strike=True)
    tavern.load(5, 7, 9)
    await tavern.ann("attack", target="Brom")
    assert await tavern.wounds("Brom") == ["minor", "moderate"]


@pytest.mark.parametrize(
    ("conditions", "option", "margin"),
    [([], "front", 3), ([], "rear", 2), ([{"name": "prone"}], "front", 1)],
)
async def test_grapple_margins(tavern, conditions, option, margin):
    await tavern.ann.brings(KAEL)
    await tavern.bob.brings(BROM, conditions=conditions)
    # Kael adds 3 to a Control Test, and Brom 1.
    for face, held in ((4 + margin, False), (5 + margin, True)):
        await tavern.gm("grapple", character="Kael", target="Brom", option=option, dice=f"{face} 7")
        assert ("grappled" in await tavern.conditions("Brom")) is held


async def test_restrain_and_break_hold_win_ties_and_release_is_free(tavern):
    await tavern.heroes()

    async def grapple(who, action, dice=""):
        await tavern.gm("grapple", character=who, action=action, dice=dice)
        return await tavern.conditions("Brom")

    await tavern.ann.is_refused("grapple", action="restrain", target="Brom")
    await tavern.gm("grapple", character="Kael", target="Brom", dice="11 2")
    assert await grapple("Kael", "restrain", "4 7") == ["grappled"]
    assert await grapple("Kael", "restrain", "5 7") == ["restrained"]
    await tavern.bob.is_refused("attack", target="Kael")
    assert await grapple("Brom", "break hold", "6 5") == ["restrained"]
    assert await grapple("Brom", "break hold", "7 5") == []
    await tavern.gm("grapple", character="Kael", target="Brom", dice="11 2")
    assert await grapple("Kael", "release") == []
