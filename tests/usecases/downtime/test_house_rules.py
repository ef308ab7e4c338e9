import pytest

from tests.tavern import Said, labels


@pytest.fixture
async def sand(tavern):
    await tavern.gm(
        "tables condition",
        name="Blinded",
        modifier=3,
        applies_to="attacks",
        bans="sprinting",
        rounds=1,
    )
    await tavern.gm(
        "tables action",
        name="Kick Sand",
        ap=2,
        skill="unarmed combat",
        against="infantry athletics",
        surcharge=1,
        condition="Blinded",
    )
    return tavern


@pytest.mark.parametrize(("die", "left"), [(5, ["blinded"]), (4, [])])
async def test_a_house_action_runs_by_name_with_its_surcharge(sand, die, left):
    await sand.gm("act", action="kick sand", character="Kael", target="Brom", dice=f"{die} 5")
    assert await sand.conditions("Brom") == left  # Kael +2 against Brom's +1, and 1 more.


async def test_a_house_condition_modifies_bans_and_ends(sand):
    await sand.scene("Brom", "Kael")
    await sand.gm("gm effect", name="Blinded", target="Brom")
    assert "3 Blinded" in await sand.bob("odds", target="Kael")
    assert "Blinded" in await sand.bob.is_refused("act", action="Sprint")
    for _ in range(3):
        await sand.gm("scene next")
    assert await sand.conditions("Brom") == []


async def test_it_is_in_the_rules_the_odds_the_suggestions_and_the_turn_card(sand):
    await sand.scene("Kael", "Brom")
    assert "Blinded" in await sand.ann("rules", topic="Kick Sand")
    assert "%" in await sand.ann("odds", action="Kick Sand", target="Brom")
    assert (await sand.ann.suggestions("act", "action", "kick"))[0].startswith("Kick Sand")
    sand.load(11, 2)
    await sand.ann.choose(sand.turn_card(), "Kick Sand", "Other")
    assert await sand.conditions("Brom") == ["blinded"]


async def test_a_hit_can_become_it(sand):
    sand.load(11, 2)
    await sand.ann.press(await sand.ann("attack", target="Brom"), "Kick Sand")
    assert await sand.conditions("Brom") == ["blinded"]


async def test_deleting_breaks_no_sheet_button_or_log(sand):
    await sand.scene("Kael", "Brom")
    await sand.gm("tables action", name="Kick Sandal", condition="Prone")
    sand.load(11, 2, 11, 2)
    done = await sand.ann("act", action="Kick Sand", target="Brom")
    hit = await sand.ann("attack", target="Brom")
    assert "Kick Sand" in await sand.gm.is_refused("tables condition", name="Blinded", delete=True)
    await sand.gm("tables action", name="Kick Sand", delete=True)
    await sand.gm("tables condition", name="Blinded", delete=True)
    assert (await sand.ann.press(done, "Again")).refused
    assert not (await sand.ann.press(hit, "Strike")).refused
    assert "Blinded" in await sand.bob("sheet show")
    assert "Kick Sand" in await sand.ann("log")


async def test_an_edit_changes_only_what_is_given_and_can_be_undone(sand):
    assert "Blinded" in await sand.gm("tables action", name="kick sand", ap=1)
    await sand.gm.undo()
    assert "2 AP" in await sand.ann("rules", topic="Kick Sand")


async def test_the_tables_file_and_an_export_carry_them(sand):
    await sand.gm(
        "tables action",
        name="Scald",
        needs="item Kettle, target not Prone",
        effects="minor fire, push 10, say Hot {stuff}, that",
    )
    rule = (await sand.gm("rules", topic="Scald")).text
    tables = await (await sand.gm("tables download")).file()
    export = await (await sand.gm("gm export")).file()
    await sand.gm.press(await sand.gm("tables reset"), "Reset")
    await sand.gm.press(await sand.gm("tables upload", file=("t.toml", tables)), "Apply")
    assert (await sand.gm("rules", topic="Scald")).text == rule
    sand.here = sand.guild.create_text_channel("other")
    await sand.gm("campaign create", name="Second")
    await sand.gm.is_refused("rules", topic="Scald")
    await sand.gm("gm import", file=("game.json", export))
    assert (await sand.gm("rules", topic="Scald")).text == rule
    assert "must carry Kettle" in await sand.ann.is_refused("act", action="Scald", target="Brom")


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ('[actions]\nZap = { skill = "zapping", tn = 5 }', "actions.Zap.skill: "),
        ('[actions]\nZap = { effects = [{ condition = "Zapped" }] }', "actions.Zap.effects: "),
        ("[actions]\nZap = { effects = [{ push = 5, disarm = true }] }", "exactly one of"),
        ('[actions]\nZap = { run = "1 + 1" }', "Zap.run is an unknown key"),
        ("[actions]\nTrip = { ap = 1 }", "actions.Trip: that name is taken"),
        ("[conditions]\nProne = {}", "conditions.Prone: that name is taken"),
        ("[conditions]\nIll = { rounds = 1, hours = 2 }", "only one of rounds"),
        ('[conditions]\nIll = { bans = ["archery"] }', "conditions.Ill.bans: "),
    ],
)
async def test_a_bad_definition_is_refused_with_its_key_and_cause(tavern, toml, cause):
    assert cause in await tavern.gm.is_refused("tables upload", file=("t.toml", toml.encode()))


async def test_the_form_defines_one(tavern):
    opened = await tavern.gm.member.slash(tavern.here, "tables action", name="Glare")
    boxes = {"ap": "1", "skill": "social skills", "against": "Discipline +1", "effects": "shaken"}
    said = Said(await tavern.gm.member.submit_modal(opened, boxes))
    assert "Social Skills, against the target's Discipline + 1" in said


async def test_a_players_improvisation_waits_for_the_gm_who_can_then_save_it(tavern):
    await tavern.scene("Kael", "Brom")
    tavern.load(11, 2)
    await tavern.ann(
        "act",
        action="Improvise",
        option="Rug Pull",
        target="Brom",
        skill="strength",
        against="agility",
        effect="Prone",
    )
    assert await tavern.conditions("Brom") == []
    assert (await tavern.ann.press(tavern.here, "It works")).refused
    allowed = await tavern.gm.press(tavern.here, "It works")
    assert await tavern.conditions("Brom") == ["prone"]
    await tavern.gm.press(allowed, "Save as a house action")
    assert "Agility" in await tavern.ann("rules", topic="Rug Pull")
    assert not any(
        "Save as a house action" in labels(m) for m in tavern.here.history(viewer=tavern.ann.user)
    )


async def test_the_gm_is_shown_the_effect_that_a_player_asks_for(tavern):
    tavern.load(11, 2)
    asked = {"target": "Brom", "against": "defense", "effect": "critical fire"}
    assert "Critical Fire" in await tavern.ann("act", action="improvise", **asked)
