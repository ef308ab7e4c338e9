import json

import pytest

from tests.tavern import KAEL


async def tn_of(tavern, test, **options):
    """Of a test against 5, as its odds give it."""
    said = await tavern.gm("odds", character="Kael", test=test, tn=5, **options)
    return said.text.split("vs TN ")[1].splitlines()[0]


async def test_continuing_harm_meets_the_armor_every_round(tavern):
    await tavern.ann("sheet equip", items="Gambeson")
    await tavern.scene("Kael")
    burning = {"level": "minor", "type": "fire", "armor": True, "continuing": True}
    await tavern.gm("harm wound", target="Kael", dice="10", **burning)
    await tavern.gm("scene next", dice="9")
    assert await tavern.wounds("Kael") == []
    await tavern.gm("scene next", dice="1")
    assert await tavern.wounds("Kael") == ["minor"]


async def test_a_survived_critical_is_permanent_and_the_gm_is_offered_what_fits(tavern):
    await tavern.gm("harm wound", target="Kael", level="critical", location="Left Hand")
    rolled = await tavern.gm("rad", character="Kael", dice="10")
    assert ("Loss of Hand" in rolled.buttons, "Loss of Leg" in rolled.buttons) == (True, False)
    await tavern.gm("heal level", target="Kael", level="all")
    await tavern.gm.press(rolled, "Loss of Hand")
    sheet = await tavern.sheet("Kael")
    assert sheet["physical_trauma"][0]["permanent"]
    assert [injury["name"] for injury in sheet["injuries"]] == ["Loss of Hand"]


async def test_marked_for_death_is_the_gms_alone_and_each_scenes_end_recalls_it(tavern):
    await tavern.gm("harm wound", target="Kael", level="critical")
    await tavern.gm("rad", character="Kael", dice="2")
    await tavern.gm("rad", character="Kael", ruling="marked for death")
    assert "GM" in await tavern.ann.is_refused("heal wake")
    assert "GM" in await tavern.ann.is_refused("heal wound")
    await tavern.gm("gm time", days=9)
    assert "unconscious" in await tavern.conditions("Kael")
    await tavern.scene("Brom")
    assert "Certain Death" in (await tavern.gm("scene end")).buttons


@pytest.mark.parametrize(
    ("test", "hurts"), [("archery", True), ("strength", True), ("medicine", False)]
)
async def test_physical_actions_are_more_than_one_prism(tavern, test, hurts):
    await tavern.gm("harm injury", target="Kael", injury="Severe Multi-Site Burns")
    assert ("2 Severe multi-site burns" in await tn_of(tavern, test)) == hurts


async def test_a_lost_leg_leaves_them_immobile_without_help(tavern):
    await tavern.gm("harm injury", target="Kael", injury="Loss of Leg")
    assert "Immobile" in await tavern.ann.is_refused("act", action="Stand Up")
    assert "Immobile" in await tavern.ann.is_refused("act", action="Walk")
    await tavern.bob("act", action="Assist", target="Kael")
    await tavern.ann("act", action="Stand Up")
    assert "prone" not in await tavern.conditions("Kael")


async def test_spell_casters_fate_replaces_dissolution(tavern):
    await tavern.gm("harm wound", target="Kael", level="broken")
    await tavern.gm("rad", character="Kael", table="spell caster's fate", dice="10")
    assert (await tavern.sheet("Kael"))["owed"] == []


@pytest.mark.parametrize("action", ["Grapple", "Trip", "Push Back"])
async def test_no_physical_action_touches_an_incorporeal_entity(tavern, action):
    await tavern.gm("npc add", name="Ghost", stats="incorporeal")
    tavern.load(11, 2)
    assert "passes through" in await tavern.ann("act", action=action, target="Ghost")
    assert await tavern.conditions("Ghost") == []


async def test_holy_light_on_an_entity_offers_the_gm_mental_trauma(tavern):
    await tavern.gm("npc add", name="Ghost", stats="incorporeal")
    await tavern.ann("sheet spell", name="Dawn", level="moderate", type="light")
    tavern.load(6, 1)
    await tavern.ann("act", action="Cast", option="Dawn", target="Ghost")
    await tavern.gm.press(tavern.gm.user.dm_channel, "Mental Trauma: Impaired")
    assert await tavern.wounds("Ghost", "mental") == ["impaired"]


@pytest.mark.parametrize(
    ("command", "options"),
    [("sheet armor", {"name": "Buckler"}), ("sheet equip", {"items": "Buckler"})],
)
async def test_a_broken_shield_is_broken_on_the_other_arm_too(tavern, command, options):
    await tavern.ann("sheet equip", items="Buckler")
    await tavern.gm("harm armor", target="Kael", piece="Buckler", broken=True)
    await tavern.ann(command, side="right", **options)
    [shield] = (await tavern.sheet("Kael"))["armor"]
    assert (shield["side"], shield["broken"]) == ("right", [6, 8])


