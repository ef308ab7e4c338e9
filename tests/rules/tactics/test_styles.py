"""What each tactic does, and what any fighter sees to first."""

import pytest

from bot.rules.core import distance, litter, states
from bot.rules.model import conditions as c
from bot.rules.model.maps import DoorState
from bot.rules.model.sheet import Spell, Tactic, Wound
from bot.rules.model.vocabulary import Level
from bot.rules.tactics import styles
from tests.rules.tactics.arena import Arena

TWO_ROOMS = "######### #...#...# #...+...# #...#...# #########"


@pytest.mark.parametrize(
    ("name", "stats", "tactic"),
    [
        ("Thug", "", Tactic.BRAWLER),
        ("Captain", "", Tactic.BRAWLER),
        ("Poacher", "", Tactic.SKIRMISHER),
        ("Guard", "", Tactic.GUARD),
        ("Wolf", "", Tactic.BEAST),
        ("Clerk", "discipline -1", Tactic.COWARD),
        ("Boxer", "discipline -1, unarmed combat 1", Tactic.BRAWLER),
    ],
)
def test_a_sheets_gear_suggests_its_tactic_until_the_gm_chooses(name, stats, tactic):
    foe = Arena(None).foe(name, stats=stats)
    assert styles.tactic_of(foe) is tactic
    foe.tactic = Tactic.SKIRMISHER
    assert styles.tactic_of(foe) is Tactic.SKIRMISHER


def test_a_brawler_closes_and_spends_its_ap_on_blows():
    arena = Arena()
    thug = arena.foe("Thug", "A5")
    arena.hero("Soldier", "E5")
    assert arena.turn_of(thug) == ["Walk", "attacks Soldier", "attacks Soldier"]


def test_brawlers_gang_up():
    arena = Arena()
    thug, friend = arena.foe("Thug", "C5"), arena.foe("Friend", "G3", "club")
    arena.hero("Near", "C7", "club")
    friend.fighter.last_target = arena.hero("Beset", "F3", "club").id
    assert "attacks Beset" in arena.turn_of(thug)


def test_with_no_squares_everyone_is_in_reach():
    arena = Arena(None)
    thug = arena.foe("Thug")
    arena.hero("Soldier")
    assert arena.turn_of(thug) == ["attacks Soldier"] * 2


def test_a_beast_goes_for_the_weak():
    arena = Arena()
    wolf = arena.foe("Wolf", "A5")
    arena.hero("Whole", "C5", "club")
    arena.hero("Hurt", "H5", "club", physical_trauma=[Wound(level=Level.SEVERE)])
    assert "attacks Hurt" in arena.turn_of(wolf)


def test_a_skirmisher_keeps_away_and_shoots():
    arena = Arena()
    poacher = arena.foe("Poacher", "J5")
    soldier = arena.hero("Soldier", "M5")
    assert "shoots at Soldier" in arena.turn_of(poacher)
    assert distance.feet(arena.play, poacher, soldier) >= 35


def test_a_skirmisher_takes_cover():
    arena = Arena("." * 14 + " ..=........... " + "." * 14)
    poacher = arena.foe("Poacher", "B1")
    archer = arena.hero("Archer", "N3")
    assert "shoots at Archer" in arena.turn_of(poacher)
    assert arena.play.ground_of(poacher).gives_cover(archer.at, poacher.at)


def test_a_crossbow_is_reloaded():
    arena = Arena(None)
    foe = arena.foe("Sniper", stats="speed 1, archery 1, crossbow")
    arena.hero("Soldier")
    foe.weapons[0].loaded = False
    assert arena.turn_of(foe) == ["Reload", "shoots at Soldier"]


def test_with_no_arrows_left_it_draws_its_knife():
    arena = Arena(None)
    poacher = arena.foe("Poacher")
    arena.hero("Soldier")
    poacher.weapons[0].ammunition = 0
    assert arena.turn_of(poacher) == ["attacks Soldier"] * 2
    assert poacher.held_weapon.name == "Knife"


def test_it_takes_the_weapon_with_the_better_odds():
    arena = Arena(None)
    foe = arena.foe("Bandit", stats="armed combat 2, walking stick, sword")
    arena.hero("Soldier")
    arena.turn_of(foe)
    assert foe.held_weapon.name == "Sword"


def test_a_guard_holds_a_door_until_it_is_wounded():
    arena = Arena("############ #..+.......# ############")
    guard = arena.foe("Guard", "E2")
    arena.hero("Archer", "J2")
    assert arena.turn_of(guard) == ["Defensive Stance"]
    guard.physical_trauma.append(Wound(level=Level.MINOR))
    assert "attacks Archer" in arena.turn_of(guard)


