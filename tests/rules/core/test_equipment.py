"""Gear from the catalog."""

import pytest

from bot.rules.core import equipment
from bot.rules.model import limits
from bot.rules.model.gear import Weapon
from bot.rules.model.sheet import Prosthetic
from bot.rules.model.tables import stock_tables, with_replacements
from bot.text.refusal import Refusal
from tests.rules.support import Game


def names(items):
    return [item.name for item in items]


def test_equipping_again_replaces_an_item_in_its_place():
    assert names(Game().add("Kael", "sword, bow, sword").weapons) == ["Sword", "Bow"]


def test_a_weapon_does_not_displace_a_prosthetic_of_the_same_name():
    lira = Game().add("Lira", prosthetics=[Prosthetic(name="Hook")])
    equipment.give(lira, Weapon(name="Hook"))
    assert names(lira.weapons) == names(lira.prosthetics) == ["Hook"]


def test_the_newest_shield_is_the_one_in_hand():
    assert Game().add("Kael", "soldier kit, buckler").shield.name == "Buckler"


def test_a_full_rack_of_weapons_still_leaves_room_for_armor():
    rack = [Weapon(name=f"Stick {n}") for n in range(limits.GEAR)]
    kael = Game().add("Kael", "helmet", weapons=rack)
    assert names(kael.armor) == ["Helmet"]
    with pytest.raises(Refusal, match="Make room"):
        equipment.give(kael, Weapon(name="Last Straw"))


def test_only_overlapping_pieces_of_one_layer_are_excess():
    kade = Game().add("Kade", "gambeson, mail, brigandine, leather coat, helmet, greaves, shield")
    assert equipment.excess_layers(kade) == ["Brigandine", "Leather Coat"]


@pytest.mark.parametrize("kit", stock_tables().kits)
def test_no_stock_kit_has_excess_layers(kit):
    assert equipment.excess_layers(Game().add("Kael", kit)) == []


def test_a_replaced_row_reaches_stock_gear_but_not_gear_that_was_altered():
    kael = Game().add("Kael", "sword, mace")
    kael.weapons[1].critical_threshold = 8
    equipment.detach_altered(kael, stock_tables())
    rows = {name: {"critical_threshold": 11} for name in ("Sword", "Mace")}
    equipment.follow_catalog(kael, with_replacements({"weapons": rows}))
    assert [weapon.critical_threshold for weapon in kael.weapons] == [11, 8]


def test_editing_one_sheets_gear_leaves_the_catalog_alone():
    kael, tables = Game().add("Kael", "helmet"), with_replacements({})
    equipment.follow_catalog(kael, tables)
    kael.armor[0].covers.clear()
    assert tables.armor["Helmet"].covers == [12]
