import pytest

from bot.rules import scenes
from bot.rules.model import conditions as c
from bot.rules.model.vocabulary import Location
from tests.rules.actions.duel import MISS, WIN, Duel, refused, wounds


def behind(kael="knife", brom="", **others):
    duel = Duel(kael, brom, **others)
    duel.do("Reposition", *WIN)
    return duel


@pytest.mark.parametrize("action", ["Backstab", "Cut Throat"])
def test_an_attack_from_behind_takes_rear_position(action):
    with refused("Reposition first: 2 AP"):
        Duel("knife").do(action)


@pytest.mark.parametrize(("die", "level"), [(8, "severe"), (9, "critical")])
def test_backstab_lowers_the_critical_threshold_by_3(die, level):
    duel = behind()
    duel.do("Backstab", die, 5, 10)
    assert wounds(duel.brom) == [level]


def test_a_backstabbed_foe_turns_around():
    duel = behind()
    duel.do("Backstab", *MISS)
    with refused("must be behind"):
        duel.do("Backstab")


def test_a_rear_hold_allows_backstab_after_backstab():
    duel = behind()
    duel.do("Grapple", *WIN)
    duel.do("Backstab", *MISS)
    duel.do("Backstab", *MISS)
    assert duel.tn == 8


def cut(**others):
    duel = behind(**others)
    duel.do("Cut Throat", *WIN)
    return duel


def test_cut_throat_is_critical_with_fatal_bleeding_and_no_rad():
    brom = cut().brom
    assert (wounds(brom), brom.owed) == (["critical"], [])
    assert brom.has(c.FATAL_BLEEDING)


def test_fatal_bleeding_kills_as_the_victims_third_turn_ends():
    duel = cut()
    for _ in range(3):
        duel.until(duel.brom)
    assert duel.brom.alive
    duel.next_turn()
    assert (duel.brom.status, duel.brom.owed) == ("dead", [])


def test_fatal_bleeding_keeps_ticking_on_the_unconscious():
    duel = cut()
    duel.give(duel.brom, c.UNCONSCIOUS)
    for alive in (True, True, False):
        duel.next_turn()
        assert duel.brom.alive is alive


def test_the_gm_can_skip_fatal_bleeding_to_its_end():
    duel = cut()
    scenes.skip_ahead(duel.play, duel.brom)
    assert not duel.brom.alive


@pytest.mark.parametrize(("die", "bleeding"), [(8, True), (9, False)])
def test_first_aid_stops_fatal_bleeding_at_tn_12(die, bleeding):
    duel = cut(kael="knife, medicine 3")
    duel.do("First Aid", die)
    assert duel.brom.has(c.FATAL_BLEEDING) is bleeding


def test_bleeding_adds_a_minor_wound_every_third_round():
    duel = Duel()
    duel.give(duel.brom, c.BLEEDING)
    counts = []
    for _ in range(6):
        duel.until(duel.kael)
        counts.append(len(wounds(duel.brom)))
    assert counts == [0, 0, 1, 1, 1, 2]


def test_a_failed_cut_throat_spends_the_opening_even_from_a_rear_hold():
    duel = behind()
    duel.do("Grapple", *WIN)
    duel.do("Cut Throat", *MISS)
    with refused("must be behind"):
        duel.do("Cut Throat")


@pytest.mark.parametrize(
    ("kael", "brom", "why"), [("knife", "gorget", "neck is armored"), ("club", "", "takes a blade")]
)
def test_cut_throat_takes_a_blade_and_a_bare_neck(kael, brom, why):
    with refused(why):
        behind(kael, brom).do("Cut Throat")


def test_cutting_a_helpless_throat_is_an_execution():
    duel = Duel("knife")
    duel.give(duel.brom, c.UNCONSCIOUS)
    with refused("Establish Execution Position first"):
        duel.do("Cut Throat")


def test_a_neck_break_drops_the_unaware_with_a_roll_against_death():
    duel = Duel()
    duel.give(duel.brom, c.UNAWARE)
    duel.do("Neck Break", 10)
    assert (wounds(duel.brom), duel.brom.owed) == (["critical"], ["death"])
    assert duel.brom.has(c.UNCONSCIOUS)


@pytest.mark.parametrize("state", [c.UNAWARE, c.SURPRISED])
def test_a_failed_neck_break_alerts_the_victim(state):
    duel = Duel()
    duel.give(duel.brom, state)
    duel.do("Neck Break", 9)
    with refused("Rear Grapple first: 2 AP"):
        duel.do("Neck Break")


@pytest.mark.parametrize(("bonus", "level"), [(3, "severe"), (4, "critical")])
def test_a_resisted_neck_break_lowers_the_critical_threshold_by_3(bonus, level):
    duel = Duel()
    duel.give(duel.brom, c.GRAPPLED, duel.kael, grip=c.Grip.REAR)
    duel.do("Neck Break", *WIN, bonus=bonus)
    assert [(w.level, w.location) for w in duel.brom.physical_trauma] == [(level, Location.NECK)]


def test_an_execution_position_takes_a_helpless_target_or_the_gms_word():
    duel = Duel("sword")
    with refused("can still resist"):
        duel.do("Take Hostage")
    duel.do("Take Hostage", force=True)
    assert duel.brom.has(c.HOSTAGE, other=duel.kael)


