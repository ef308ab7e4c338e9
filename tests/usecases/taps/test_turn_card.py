"""A turn is taps on one card, which is edited in place."""

import re

import pytest

from tests.tavern import choices, labels, selects, text_of
from tests.usecases.gm.onlooker import marks_in, pried


@pytest.fixture
async def fight(tavern):
    await tavern.heroes()
    await tavern.gm("npc add", name="Thug", count=2)
    await tavern.scene("Kael", "Thug 1", "Thug 2", "Brom")
    return tavern


async def test_a_player_attacks_and_ends_the_turn_in_three_taps_and_no_new_card(fight):
    ann, thread = fight.ann, fight.here
    posted = len(thread.history())
    card = fight.turn_card()
    assert "Kael is up · 7 of 7 AP" in text_of(card)
    assert [select["placeholder"][:6] for select in selects(card)] == ["Attack", "Other ", "Move…"]
    fight.load(6, 3, 3)
    await ann.choose(card, "Thug 2", "Attack")
    assert "Trip: they fall Prone" in text_of(fight.turn_card())
    await ann.press(fight.turn_card(), "Strike")
    shown = text_of(fight.turn_card())
    assert "Kael kills Thug 2 · Sword, left leg, Critical" in shown
    assert ("9 against 4" in shown, "5 of 7 AP" in shown) == (True, True)
    assert len(thread.history()) == posted
    await ann.press(fight.turn_card(), "End turn")
    [old] = [message for message in thread.history() if message.id == card.id]
    assert (labels(old), labels(fight.turn_card())) == (["Details"], ["Run turn"])


async def test_details_has_every_term_and_names_the_stand_ins(fight):
    fight.load(2, 9)
    await fight.ann.choose(fight.turn_card(), "Thug 1", "Attack")
    said = await fight.bob.press(fight.turn_card(), "Details")
    assert said.private
    assert "d12 (2) + 1 Physical + 2 Armed Combat" in said
    await fight.ann.choose(fight.turn_card(), "Walk")
    assert re.search(r"Kael: Walk.* †\n", text_of(fight.turn_card()))
    assert "† stand-ins: movement" in await fight.bob.press(fight.turn_card(), "Details")


async def test_controls_work_after_a_restart_and_explain_themselves_when_stale(fight):
    card = fight.turn_card()
    assert "Kael is not your character" in await fight.bob.choose(card, "Thug 1", "Attack")
    await fight.restart()
    await fight.ann.choose(card, "Defensive Stance")
    assert await fight.conditions("Kael") == ["defensive stance"]
    fight.env.inject_error("PATCH", f"/channels/*/messages/{card.id}", status=403, code=50001)
    card = fight.turn_card()
    await fight.gm("scene next")
    assert "out of date" in await fight.ann.choose(card, "Thug 1", "Attack")


async def test_undo_strikes_a_line_and_takes_back_the_maneuver_with_its_attack(fight):
    fight.load(6, 3, 3)
    await fight.ann.choose(fight.turn_card(), "Thug 1", "Attack")
    await fight.ann.press(fight.turn_card(), "Trip")
    assert (await fight.ann.press(fight.turn_card(), "Undo")).refused
    await fight.gm.press(fight.turn_card(), "Undo")
    shown = text_of(fight.turn_card())
    assert ("(undone)" in shown, "7 of 7 AP" in shown) == (True, True)
    assert await fight.conditions("Thug 1") == []


async def test_undoing_the_end_of_a_turn_brings_its_card_back(fight):
    await fight.ann.press(fight.turn_card(), "End turn")
    await fight.gm("undo")
    assert f"<@{fight.ann.id}> Kael is up" in text_of(fight.turn_card())


@pytest.mark.parametrize(
    ("name", "target", "by", "first"),
    [
        ("Grappled", "Kael", "Thug 1", "Break Hold"),
        ("Grappled", "Thug 1", "Kael", "Restrain"),
        ("Prone", "Kael", None, "Stand Up"),
        ("Bleeding", "Brom", None, "First Aid"),
    ],
)
async def test_what_fits_now_comes_first(fight, name, target, by, first):
    await fight.gm("gm effect", name=name, target=target, **({"by": by} if by else {}))
    assert selects(fight.turn_card())[1]["options"][0]["label"] == first


async def test_recent_actions_come_before_the_families(fight):
    await fight.ann("act", action="Battle Cry")
    assert selects(fight.turn_card())[1]["options"][0]["label"] == "Battle Cry"


async def test_the_weapon_button_changes_what_attack_uses(fight):
    await fight.ann.choose(await fight.ann.press(fight.turn_card(), "Weapon"), "Bow")
    assert selects(fight.turn_card())[0]["options"][0]["description"] == "Bow · 5 AP"


