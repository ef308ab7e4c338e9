"""/roll, /horror and /rad."""

import pytest


async def test_tests_add_the_right_ratings_and_modifiers_move_the_tn(tavern):
    await tavern.full_cards()
    await tavern.heroes()

    async def roll(test, dice, **options):
        return await tavern.gm("roll", character="Kael", test=test, dice=dice, **options)

    assert "= 9 vs TN 9: success" in await roll("armed combat", "6", tn=9)
    assert "= 8 vs TN 9: failure" in await roll("armed combat", "5", tn=9)
    assert "= 7 vs TN 7" in await roll("str", "6", tn=7)
    assert "= 8 vs TN 7" in await roll("reflexes", "6", tn=7)
    assert "+ 1 Mental + 2 Archery = 9" in await roll("mpp + archery", "6")
    assert "= 7 vs TN 8" in await roll("str", "6", tn=7, advantage=-1, disadvantage=2)
    assert "+ 2 Assisted = 9 vs TN 9: success" in await roll("str", "6", tn=9, assist="Brom")
    assert "d12 (12 + 12 + 3) + 1 Strength = 28" in await roll("str", "12 12 3")
    assert "Epic Failure" in await roll("archery", "1", tn=2)
    assert "= 7 vs TN 7: success" in await roll("ppp", "6 6", against="Brom")
    assert "= 7 vs TN 8: failure" in await roll("discipline", "6 7", against="Brom")


async def test_pain_and_distress_raise_the_tn_and_leave_the_total(tavern):
    await tavern.full_cards()
    await tavern.ann.brings(
        {"name": "Kael", "prisms": {"physical": 1}},
        physical_trauma=[{"level": "minor"}] * 4 + [{"level": "severe"}],
        mental_trauma=[{"level": "impaired"}],
    )
    card = await tavern.gm("roll", character="Kael", test="ppp", tn=6, dice="7")
    assert "= 8 vs TN 9: failure" in card
    assert "2 Pain + 1 Distress" in card


async def test_horror_lessens_by_the_margin_for_each_of_the_party_in_turn(tavern):
    await tavern.heroes()
    card = await tavern.gm("horror", horror="supernatural", level="unstable", dice="9 9")
    assert len(card.messages) == 1
    assert await tavern.wounds("Kael", "mental") == ["impaired"]
    assert await tavern.wounds("Brom", "mental") == ["unstable"]
    assert "Brom fractures" in card


async def test_three_incidents_earn_the_badge_but_a_scene_is_only_one(tavern):
    await tavern.heroes()

    async def face():
        return await tavern.gm("horror", horror="2", targets="Kael", dice="11")

    await face()
    await tavern.scene("Kael")
    await face()
    assert "already counted" in await face()
    await tavern.gm("scene end")
    assert "Witness Without Tears" in await face()
    assert "immune" in await tavern.gm(
        "horror", horror="2", level="broken", targets="Kael", dice="2"
    )
    assert await tavern.wounds("Kael", "mental") == []


async def test_badass_armor_3_turns_broken_into_shaken_at_tn_6(tavern):
    await tavern.heroes()
    await tavern.ann("sheet badass", name="Crimson Coat", rating=-3)
    card = await tavern.gm("horror", horror="1", level="broken", targets="Kael", dice="4")
    assert "vs TN 6: failure" in card
    assert await tavern.wounds("Kael", "mental") == ["shaken"]


@pytest.mark.parametrize(
    ("table", "face", "status", "conditions"),
    [
        ("death", 4, "dead", []),
        ("death", 5, "alive", ["unconscious", "bleeding"]),
        ("death", 12, "alive", ["unconscious"]),
        ("dissolution", 4, "lost", []),
        ("spell caster", 9, "alive", ["collapsed"]),
    ],
)
async def test_each_rad_table_is_a_bare_die(tavern, table, face, status, conditions):
    await tavern.full_cards()
    await tavern.heroes()
    card = await tavern.gm("rad", character="Kael", table=table, dice=str(face))
    assert (await tavern.sheet("Kael"))["status"] == status
    assert await tavern.conditions("Kael") == conditions
    assert "† stand-ins" in card


async def test_box_12_offers_the_roll_which_the_gm_can_waive_or_soften(tavern):
    gm, ann, bob = tavern.gm, tavern.ann, tavern.bob
    await tavern.heroes()
    owed = await gm("harm wound", target="Kael", level="critical")
    assert (await bob.press(owed, "Roll Against Death")).refused
    assert (await ann.press(owed, "Waive (GM)")).refused
    assert "/rad" in await ann.is_refused("attack", target="Brom")
    tavern.load(2)
    died = await ann.press(owed, "Roll Against Death")
    assert (await ann.press(died, "Marked for Death (GM)")).refused
    await gm.press(died, "Marked for Death (GM)")
    assert "Marked for Death" in await ann("sheet show")

    await gm.press(await gm("harm wound", target="Brom", level="critical"), "Waive (GM)")
    assert await tavern.conditions("Brom") == ["unconscious"]
    assert (await tavern.sheet("Brom"))["owed"] == []


@pytest.mark.parametrize(
    ("typed", "faces", "shown"),
    [
        ("2d6+-1", (3, 4), "= 6"),
        ("1d20+5 # attack", (9,), "1d20+5: “attack”"),
        ("d12!", (12, 12, 3), "(12+12+3) = 27"),
        ("d12 exploding", (12, 5), "= 17"),
        ("2d12kh1", (4, 9), "(4, 9; keeps 9) = 9"),
        ("4d6kl2+1", (4, 1, 6, 2), "= 4"),
        ("2d20 best", (17, 2), "= 17"),
        ("archery+2", (5,), "= 11"),
        ("d12 archery", (5,), "= 9"),
    ],
)
async def test_dice_are_rolled_as_typed(tavern, typed, faces, shown):
    await tavern.heroes()
    tavern.load(*faces)
    assert shown in await tavern.ann("roll", test=typed)