def test_a_hostage_can_break_free():
    duel = Duel("sword")
    duel.do("Take Hostage", force=True)
    duel.next_turn()
    with refused("Break Hold first"):
        duel.act(duel.brom, "Walk")
    duel.act(duel.brom, "Break Hold", dice=WIN)
    assert not duel.brom.conditions


def test_execute_takes_an_execution_position():
    with refused("Establish Execution Position first: 2 AP"):
        Duel("sword").do("Execute")


def hostage(kael="sword", **options):
    """Kael has Brom at his mercy, while a foe lies in wait."""
    duel = Duel(kael, foes=["sword"])
    duel.until(duel.foes[0])
    duel.act(duel.foes[0], "Lay in Wait", option="Kael strikes")
    duel.give(duel.brom, c.UNCONSCIOUS)
    duel.do("Take Hostage", **options)
    return duel, duel.foes[0]


def test_certain_death_needs_no_roll():
    duel, _ = hostage()
    duel.alone("Execute")
    assert duel.brom.alive
    assert duel.kael.pending.chooser is None
    duel.answer(duel.kael, "Certain Death")
    assert duel.brom.status == "dead"


def test_an_execution_that_nobody_rules_on_is_stayed():
    duel, _ = hostage()
    duel.alone("Execute")
    duel.next_turn()
    assert (duel.brom.alive, duel.brom.physical_trauma) == (True, [])
    assert duel.brom.has(c.HOSTAGE)


def test_the_gm_can_rule_in_the_order_unless_someone_may_interrupt():
    duel = Duel("sword")
    duel.do("Take Hostage", force=True)
    duel.alone("Execute", option="certain death", by_gm=True)
    assert not duel.brom.alive
    duel, _ = hostage()
    duel.alone("Execute", option="certain death", by_gm=True)
    assert duel.brom.alive
    assert duel.offers == ["Interrupt"]


def test_the_execution_uses_the_weapon_that_made_the_threat():
    duel, _ = hostage("club, crossbow", weapon="crossbow")
    duel.alone("Execute")
    duel.answer(duel.kael, "Certain Death")
    assert not duel.kael.weapons[1].loaded


def test_putting_the_weapon_away_ends_the_position():
    duel, _ = hostage()
    duel.alone("Stow", weapon="sword")
    assert not duel.brom.has(c.HOSTAGE)


@pytest.mark.parametrize(
    ("action", "dice", "saved"),
    [
        ("Disarm", WIN, True),
        ("Push Back", WIN, True),
        ("Strike", (*WIN, 10), True),
        ("Strike", (5, 5, 10), False),
    ],
    ids=["disarmed", "pushed away", "felled", "only wounded"],
)
def test_an_interruption_saves_the_hostage_only_by_stopping_the_captor(action, dice, saved):
    duel, rescuer = hostage()
    duel.alone("Execute")
    duel.act(rescuer, "Interrupt")
    duel.act(rescuer, action, duel.kael, dice=dice)
    duel.next_turn()
    if duel.kael.pending:
        duel.answer(duel.kael, "Certain Death")
    assert duel.brom.alive is saved


def test_laying_in_wait_passes_the_turn_and_keeps_its_ap():
    duel = Duel("speed 0")
    duel.do("Aim")
    duel.alone("Lay in Wait")
    assert duel.fight.current == [duel.brom.id]
    with refused("Interrupt first"):
        duel.do("Strike")
    duel.alone("Brief Utterance")
    duel.alone("Interrupt")
    duel.do("Strike", *MISS)
    assert (duel.tn, duel.kael.fighter.ap) == (10, 0)


def test_the_interrupted_turn_goes_on_afterward():
    duel = Duel()
    duel.alone("Lay in Wait")
    duel.act(duel.brom, "Brace")
    duel.alone("Interrupt")
    duel.next_turn()
    assert (duel.fight.current, duel.brom.fighter.ap) == ([duel.brom.id], 3)
    assert duel.brom.has(c.BRACED)


def test_an_interrupted_turn_is_over_for_someone_who_fell():
    duel = Duel("sword", allies=[""])
    duel.alone("Lay in Wait")
    duel.alone("Interrupt")
    duel.do("Strike", *WIN, 10)
    duel.next_turn()
    assert duel.fight.current == [duel.allies[0].id]


def test_an_unused_wait_ends_with_a_fresh_turn():
    duel = Duel("speed 0")
    duel.alone("Lay in Wait")
    duel.next_turn()
    assert (duel.kael.conditions, duel.kael.fighter.ap) == ([], 5)
    with refused("not Laying in Wait"):
        duel.alone("Interrupt")


def test_waiting_does_not_hasten_a_countdown():
    duel = Duel()
    duel.alone("Lay in Wait")
    duel.give(duel.kael, c.FATAL_BLEEDING)
    for _ in range(3):
        duel.until(duel.kael)
    assert duel.kael.alive
    duel.next_turn()
    assert not duel.kael.alive


def test_waiting_does_not_stretch_the_one_shaken_a_turn():
    duel = Duel()
    duel.do("Insulting Gesture", *WIN)
    duel.alone("Lay in Wait")
    assert not duel.brom.has(c.TAUNTED)
