"""A creature's own power is its alone, and unknown until it is used before the players."""

import pytest

from tests.tavern import choices, text_of
from tests.usecases.gm.onlooker import marks_in, pried

DRAIN = {"name": "Zzqdrain", "against": "defense", "skill": "ppp", "condition": "Zzqrot"}


@pytest.fixture
async def lair(tavern):
    """The Boss is up."""
    await tavern.heroes()
    await tavern.gm("npc add", name="Boss", template="Thug")
    await tavern.gm("tables condition", name="Zzqrot", modifier=1)
    await tavern.gm("tables action", only="Boss", **DRAIN)
    await tavern.scene("Boss", "Kael", "Brom")
    return tavern


async def looked_up(tavern):
    asks = [("rules", {"topic": topic}) for topic in ("actions", "conditions", "zz", "house")]
    asks += [(name, {"action": "zz", "target": "Boss"}) for name in ("act", "attack", "odds")]
    answers = [(await tavern.ann.tries(name, **options)).text for name, options in asks]
    menu = await tavern.ann.press(tavern.tracker(), "Act…")
    offered = str([tavern.turn_card().components, menu.message.components])
    return "\n".join([*answers, offered, await pried(tavern, tavern.ann, "Boss")])


async def test_players_cannot_find_it_or_name_it(lair):
    await lair.gm("scene next")
    assert marks_in(await looked_up(lair)) == []
    assert not any("House" in label for label in choices(lair.turn_card()))
    real, made_up = [await lair.ann.is_refused("act", action=x) for x in ("Zzqdrain", "Zzqdrein")]
    assert real.text == made_up.text.replace("Zzqdrein", "Zzqdrain")


async def test_once_it_is_used_on_them_they_can_look_it_up_but_not_use_it(lair):
    panel = await lair.gm.press(lair.turn_card(), "Run turn")
    lair.load(11, 2)
    await lair.gm.choose(await lair.gm.choose(panel, "Zzqdrain"), "Kael")
    assert await lair.conditions("Kael") == ["zzqrot"]
    assert "Zzqrot" in await lair.ann("rules", topic="Zzqdrain")
    await lair.gm("scene next")
    assert "Zzqdrain" not in str(lair.turn_card().components)
    assert "no such power" in await lair.ann.is_refused("act", action="Zzqdrain", target="Boss")
    await lair.gm.undo()
    await lair.gm.undo()
    await lair.ann.is_refused("rules", topic="Zzqdrain")


async def test_used_unseen_it_stays_unknown_until_it_is_revealed(lair):
    await lair.gm("npc set", target="Boss", hidden=True)
    lair.load(2, 11)
    said = await lair.gm.dm("act", action="Zzqdrain", target="Kael", character="Boss", force=True)
    await lair.ann.is_refused("rules", topic="Zzqdrain")
    await lair.gm("npc set", target="Boss", hidden=False)
    await lair.gm.press(said, "Reveal")
    await lair.ann("rules", topic="Zzqdrain")


async def test_a_templates_power_is_every_copys_and_goes_through_an_export(tavern):
    await tavern.heroes()
    await tavern.gm("tables action", name="Howl", only="Wolf", effects="say It howls")
    await tavern.gm("npc add", name="Fang", template="Wolf", count=2)
    await tavern.gm("npc add", name="Thug")
    export = await (await tavern.gm("gm export")).file()
    await tavern.gm("npc remove", target="Fang")
    await tavern.gm("gm import", file=("server.json", export), replace=True)
    assert "It howls" in await tavern.gm("act", action="Howl", character="Fang 2")
    assert "no such power" in await tavern.gm.is_refused("act", action="Howl", character="Thug")


async def test_a_heros_own_power_is_on_their_card_alone(tavern):
    await tavern.heroes()
    await tavern.gm("tables action", name="Rally", only="Kael", effects="say To me")
    await tavern.scene("Kael", "Brom")
    await tavern.ann.choose(tavern.turn_card(), "Rally")
    assert "Rally" in text_of(tavern.turn_card())
    await tavern.gm("scene next")
    assert "Rally" not in choices(tavern.turn_card())


async def test_one_roll_is_set_against_each_of_several_targets(lair):
    sweep = {"against": "defense", "skill": "ppp", "effects": "Prone, self Winded", "targets": 2}
    await lair.gm("tables action", name="Tail Sweep", only="Boss", **sweep)
    lair.load(8, 2, 11)
    await lair.gm("act", action="Tail Sweep", target="Kael, Brom")
    assert [await lair.conditions(x) for x in ("Kael", "Brom")] == [["prone"], []]
    assert await lair.conditions("Boss") == ["winded"]


@pytest.mark.parametrize(("aim", "caught"), [({}, "Kael"), ({"at": "L2"}, "Brom")])
async def test_an_area_calls_for_a_horror_test_from_all_who_are_in_it(lair, aim, caught):
    await lair.gm("tables action", name="Wail", only="Boss", area=10, effects="horror 6 impaired")
    for name, square in (("Boss", "B2"), ("Kael", "D2"), ("Brom", "K2")):
        await lair.gm("scene place", target=name, at=square)
    lair.load(2)
    assert "The Supernatural" in await lair.gm("act", action="Wail", **aim)
    for name in ("Kael", "Brom"):
        assert await lair.wounds(name, "mental") == (["impaired"] if name == caught else [])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"only": "Bos, Nobody"}, "Nobody"),
        ({"area": 10, "targets": 3}, "both area and targets"),
        ({"area": 10, "carries": "touch"}, "voice or sight"),
        ({"effects": "horror 13"}, "No horror matches"),
        ({"effects": "horror 6 severe"}, "shaken to broken"),
        ({"effects": "self horror 6"}, "only befall the target"),
    ],
)
async def test_a_bad_definition_is_refused_with_its_cause(lair, options, cause):
    assert cause in await lair.gm.is_refused("tables action", name="Wail", **options)
