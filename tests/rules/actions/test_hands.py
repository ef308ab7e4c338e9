"""Each hand holds one thing, and what leaves a hand lies on the ground (A:407, 411, 694, 1164)."""

import pytest

from bot.formats import statline
from bot.rules import scenes
from bot.rules.core import belongings, movement, states
from bot.rules.model import conditions as c
from bot.rules.model.belongings import Item
from bot.rules.model.character import Character
from bot.rules.model.events import Spent
from bot.rules.model.sheet import Injury
from bot.rules.model.vocabulary import Pace, Side
from tests.rules.actions.duel import MISS, WIN, Duel, refused
from tests.rules.placed import Field
from tests.rules.support import Game

SWORD_AND_SHIELD = {Side.RIGHT: "Sword", Side.LEFT: "Medium Shield"}
READY_MADE = statline.ready_made("heroes") | statline.starter_npcs()


def paid(duel):
    return dict(term[:2] for term in duel.events(Spent)[0].costs)


def on_the_ground(duel):
    return [lying.item.name for lying in duel.fight.lying]


@pytest.mark.parametrize(
    ("gear", "held"),
    [
        ("soldier kit, bow", SWORD_AND_SHIELD),
        ("shield, sword, knife", SWORD_AND_SHIELD),
        ("archer kit, shield", {Side.RIGHT: "Bow", Side.LEFT: "Bow"}),
        ("rogue kit", {Side.RIGHT: "Fighting Knife"}),
        ("claws", {}),
    ],
)
def test_a_new_sheet_starts_with_a_sensible_pair(gear, held):
    assert Game().add("Kael", gear).held == held


def test_an_older_record_holds_the_weapon_last_used_and_loses_no_gear():
    stored = {
        "id": 7,
        "name": "Kael",
        "last_weapon": "Mace",
        "fighter": {"scene": 1, "initiative": 5},
        "weapons": [
            {"name": "Sword", "ready": True, "dropped": False, "lies_at": None},
            {"name": "Axe", "ready": True, "dropped": True, "lies_at": [2, 3]},
            {"name": "Mace", "ready": True, "dropped": False, "lies_at": None},
        ],
        "armor": [{"name": "Buckler", "layer": "shield", "ready": True}],
    }
    kael = Character.model_validate(stored)
    assert kael.held == {Side.RIGHT: "Mace", Side.LEFT: "Buckler"}
    assert [(x.item.name, x.at, x.owner) for x in kael.dropped] == [("Axe", (2, 3), 7)]
    assert len(Character.model_validate(stored | {"fighter": None}).weapons) == 3


def test_changing_between_bow_and_sword_takes_a_draw_each_way():
    duel = Duel("soldier kit, bow, strength 1")
    duel.do("Shoot", 2)
    assert (paid(duel), duel.kael.shield) == ({"Draw": 1, "Nock": 2, "Loose": 2}, None)
    duel.do("Strike", *MISS, weapon="sword")
    assert (paid(duel), duel.kael.held) == ({"Draw": 1, "Strike": 2}, SWORD_AND_SHIELD)


def test_a_kick_leaves_sword_and_shield_in_hand():
    duel = Duel("sword, shield")
    duel.do("Strike", *MISS, weapon="unarmed")
    assert (paid(duel), duel.kael.held) == ({"Strike": 2}, SWORD_AND_SHIELD)


def test_the_shield_gives_way_to_a_grapple_and_a_draw_brings_it_back():
    duel = Duel("sword, shield")
    duel.do("Grapple", *WIN)
    assert (paid(duel), duel.kael.shield) == ({"Stow": 1, "Grapple": 2}, None)
    duel.do("Strike", *MISS)
    assert (paid(duel), duel.kael.shield) == ({"Strike": 2}, None)
    duel.do("Release")
    duel.alone("Draw")
    assert duel.kael.held == SWORD_AND_SHIELD


def test_a_hold_that_the_gm_sets_takes_a_hand_too():
    duel = Duel("sword, shield")
    duel.give(duel.brom, c.GRAPPLED, duel.kael)
    duel.settle()
    assert (duel.kael.held, duel.kael.gripping) == ({Side.RIGHT: "Sword"}, [Side.LEFT])


def test_first_aid_between_fights_leaves_the_shield_up():
    duel = Duel("sword, shield", in_scene=False)
    duel.give(duel.brom, c.BLEEDING)
    duel.do("First Aid", 11)
    assert duel.kael.held == SWORD_AND_SHIELD


@pytest.mark.parametrize("second", ["Crush Windpipe", "Suffocate", "Grapple", "Strike"])
def test_both_arms_on_one_throat_leave_none_for_anyone_else(second):
    duel = Duel("sword", foes=[""])
    duel.do("Crush Windpipe", *WIN)
    with refused("hand"):
        duel.act(duel.kael, second, duel.foes[0])