async def test_the_gm_runs_a_group_in_three_taps_and_a_wound_is_its_own_message(fight):
    gm = fight.gm
    await gm("scene next")
    assert (await fight.ann.press(fight.turn_card(), "Run turn")).refused
    panel = await gm.press(fight.turn_card(), "Run turn")
    assert (panel.private, panel.text.count("5 of 5 AP")) == (True, 2)
    fight.load(6, 3, 3, 2, 9)
    panel = await gm.press(panel, "All attack")
    assert f"<@{fight.ann.id}> Kael is hurt" in fight.ann.sees(fight.here)
    assert "Thug 2 attacks Brom — miss" in text_of(fight.turn_card())
    await gm.press(panel, "End turn")
    assert "Brom is up" in text_of(fight.turn_card())


async def test_from_the_dm_the_gm_runs_foes_one_by_one_and_picks_a_maneuver(fight):
    gm = fight.gm
    await gm("scene next")
    panel = await gm.press(await gm.dm("gm screen"), "Run turn")
    panel = await gm.press(panel, "Maneuvers: strike")
    fight.load(11, 2)
    panel = await gm.press(await gm.choose(panel, "Kael", "Attack"), "Trip")
    assert await fight.conditions("Kael") == ["prone"]
    assert "The controls are Thug 2's" in panel


async def test_one_npcs_turn_after_another_shares_a_card(tavern):
    await tavern.heroes()
    for name in ("Wolf", "Thug"):
        await tavern.gm("npc add", name=name)
    await tavern.scene("Wolf", "Thug", "Kael")
    card = tavern.turn_card()
    panel = await tavern.gm.press(await tavern.gm.press(card, "Run turn"), "End turn")
    assert ("Thug is up" in panel, tavern.turn_card().id) == (True, card.id)


async def test_a_hidden_npcs_turn_shows_players_nothing(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await gm("npc add", name="Zzqname", stats="armed combat 2, sword", hidden=True)
    await tavern.scene()
    await gm("scene add", character="Zzqname", initiative=50)
    await gm("scene add", character="Kael", initiative=40)
    begun = await gm("scene next")
    assert "Kael is up" in text_of(tavern.turn_card())
    panel = await gm.press(begun, "Run turn")
    panel = await gm.choose(panel, "Walk", "Move")
    tavern.load(2, 9)
    panel = await gm.choose(panel, "Kael", "Attack")
    await tavern.ann.press(tavern.turn_card(), "Details")
    await gm.press(panel, "End turn")
    await tavern.ann.choose(tavern.turn_card(), "More: Melee")
    assert marks_in(await pried(tavern, tavern.ann) + str(choices(tavern.turn_card()))) == []


async def test_when_one_side_is_down_the_card_offers_to_end_the_scene(fight):
    await fight.gm("harm death", target="Thug")
    card = fight.turn_card()
    assert "The Thugs are beaten." in text_of(card)
    assert (await fight.ann.press(card, "End scene (GM)")).refused
    assert "Recap" in await fight.gm.press(card, "End scene (GM)")


async def test_a_side_that_goes_together_is_told_who_is_still_to_act(tavern):
    await tavern.heroes()
    await tavern.scene()
    await tavern.gm("scene add", character="party")
    await tavern.gm("npc add", name="Thug", initiative=-5)
    await tavern.gm("scene mode", by_side=True)
    await tavern.gm("scene next")
    assert "Still to act: " in text_of(tavern.turn_card())
    panel = await tavern.bob.press(tavern.turn_card(), "My turn")
    assert "Brom is up" in panel
    await tavern.bob.press(panel, "End turn")
    assert "Kael is up" in text_of(tavern.turn_card())


async def test_a_sides_turn_with_an_npc_ally_has_a_button_for_the_players_and_one_for_the_gm(
    tavern,
):
    await tavern.heroes()
    await tavern.scene()
    await tavern.gm("npc add", name="Guard", side="party")
    await tavern.gm("scene add", character="Kael, Brom")
    await tavern.gm("scene mode", by_side=True)
    await tavern.gm("scene next")
    assert "Brom is up" in await tavern.bob.press(tavern.turn_card(), "My turn")
    assert "Guard is up" in await tavern.gm.press(tavern.turn_card(), "Run turn")


async def test_an_attack_forced_on_one_who_is_down_leaves_no_choice_open(tavern):
    await tavern.heroes()
    await tavern.gm("gm effect", name="Unconscious", target="Kael")
    tavern.load(6, 2, 5)
    await tavern.gm("attack", character="Kael", target="Brom", force=True)
    assert await tavern.wounds("Brom")


async def test_bystanders_take_no_turns_and_talk_has_no_initiative(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await gm("scene start", name="Inn", fighters="Kael", talk=True)
    tavern.here = tavern.channel.threads[-1]
    await gm("npc add", name="Innkeeper", stats="ppp 0", bystander=True)
    assert "Init" not in text_of(tavern.tracker()).replace("Roll Initiative", "")
    await gm.is_refused("harm wound", target="enemies", level="minor")
    await gm.press(tavern.tracker(), "Roll Initiative (GM)")
    await tavern.ann.press(tavern.turn_card(), "End turn")
    assert "Round 2: Kael is up" in text_of(tavern.turn_card())
