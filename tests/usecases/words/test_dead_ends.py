"""A refusal comes with a button for the way forward."""

import json
import re

import pytest

import cogs
from bot.usecases.advice import BUTTONS
from tests.tavern import KAEL, text_of
from tests.tools.manual import leaves
from tests.usecases.words.forms import submit


async def test_join_with_no_character_leads_to_one_and_into_the_scene(tavern):
    ann = tavern.ann
    await tavern.scene()
    refused = await ann.press(tavern.tracker(), "Join")
    form = await ann.choose(await ann.press(refused, "Make a character"), "Archer")
    await ann.press(await submit(ann, form, name="Mira"), "Join the scene")
    assert "Mira" in text_of(tavern.tracker())


@pytest.mark.parametrize(
    ("command", "options"), [("roll", {"test": "archery"}), ("sheet show", {})]
)
async def test_whatever_needs_a_character_offers_to_make_one(tavern, command, options):
    assert "Make a character" in (await tavern.ann.is_refused(command, **options)).buttons


async def test_a_taken_name_in_the_form_is_asked_for_again(tavern):
    bob = tavern.bob
    await tavern.ann.brings(KAEL)
    form = await bob.choose(await bob.press(await bob("help"), "Make a character"), "Rogue")
    refused = await submit(bob, form, name="kael")
    await submit(bob, await bob.press(refused, "Choose another name"), name="Mira")
    assert (await tavern.sheet("Mira"))["skills"]["thievery"] == 2


async def test_a_taken_name_that_was_typed_keeps_the_other_options(tavern):
    bob = tavern.bob
    await tavern.ann.brings(KAEL)
    said = await bob.is_refused("sheet create", name="Kael", stats="archery 3")
    said = await submit(bob, await bob.press(said, "Choose another name"))
    assert said.refused
    await submit(bob, await bob.press(said, "Choose another name"), name="Mira")
    assert (await tavern.sheet("Mira"))["skills"] == {"archery": 3}


async def test_importing_your_own_export_offers_to_overwrite_or_keep_both(tavern):
    ann = tavern.ann
    await ann.brings(KAEL)
    saved = await tavern.sheet("Kael")
    await ann("sheet edit", stats="archery 0")
    file = ("kael.json", json.dumps(saved).encode())
    refused = await ann.is_refused("sheet import", file=file)
    await tavern.restart()
    await ann.press(refused, "Overwrite Kael")
    assert await tavern.sheet("Kael") == saved

    refused = await tavern.bob.is_refused("sheet import", file=file)
    assert refused.buttons == ["Keep both…"]
    await submit(tavern.bob, await tavern.bob.press(refused, "Keep both…"), name="Twin")
    assert await tavern.sheet("Twin") == saved | {"name": "Twin"}


async def test_overwriting_from_a_roster_keeps_what_it_has_no_place_for(tavern):
    ann = tavern.ann
    await ann.brings(KAEL)
    refused = await ann.is_refused("sheet import", file=("k.csv", b"Name,Archery\nKael,4\n"))
    await ann.press(refused, "Overwrite Kael")
    skills = (await tavern.sheet("Kael"))["skills"]
    assert (skills["archery"], skills["armed_combat"]) == (4, 2)


async def test_an_unclear_name_is_a_choice_that_acts_once(tavern):
    ann = tavern.ann
    await tavern.heroes()
    await tavern.gm("npc add", name="Goblin", count=2)
    await tavern.gm("npc add", name="Gobber", stats="ppp 1", hidden=True)
    refused = await ann.is_refused("attack", target="Gob", weapon="Bow")
    assert refused.buttons == ["Goblin 1", "Goblin 2"]
    shot = await ann.press(refused, "Goblin 2")
    assert ("Goblin 2" in shot, shot.private) == (True, False)
    assert (await ann.press(refused, "Goblin 1")).refused


async def test_a_typo_in_a_list_is_put_right_and_the_rest_is_kept(tavern):
    await tavern.heroes()
    refused = await tavern.gm.is_refused("harm wound", target="Kael, Bron", level="minor")
    await tavern.gm.press(refused, "Brom")
    assert [await tavern.wounds(name) for name in ("Kael", "Brom")] == [["minor"], ["minor"]]


async def test_only_a_gm_is_offered_a_gms_command(tavern):
    await tavern.heroes()
    assert (await tavern.ann.is_refused("scene join")).buttons == []
    await tavern.gm.press(await tavern.gm.is_refused("scene next"), "Start a scene")
    tavern.here = tavern.channel.threads[-1]
    step = await tavern.gm.press(await tavern.gm.is_refused("scene next"), "Bring in")
    await tavern.gm.choose(step, "The party")
    await tavern.gm("scene next")
    await tavern.gm("scene pause")
    assert (await tavern.ann.is_refused("act", action="Brace")).buttons == []
    await tavern.gm.press(await tavern.gm.is_refused("scene next"), "Resume")
    await tavern.gm("scene next")


async def test_advice_that_needs_words_is_a_form(tavern):
    ann = tavern.ann
    await tavern.heroes()
    refused = await ann.is_refused("act", action="Light")
    wrong = await submit(ann, await ann.press(refused, "Add an item…"), name="Torch", count="x")
    assert wrong.refused
    await submit(ann, await ann.press(refused, "Add an item…"), name="Torch", count="2")
    await ann("act", action="Light")


async def test_advice_is_for_the_character_that_was_refused(tavern):
    gm = tavern.gm
    await tavern.heroes()
    refused = await gm.is_refused("act", action="Light", character="Brom")
    await submit(gm, await gm.press(refused, "Add an item…"), name="Torch")
    await gm("act", action="Light", character="Brom")


