"""A menu says what sets each choice apart, and answers where the player is looking."""

import pytest

from bot.rules.actions.book.catalog import BOOK
from bot.rules.actions.book.gists import gist
from tests.tavern import selects, text_of

_ROOM_BESIDE_A_PRICE = 75


def details(message):
    options = (option for select in selects(message) for option in select["options"])
    return {option["label"]: option.get("description") for option in options}


def test_every_action_has_a_short_gist_of_its_own():
    gists = [gist(action) for action in BOOK.actions]
    assert len(set(gists)) == len(gists)
    assert [x for x in gists if not 0 < len(x) <= _ROOM_BESIDE_A_PRICE] == []
    assert [x for x in gists if "Normal damage" in x or "The actor" in x] == []


async def test_shots_are_told_apart_in_the_menu(tavern):
    await tavern.heroes()
    await tavern.ann("sheet edit", stats="speed 4, throwing knife")
    await tavern.scene("Kael", "Brom")
    menu = details((await tavern.ann.choose(tavern.turn_card(), "More: Ranged")).message)
    assert "One plain shot" in menu["Loose"]
    assert "2 to 4 shots" in menu["Rapid Fire"]
    assert "with an arrow" in menu["Arrow Stab"]
    assert "past cover" in menu["Ricochet Throw"]


@pytest.mark.parametrize(("spell", "die"), [("Firebolt", 11), ("Firebolt", 2), ("Doom", 11)])
async def test_a_spell_is_cast_by_name_in_two_taps(tavern, spell, die):
    ann = tavern.ann
    await tavern.heroes()
    await ann("sheet spell", name="Firebolt", level="minor", type="fire")
    await ann("sheet spell", name="Doom", level="minor", power=1)
    await tavern.scene("Kael", "Brom")
    assert "Minor Fire" in details(tavern.turn_card())["Cast Firebolt"]
    step = await ann.choose(tavern.turn_card(), f"Cast {spell}")
    assert spell in step
    tavern.load(die)
    assert spell in await ann.choose(step, "Brom")
    assert spell in text_of(tavern.turn_card())


@pytest.mark.parametrize(
    ("taps", "result"),
    [(("Grapple", "Guard"), "Grappled"), (("Aim", "Guard", "Head"), "Aiming")],
)
async def test_a_menus_result_takes_the_menus_place(tavern, taps, result):
    await tavern.heroes()
    await tavern.gm("npc add", name="Guard")
    await tavern.scene("Kael", "Brom", "Guard")
    step = tavern.turn_card()
    tavern.load(11, 2)
    for label in taps:
        step = await tavern.ann.choose(step, label)
    assert (result in step, step.private) == (True, True)
    assert "It is on the turn card" not in step


async def test_picking_a_weapon_says_which(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    step = await tavern.ann.choose(await tavern.ann.press(tavern.turn_card(), "Weapon"), "Bow")
    assert "Kael will attack with: Bow" in step