async def test_a_shield_can_be_interposed_and_is_compromised_whole(tavern):
    await tavern.ann("sheet equip", items="Gambeson, Breastplate, Heavy Reinforced Shield")
    acid = {"substance": "Corrosive Acid", "physical": "critical", "mental": "none", "dice": "2"}
    said = await tavern.gm("harm poison", target="Kael", location="10", shield=True, **acid)
    assert await tavern.wounds("Kael") == []
    assert "Only at the Upper Torso" in said.buttons
    await tavern.gm.press(said, "Compromise Heavy Reinforced Shield")
    shield = (await tavern.sheet("Kael"))["armor"][-1]
    assert {flaw["location"] for flaw in shield["compromised"]} == set(shield["covers"])


async def test_filths_threat_to_the_mind_is_contamination_and_revulsion(tavern):
    await tavern.gm("sheet horror", character="Brom", horror="10", exposures=3)
    await tavern.gm("harm filth", target="party", mental="unstable", dice="2")
    assert await tavern.wounds("Brom", "mental") == []
    assert (await tavern.sheet("Kael"))["horrors"][0]["fractured"]


async def test_two_quarters_of_cyborg_condition_cost_a_point_of_spirit(tavern):
    await tavern.ann("sheet prosthetic", name="Eye", cost=0.25)
    assert "0.5, which costs 1 Spirit" in await tavern.ann(
        "sheet prosthetic", name="Ear", cost=0.25
    )


async def test_the_odds_of_a_split_hit_are_those_of_play(tavern):
    said = await tavern.gm("odds", character="Kael", target="Brom", location="3,4")
    assert ("Moderate:" in said, "Critical:" in said, "Death" in said) == (True, False, False)


async def test_the_books_sunglasses_are_in_the_catalog(tavern):
    await tavern.ann("sheet badass", name="Ass Brand Sunglasses")
    [item] = (await tavern.sheet("Kael"))["badass_armor"]
    assert (item["rating"], item["points"]) == (3, 10)
    assert "− 3 Ass Brand" in await tn_of(tavern, "mental", situation="sensing ill intent")


async def test_an_npcs_roll_against_death_can_still_be_waived_from_its_card(tavern):
    await tavern.gm("npc add", name="Goblin")
    said = await tavern.gm("harm wound", target="Goblin", level="critical", location="5", dice="2")
    assert (await tavern.ann.press(said, "Waive (GM)")).refused
    await tavern.gm.press(said, "Waive (GM)")
    assert (await tavern.sheet("Goblin"))["status"] == "alive"
    assert await tavern.conditions("Goblin") == ["unconscious"]


async def test_poison_makes_a_damaged_liver_flare(tavern):
    await tavern.gm("harm injury", target="Kael", injury="Liver Damage")
    await tavern.gm("harm poison", target="Kael", substance="Beer", dice="11")
    assert "1 Liver damage (acute)" in await tn_of(tavern, "medicine")


async def test_anemia_tells_after_a_burst_and_after_a_fight(tavern):
    await tavern.gm("harm injury", target="Kael", injury="Chronic Anemia")
    await tavern.scene("Kael")
    await tavern.ann("act", action="Sprint")
    assert "2 Chronic anemia (acute)" in await tn_of(tavern, "archery")
    await tavern.gm("scene end")
    assert "1 Unrested" in await tn_of(tavern, "armed combat")


async def test_a_lost_ear_spoils_shots_more_and_active_burns_hurt_until_treated(tavern):
    await tavern.gm("harm injury", target="Kael", injury="Loss of Ear")
    await tavern.gm("harm injury", target="Brom", injury="Severe Facial", burning=True)
    ear, [face] = [(await tavern.sheet(name))["conditions"] for name in ("Kael", "Brom")]
    assert [(x["amount"], x["applies_to"]) for x in ear] == [(1, ["all tests"]), (1, ["ranged"])]
    assert (face["amount"], face["until_treated"]) == (2, True)


async def test_a_player_cannot_import_away_the_mark_of_death(tavern):
    await tavern.gm("gm set", character="Kael", marked_for_death=True)
    content = json.dumps(KAEL).encode()
    assert "Marked" in await tavern.ann.is_refused(
        "sheet import", file=("k.json", content), replace=True
    )


async def test_a_lost_shield_arm_costs_the_shield_and_not_the_sword(tavern):
    await tavern.ann("sheet equip", items="medium shield")
    await tavern.gm("harm injury", target="Kael", injury="Loss of Arm", side="left")
    sheet = await tavern.sheet("Kael")
    assert (sheet["armor"][0]["ready"], sheet["weapons"][0]["dropped"]) == (False, False)
    assert "Loss of Arm (P) · left" in await tavern.ann("sheet show")
    assert "no injury" in await tavern.ann("sheet prosthetic", name="Hook")


async def test_a_roll_that_is_owed_stays_on_the_turn_card_and_in_the_recap(tavern):
    await tavern.scene("Kael", "Brom")
    await tavern.gm("harm wound", target="Brom", level="critical")
    await tavern.gm("scene end")
    assert "Brom still owes a roll" in tavern.ann.sees()
    await tavern.gm.undo()
    tavern.load(10)
    await tavern.bob.press(tavern.turn_card(), "Brom: Roll Against Death")
    assert (await tavern.sheet("Brom"))["owed"] == []