def test_a_guard_keeps_to_its_leader():
    arena = Arena()
    guard = arena.foe("Guard", "D5")
    captain = arena.foe("Captain", "A5", leader=True)
    arena.hero("Soldier", "I5")
    arena.turn_of(guard)
    assert guard.has(c.BODYGUARD, other=captain)


def test_a_coward_runs():
    arena = Arena()
    thug = arena.foe("Thug", "J5", tactic=Tactic.COWARD)
    soldier = arena.hero("Soldier", "M5")
    assert arena.turn_of(thug)[0] == "turns to run"
    assert thug.gave_up
    assert distance.feet(arena.play, thug, soldier) > 40


def test_it_stands_up_and_fetches_its_weapon():
    arena = Arena()
    thug = arena.foe("Thug", "C5")
    arena.hero("Soldier", "D5")
    states.gain(arena.play, thug, c.PRONE)
    litter.let_fall(arena.play, thug, "Club", thug.at)
    assert arena.turn_of(thug) == ["Change Stance", "Pick Up", "attacks Soldier"]


def test_it_tries_to_break_a_hold_and_then_fights_on():
    arena = Arena()
    thug = arena.foe("Thug", "C5")
    states.gain(arena.play, thug, c.GRAPPLED, arena.hero("Wrestler", "D5"))
    assert arena.turn_of(thug) == ["strains against Wrestler", "attacks Wrestler"]


def test_it_opens_a_door_to_find_the_enemy():
    arena = Arena(TWO_ROOMS)
    thug = arena.foe("Thug", "C3")
    arena.hero("Soldier", "G3")
    done = arena.turn_of(thug)
    assert done.index("opens a door") < done.index("attacks Soldier")


@pytest.mark.parametrize(
    ("name", "state"), [("Wolf", DoorState.CLOSED), ("Thug", DoorState.LOCKED)]
)
def test_paws_open_no_door_and_hands_no_lock(name, state):
    arena = Arena(TWO_ROOMS)
    arena.fight.map.doors[0] = state
    foe = arena.foe(name, "C3")
    arena.hero("Soldier", "G3")
    arena.turn_of(foe)
    assert arena.fight.map.doors[0] is state


def test_it_goes_round_a_crowd():
    arena = Arena()
    thug = arena.foe("Thug", "C5")
    for at in ("D4", "D5", "D6"):
        arena.foe(f"Friend {at}", at, "club")
    arena.hero("Soldier", "E5")
    assert "attacks Soldier" in arena.turn_of(thug)


def test_where_there_is_no_way_it_shoots():
    arena = Arena("..v.. ..v.. ..v..")
    foe = arena.foe("Bandit", "A2", "speed 2, sword, bow")
    arena.hero("Soldier", "E2")
    assert "shoots at Soldier" in arena.turn_of(foe)


BREATH = {
    "only": ["Drake"],
    "area": 10,
    "skill": "Spirit",
    "tn": 4,
    "effects": [{"wound": "severe"}],
}


def test_it_uses_its_own_power_but_not_on_a_friend():
    arena = Arena(actions={"Breath": BREATH})
    drake = arena.foe("Drake", "A5", "spirit 3, claws")
    arena.hero("Soldier", "F5")
    assert arena.choice(drake)[0] == "use Breath on Soldier"
    arena.foe("Thug", "F6")
    assert "Breath" not in arena.choice(drake)[0]


def test_a_power_that_costs_nothing_is_used_once_a_turn():
    howl = {"only": ["Wolf"], "ap": 0, "effects": [{"horror": 1}]}
    arena = Arena(None, actions={"Howl": howl})
    wolf, thug = arena.foe("Wolf"), arena.foe("Thug")
    arena.hero("Soldier")
    assert arena.turn_of(wolf).count("Howl on Soldier") == 1
    assert arena.turn_of(thug) == ["attacks Soldier"] * 2


def test_it_casts_a_spell_that_harms_unless_the_drain_would_break_it():
    arena = Arena(None)
    bolt = Spell(name="Bolt", level=Level.SEVERE, drain=Level.UNSTABLE)
    witch = arena.foe("Witch", stats="spiritual practices 3", spells=[bolt])
    arena.hero("Soldier")
    states.gain(arena.play, witch, c.RESOLUTE)
    assert arena.choice(witch)[0] == "use Bolt on Soldier"
    witch.mental_trauma = [Wound(level=Level.UNSTABLE)] * 2
    assert arena.choice(witch)[0] == "attack Soldier"


@pytest.mark.parametrize("merciless", [False, True])
def test_the_fallen_are_finished_off_only_if_the_gm_chose_that(merciless):
    arena = Arena()
    thug = arena.foe("Thug", "A5", merciless=merciless)
    states.gain(arena.play, arena.hero("Fallen", "B5", "club"), c.UNCONSCIOUS)
    arena.hero("Soldier", "T5")
    assert ("attacks Fallen" in arena.turn_of(thug)) == merciless