async def test_a_roll_that_is_owed_is_offered_and_only_while_it_is_owed(tavern):
    ann = tavern.ann
    await tavern.heroes()
    await tavern.gm("harm wound", target="Kael", level="critical")
    first, second = [await ann.is_refused("act", action="Brace") for _ in range(2)]
    tavern.load(10)
    assert "stable" in await ann.press(first, "Roll Against Death")
    assert "no longer owes" in await ann.press(second, "Roll Against Death")


async def test_a_move_in_a_chase_leads_to_a_pace(tavern):
    ann = tavern.ann
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await tavern.gm("npc add", name="Wolf")
    await tavern.gm("chase start", quarry="Wolf")
    paces = await ann.press(await ann.is_refused("move", to="Wolf"), "Pick a pace")
    assert "Sprint" in await ann.press(paces, "Sprint")


async def test_open_ground_leads_to_a_map(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await tavern.scene("Kael")
    await gm.choose(await gm.press(await gm.is_refused("map end"), "Lay a map"), "Crypt")
    assert "Door at M13" in await tavern.ann("map show")


async def test_a_users_own_words_are_not_taken_for_advice(tavern):
    await tavern.heroes()
    await tavern.scene("Kael")
    said = await tavern.gm.is_refused("sheet show", character="use /scene end")
    assert said.buttons == ["Who is here"]


async def test_a_player_in_a_dm_is_offered_only_what_works_there(tavern):
    await tavern.ann.brings(KAEL)
    said = await tavern.ann.dm("roll", test="archry")
    assert "Archery" in await tavern.ann.press(said, "Archery")
    assert tavern.gm.sees().count("Archery") == 0


def test_all_advice_is_for_a_command_that_exists():
    commands = {f"/{command.qualified_name}" for command in leaves(cogs.COMMANDS)}
    advised = {re.sub(r"^[^/]*| \S+:.*", "", text) for text in BUTTONS}
    assert advised <= commands


async def test_a_hidden_npc_is_shown_from_the_card_that_made_it(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await tavern.scene("Kael")
    added = await gm("npc add", name="Ogre", hidden=True)
    assert "Ogre" not in tavern.ann.sees()
    await gm.press(added, "Show to the players")
    assert "Ogre is revealed" in tavern.ann.sees()


async def test_a_hidden_npc_is_shown_from_the_screen_or_a_refusal(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await tavern.scene("Kael")
    assert "Show an NPC" not in (await gm("gm screen")).buttons
    for name in ("Ogre", "Wolf"):
        await gm("npc add", name=name, hidden=True)
    await gm.choose(await gm.press(await gm("gm screen"), "Show an NPC"), "Ogre")
    assert ("Ogre" in tavern.ann.sees(), "Wolf" in tavern.ann.sees()) == (True, False)
    refused = await gm.is_refused("sheet show", character="Wolf", public=True)
    await gm.choose(await gm.press(refused, "Show an NPC"), "Wolf")
    assert "Wolf is revealed" in tavern.ann.sees()


async def test_a_staged_encounter_is_brought_on_by_a_button(tavern):
    await tavern.heroes()
    staged = await tavern.gm("npc add", name="Wolf", encounter="Night")
    await tavern.gm.press(staged, "Bring them on")
    assert "Wolf" in text_of(tavern.tracker(tavern.channel.threads[-1]))


async def test_a_secret_horror_from_the_screen(tavern):
    gm = tavern.gm
    await tavern.heroes()
    step = await gm.press(await gm.press(await gm("gm screen"), "Horror"), "Make it secret")
    tavern.load(2)
    for label in ("The Supernatural", "Shaken", "Kael"):
        step = await gm.choose(step, label)
    assert await tavern.wounds("Kael", "mental") == ["shaken"]
    assert "Reveal" in step.buttons
    assert "Supernatural" not in tavern.ann.sees()


async def test_a_rest_after_a_scene_is_taps(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await tavern.scene("Kael")
    await gm("harm wound", target="Kael", level="moderate")
    night = await gm.press(await gm("scene end"), "Rest")
    assert "Would stay" in night
    await gm.press(await gm.choose(night, "1 month"), "Confirm")
    assert await tavern.wounds("Kael") == []


async def test_deleting_a_condition_that_an_action_uses_names_the_action(tavern):
    gm = tavern.gm
    await gm("tables condition", name="Blinded", modifier=3, rounds=1)
    await gm("tables action", name="Kick Sand", ap=1, condition="Blinded")
    await gm("tables action", name="Shout", ap=1, condition="Prone")
    assert "the action Kick Sand" in await gm.is_refused("tables reset", section="conditions")
    refused = await gm.is_refused("tables condition", name="Blinded", delete=True)
    assert "That is used by the action Kick Sand." in refused
    await gm.press(refused, "Delete both")
    actions = await gm("rules", topic="actions")
    assert ("Kick Sand" in actions, "Shout" in actions) == (False, True)


@pytest.mark.parametrize("name", ["Villager", "Merchant", "Old Tom", "Innkeeper", "Bard"])
async def test_someone_with_no_stats_is_an_ordinary_person(tavern, name):
    assert "an ordinary person" in await tavern.gm("npc add", name=name)
    sheet = await tavern.sheet(name)
    assert not any(sheet[key] for key in ("prisms", "attributes", "skills", "weapons"))


async def test_a_near_miss_of_a_template_is_asked_about(tavern):
    gm = tavern.gm
    await gm.press(await gm.is_refused("npc add", name="Gobiln", count=2), "Goblin")
    assert (await tavern.sheet("Goblin 2"))["weapons"]
    await gm.press(await gm.is_refused("npc add", name="Wolfe"), "An ordinary person")
    assert (await tavern.sheet("Wolfe"))["weapons"] == []
