"""/odds fits a phone, and gives its answer first."""

import textwrap

_PHONE_COLUMNS, _PHONE_LINES = 40, 20


async def goblins(tavern):
    await tavern.ann("sheet create", name="Kael", hero="Soldier")
    await tavern.scene("Kael")
    await tavern.gm("npc add", name="Goblin", count=3)


async def test_it_fits_one_screen_with_the_answer_first(tavern):
    await goblins(tavern)
    for person in (tavern.ann, tavern.gm):
        said = await person("odds", target="Goblin 2", character="Kael")
        lines = [x for line in said.text.splitlines() for x in textwrap.wrap(line, _PHONE_COLUMNS)]
        assert lines[0].endswith("% to hit")
        assert len(lines) <= _PHONE_LINES
        assert "R.A.D." not in said
        assert said.text.count("Roll Against Death") == 1


async def test_a_guess_is_not_given_as_the_foes_own(tavern):
    await goblins(tavern)
    for options in ({}, {"action": "Grapple"}, {"test": "strength"}):
        said = await tavern.ann("odds", target="Goblin 2", **options)
        assert "a guess at its roll" in said
        assert "Goblin 2's" not in said
    assert "Goblin 2's" in await tavern.gm("odds", target="Goblin 2", character="Kael")


async def test_a_group_is_a_choice_of_its_members(tavern):
    await goblins(tavern)
    for options in ({"target": "Goblin"}, {"target": "enemies", "test": "strength"}):
        said = await tavern.ann.tries("odds", **options)
        assert said.buttons == ["Goblin 1", "Goblin 2", "Goblin 3"]
        assert "%" in await tavern.ann.press(said, "Goblin 2")


async def test_a_test_with_no_tn_gives_the_chances_at_a_few(tavern):
    await tavern.heroes()
    said = await tavern.ann("odds", test="archery")
    # With +4, TN 8 takes a 4 or better, and TN 12 an 8.
    assert said.text.startswith("75.0% to succeed at TN 8")
    assert "TN 12: 41.7%" in said


async def test_so_is_a_group_that_is_attacked(tavern):
    await goblins(tavern)
    refused = await tavern.ann.is_refused("attack", target="Goblins")
    assert "Goblin 3" in await tavern.ann.press(refused, "Goblin 3")
