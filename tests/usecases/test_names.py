"""A name is read as its writer meant it, or refused."""

import pytest

from bot.rules.actions.book.catalog import BOOK
from bot.text.names import index_of
from bot.text.refusal import Refusal
from bot.usecases.autocomplete import Subject, value_of


async def status(tavern, name):
    return (await tavern.sheet(name))["status"]


@pytest.mark.parametrize("typed", ["Goblin #1", "goblin#1", "#1", "gob 1"])
async def test_a_number_in_a_name_is_never_a_record_id(tavern, typed):
    await tavern.heroes()
    await tavern.gm("npc add", name="Goblin", count=3)
    await tavern.gm("harm death", target=typed)
    assert (await status(tavern, "Goblin 1"), await status(tavern, "Kael")) == ("dead", "alive")


async def test_numbers_match_whole(tavern):
    await tavern.gm("npc add", name="Goblin", count=10)
    await tavern.gm("npc remove", target="Goblin 1")
    said = await tavern.gm.is_refused("harm death", target="Goblin 1")
    assert "No character matches “Goblin 1”" in said
    assert await status(tavern, "Goblin 10") == "alive"
    assert "Goblin 10" in await tavern.gm.suggestions("harm death", "target", "Goblin 1")


@pytest.mark.parametrize("typed", ["Guard 1", "g 2", "Guard 1 2", "guard1"])
def test_part_of_a_number_matches_nothing(typed):
    with pytest.raises(Refusal, match="No guard matches"):
        index_of("guard", ["Guard 12", "Guard 21"]).pick(typed)


async def test_a_name_may_end_in_a_hash_and_a_number(tavern):
    await tavern.heroes()
    await tavern.gm("npc add", name="Clone #2", stats="ppp 1")
    await tavern.gm("harm death", target="Clone #2")
    assert (await status(tavern, "Clone #2"), await status(tavern, "Brom")) == ("dead", "alive")


async def test_a_suggestion_works_when_sent_as_its_label(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    label = (await tavern.ann.suggestions("act", "action", "aim", target="Brom"))[0]
    assert label.startswith("Aim · ")
    await tavern.ann("act", action=label, target="Brom", weapon="Bow")
    assert "aiming" in await tavern.conditions("Kael")
    assert "with Bow" in await tavern.ann("odds", target="Brom")


async def test_every_action_label_stands_for_its_action(tavern):
    await tavern.heroes()
    for action in BOOK.actions:
        labels = await tavern.ann.suggestions("act", "action", action.name)
        assert action in [BOOK.action(value_of(Subject.ACTION, one)).action for one in labels]


async def test_the_command_narrows_a_short_name(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await tavern.gm("gm effect", name="Restrained", target="Brom", by="Kael")
    await tavern.gm("grapple", action="throw", character="Kael", dice="11 2 3 3 3")
    assert "prone" in await tavern.conditions("Brom")
    assert not any(weapon["dropped"] for weapon in (await tavern.sheet("Kael"))["weapons"])


@pytest.mark.parametrize("word", ["All", "ALL", " all "])
async def test_all_is_all_in_any_case(tavern, word):
    await tavern.heroes()
    await tavern.gm("harm wound", target="Kael", level="minor")
    await tavern.gm("gm effect", name="Prone", target="Kael")
    await tavern.gm("heal level", target="Kael", level=word)
    await tavern.gm("heal condition", target="Kael", condition=word)
    assert await tavern.wounds("Kael") + await tavern.conditions("Kael") == []


async def test_a_list_skips_and_names_those_to_whom_it_does_not_apply(tavern):
    await tavern.heroes()
    await tavern.gm("harm wound", target="Brom", level="minor")
    said = await tavern.gm("heal wound", target="party")
    assert "Skipped, since it does not apply: Kael." in said
    assert await tavern.wounds("Brom") == []
    assert "has no wounds" in await tavern.gm.is_refused("heal wound", target="party")


async def test_dismounting_the_party_skips_those_on_foot(tavern):
    await tavern.heroes()
    await tavern.gm("chase mount", character="Brom", speed=4)
    assert "does not apply: Kael" in await tavern.gm("chase mount", character="party")
    assert (await tavern.sheet("Brom"))["mount"] is None
