import pytest

from bot.rules.harm import blows
from bot.rules.model import conditions as c
from bot.rules.model.sheet import Spell
from tests.rules.actions.duel import MISS, WIN, Duel, hurt, refused, wounds


@pytest.mark.parametrize(("favor", "kind"), [(1, "Modest"), (2, "Substantial"), (3, "Extraord")])
def test_a_granted_prayer_burns_its_favor(favor, kind):
    duel = Duel("favor 3")
    duel.alone("Pray", amount=favor)
    assert duel.kael.favor == 3
    duel.answer(duel.kael, "Grant")
    assert duel.kael.favor == 3 - favor
    assert kind in duel.said


def test_a_prayer_that_the_gm_does_not_grant_burns_nothing():
    duel = Duel("favor 3")
    duel.alone("Pray")
    duel.next_turn()
    assert (duel.kael.favor, duel.kael.pending) == (3, None)


@pytest.mark.parametrize(("amount", "why"), [(2, "too little Favor"), (4, "1, 2 or 3")])
def test_a_prayer_takes_favor_that_is_there(amount, why):
    with refused(why):
        Duel("favor 1").alone("Pray", amount=amount)


def caster(**spell):
    duel = Duel()
    duel.kael.spells = [Spell(name="Bolt", **spell), Spell(name="Glow")]
    return duel


def test_cast_takes_its_cost_and_tn_from_the_spells_power():
    duel = caster(power=2, level="moderate")
    duel.do("Cast", 11, 10, option="bolt")
    assert (duel.tn, duel.kael.fighter.ap, wounds(duel.brom)) == (10, 9, ["severe"])


@pytest.mark.parametrize(("resists", "level"), [(9, "unstable"), (10, "impaired")])
def test_a_spell_against_the_mind_is_resisted(resists, level):
    duel = caster(level="unstable")
    duel.do("Cast", 6, resists, option="bolt")
    assert wounds(duel.brom) == [level]


@pytest.mark.parametrize("die", [5, 6])
def test_drain_is_taken_whether_or_not_the_spell_works(die):
    duel = caster(drain="shaken")
    duel.alone("Cast", die, option="bolt")
    assert wounds(duel.kael) == ["shaken"]


def test_drain_that_fills_box_12_leads_to_spell_casters_fate():
    duel = caster(drain="unstable")
    hurt(duel.kael, "unstable", "unstable")
    duel.alone("Cast", 9, option="bolt")
    assert duel.kael.owed == ["spell_casters_fate"]


@pytest.mark.parametrize(("times", "tn"), [(1, 5), (2, 4), (3, 3), (4, 3)])
def test_each_focus_in_a_row_lifts_a_shaken_and_eases_one_spell(times, tn):
    duel = Duel("spirit 2, mpp 4")
    hurt(duel.kael, *["shaken"] * 5)
    for _ in range(times):
        duel.alone("Focus")
        duel.until(duel.kael)
    assert len(wounds(duel.kael)) == 5 - times
    for expected in (tn, 6):
        duel.alone("Cast", 2)
        assert duel.tn == expected


def test_focus_does_not_stack_across_another_action():
    duel = Duel("spirit 2")
    for action in ("Focus", "Brace", "Focus"):
        duel.alone(action)
    duel.alone("Cast", 2)
    assert duel.tn == 5


@pytest.mark.parametrize(
    ("turns", "supernatural", "tn"), [(1, True, 8), (1, False, 10), (2, True, 10)]
)
def test_focus_guards_against_the_supernatural_until_the_next_turn(turns, supernatural, tn):
    duel = Duel("spirit 2")
    duel.alone("Focus")
    for _ in range(turns):
        duel.next_turn()
    duel.faces(2)
    blows.resist_in_mind(duel.play, duel.kael, blows.Threat(3, None), supernatural=supernatural)
    assert duel.tn == tn


def test_an_invocation_hinders_one_hostile_action_against_the_invoker():
    duel = Duel(brom="speed 1", allies=[""])
    duel.do("Invoke Name of Power", *WIN)
    duel.next_turn()
    for target, tn in ((duel.allies[0], 11), (duel.kael, 12), (duel.kael, 11)):
        duel.act(duel.brom, "Strike", target, dice=MISS)
        assert duel.tn == tn


def test_an_invocation_fades_with_the_targets_turn_and_works_once_a_scene():
    duel = Duel()
    duel.do("Invoke Name of Power", *MISS)
    duel.do("Invoke Name of Power", *WIN)
    duel.until(duel.kael)
    assert not duel.brom.has(c.REBUKED)
    with refused("once this scene"):
        duel.do("Invoke Name of Power")


def test_a_beacon_shines_until_the_next_turn():
    duel = Duel("spirit 1")
    duel.alone("Channel Aura")
    duel.next_turn()
    assert duel.kael.has(c.BEACON)
    duel.next_turn()
    assert not duel.kael.has(c.BEACON)
