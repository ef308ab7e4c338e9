"""An option that would be ignored is refused by name, and nothing changes."""

KAEL = {"character": "Kael"}
AT_BROM = {"character": "Kael", "target": "Brom"}
BROM = {"target": "Brom"}
WOUND = {"target": "Brom", "level": "moderate"}

ACTIONS = [
    ("act", KAEL | {"action": "Brace"}, {"at": "C3"}),
    ("act", AT_BROM | {"action": "Aim"}, {"at": "C3"}),
    ("act", KAEL | {"action": "Brace"}, BROM),
    ("act", KAEL | {"action": "Brace"}, {"weapon": "Sword"}),
    ("act", KAEL | {"action": "Brace"}, {"dice": "7"}),
    ("act", KAEL | {"action": "Drop Prone"}, {"advantage": 2}),
    ("act", KAEL | {"action": "Careful Step"}, {"bonus": 2}),
    ("act", KAEL | {"action": "Play Dead"}, {"tn": 6}),
    ("act", AT_BROM | {"action": "Improvise", "skill": "deceit", "against": "mpp"}, {"tn": 6}),
    ("act", {"character": "Kael, Brom", "action": "Brace"}, {"amount": 2}),
    ("attack", AT_BROM, {"amount": 2}),
    ("attack", AT_BROM, {"split": "even"}),
    ("attack", AT_BROM | {"action": "Trip"}, {"location": "head"}),
    ("attack", AT_BROM | {"tn": 6}, {"defense": "athletics"}),
    ("grapple", AT_BROM, {"amount": 2}),
    ("odds", AT_BROM, {"level": "shaken"}),
    ("odds", AT_BROM | {"action": "Grapple"}, {"weapon": "Sword"}),
    ("odds", KAEL | {"test": "archery", "tn": 6}, {"action": "Trip"}),
    ("odds", KAEL | {"horror": "1"}, {"tn": 6}),
]
OTHERS = [
    ("roll", KAEL | {"test": "archery"}, {"force": True}),
    ("roll", KAEL | {"test": "deceit", "against": "Brom", "tn": 6}, {"against_test": "mpp"}),
    ("harm wound", WOUND, {"advantage": 1}),
    ("harm wound", WOUND, {"dice": "7"}),
    ("harm wound", WOUND | {"location": "head"}, {"split": "even"}),
    ("harm wound", BROM | {"level": "shaken"}, {"location": "head"}),
    ("harm fall", BROM | {"feet": 10, "helpless": True}, {"advantage": 1}),
    ("harm dark", BROM | {"mental": "shaken"}, {"tn": 6}),
    ("harm filth", BROM | {"physical": "minor", "tn": 6}, {"scaling": 1}),
    ("harm poison", BROM | {"substance": "Ichor", "physical": "minor", "tn": 6}, {"doses": 3}),
    ("harm discomfort", BROM | {"penalty": 1}, {"advantage": 1}),
    ("harm injury", BROM | {"injury": "Limp", "custom": True}, {"months": 3}),
    ("harm injury", BROM | {"injury": "Limp", "custom": True}, {"applies_to": "melee"}),
    ("harm armor", BROM | {"piece": "Gambeson", "broken": True}, {"type": "fire"}),
    ("gm effect", BROM | {"name": "Prone"}, {"modifier": 2}),
    ("gm effect", BROM | {"name": "Cursed", "custom": True}, {"by": "Kael"}),
    ("gm call", {"test": "stamina"}, {"hide_tn": True}),
    ("give", KAEL | {"item": "everything", "to": "party store"}, {"count": 2}),
    ("party", {}, {"gm_only_note": True}),
    ("npc add", {"name": "Goblin", "bystander": True}, {"side": "party"}),
    ("scene add", {"character": "Brom", "initiative": 3}, {"dice": "7"}),
    ("chase start", {"quarry": "Kael", "pursuers": "Brom", "visibility": 9}, {"terrain": "open"}),
    ("sheet equip", KAEL | {"items": "mace"}, {"side": "right"}),
    ("sheet weapon", KAEL | {"name": "Sword", "damage": "severe"}, {"blast_value": 9}),
    ("tables weapon", {"name": "Sword", "damage": "severe"}, {"blast_value": 9}),
    ("tables action", {"name": "Hum", "delete": True}, {"ap": 3}),
]


async def check(tavern, cases):
    gm = tavern.gm
    await tavern.heroes()
    await gm("sheet equip", character="Brom", items="gambeson")
    await gm("tables action", name="Hum", ap=1)
    await tavern.scene("Kael", "Brom")
    await gm("scene place", target="Kael", at="C3")
    await gm("scene place", target="Brom", at="D3")
    before = await (await gm("gm export")).file()
    for command, options, extra in cases:
        said = await gm.is_refused(command, **options, **extra)
        assert f"The {next(iter(extra))} option would have no effect" in said, (command, said)
    assert await (await gm("gm export")).file() == before


async def test_an_action_refuses_what_it_would_not_read(tavern):
    await check(tavern, ACTIONS)


async def test_every_other_command_refuses_what_its_other_options_leave_idle(tavern):
    await check(tavern, OTHERS)


async def test_a_default_that_is_typed_out_asks_for_nothing(tavern):
    await tavern.heroes()
    assert "Brace" in await tavern.ann("act", action="Brace", target="Kael", advantage=0)