def test_one_arm_each_chokes_two():
    duel = Duel(foes=[""])
    for victim in (duel.brom, duel.foes[0]):
        duel.act(duel.kael, "Crush Windpipe", victim, dice=WIN, option="one arm")
    assert [victim.has(c.CHOKED) for victim in (duel.brom, duel.foes[0])] == [True, True]


def test_an_entangled_sword_arm_leaves_the_shield_working():
    duel = Duel("whip", "sword, shield")
    duel.do("Entangle", *WIN, option="arm")
    assert (duel.brom.held_weapon, duel.brom.shield.name) == (None, "Medium Shield")
    duel.next_turn()
    with refused("Entangled Arm"):
        duel.reply("Strike", weapon="sword")


def test_an_entangled_shield_arm_leaves_the_sword_working():
    duel = Duel("whip", "sword, shield")
    duel.do("Entangle", *WIN, option="arm", locations=[7], by_gm=True)
    assert (duel.brom.held_weapon.name, duel.brom.shield) == ("Sword", None)


def test_a_lost_hand_lets_go_of_a_bow():
    duel = Duel("bow")
    duel.kael.injuries.append(Injury(name="Loss of Hand", hands_lost=1))
    duel.settle()
    assert duel.kael.held == {}


def test_a_foes_mace_is_yours_once_you_pick_it_up():
    duel = Duel(brom="mace")
    duel.do("Disarm", 7, 5)
    duel.alone("Pick Up", option="mace")
    duel.do("Strike", *MISS)
    assert (duel.checks[0].roll.label, on_the_ground(duel)) == ("Mace", [])
    assert duel.brom.weapons == []


def test_claws_cannot_be_knocked_away():
    with refused("no weapon in hand"):
        Duel(brom="claws").do("Disarm")


def test_what_was_dropped_is_gathered_when_the_scene_ends():
    duel = Duel(brom="sword, shield, knife")
    duel.do("Disarm", *WIN, defense="unarmed combat")
    scenes.end(duel.play, duel.fight)
    assert [weapon.name for weapon in duel.brom.weapons] == ["Sword", "Knife"]
    assert (duel.brom.held, on_the_ground(duel)) == (SWORD_AND_SHIELD, [])


@pytest.mark.parametrize("weapon", ["throwing knife", "shuriken", "stone", "hatchet"])
@pytest.mark.parametrize("in_scene", [True, False])
def test_your_only_weapon_is_thrown_once(weapon, in_scene):
    duel = Duel(weapon, in_scene=in_scene)
    duel.do("Throw", 2)
    with refused("on the ground"):
        duel.do("Throw")


def test_thrown_knives_lie_where_they_fell_and_all_come_back():
    field = Field(READY_MADE["Rogue"]["stats"], apart=2)
    knife = field.kael.weapons[1]
    field.do("Double Throw", 1, 1)
    assert [lying.at for lying in field.fight.lying] == [(2, 0), (2, 0)]
    assert belongings.supply(field.kael, knife) == 4
    scenes.end(field.play, field.fight)
    assert belongings.supply(field.kael, knife) == 6


def test_a_torch_takes_a_hand_like_anything_else():
    duel = Duel("sword, bow")
    duel.kael.items.append(Item(name="Torch"))
    duel.alone("Draw", option="torch")
    assert duel.kael.held == {Side.RIGHT: "Sword", Side.LEFT: "Torch"}
    duel.do("Shoot", 2)
    assert set(duel.kael.held.values()) == {"Bow"}


@pytest.mark.parametrize("name", READY_MADE)
def test_no_ready_made_character_is_slowed_by_their_gear(name):
    game = Game()
    character = game.add(name, READY_MADE[name]["stats"])
    assert movement.effective_speed(character, game.play.tables) == character.rating("speed")


def test_a106_a_weakling_in_plate_with_a_siege_crossbow_is_overloaded():
    game = Game()
    weakling = game.add("Kael", "strength -3, knight kit, siege crossbow")
    assert movement.load_tier(weakling, game.play.tables)[0] == "overloaded"


def test_a315_someone_who_is_dragged_is_a_load_until_let_go():
    duel = Duel("strength -2, speed 2", "knight kit")
    tables = duel.play.tables
    duel.do("Grapple", 11, 2)
    # Overloaded is Speed -4, which leaves -2.
    assert movement.yards(duel.kael, Pace.DOUBLE_TIME, tables) == 3
    assert movement.most_ap(duel.kael, tables) == 7
    states.let_go(duel.play, duel.kael)
    duel.settle()
    assert movement.yards(duel.kael, Pace.DOUBLE_TIME, tables) == 18
