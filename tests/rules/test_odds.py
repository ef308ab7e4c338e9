"""The odds agree with an independent model in icepool, and with play itself."""

import random
from collections import Counter

import pytest

from bot.rules import odds
from bot.rules.actions import planning
from bot.rules.core import contests
from bot.rules.core.contests import NO_CIRCUMSTANCES
from bot.rules.harm import horror
from bot.rules.model.dice import Term
from bot.rules.model.events import Damaged, Rolled
from bot.rules.model.gear import BadassItem, Weapon
from bot.rules.model.order import Order
from bot.rules.model.tables import with_replacements
from bot.rules.model.vocabulary import Location, Precision
from tests.rules import icepool_model as model
from tests.rules.hurting import frighten, wound
from tests.rules.support import Game

SOLDIER = "ppp 1, shield combat 2, soldier kit"
# The Soldier Kit from the Left Foot up to the Head, with its shield in the way.
AGAINST_BLADES = (0, 0, 0, 0, 2, 0, 5, 4, 5, 5, 0, 2)
AGAINST_ARROWS = (0, 0, 0, 0, 2, 0, 3, 2, 3, 3, 0, 2)
TRIALS = 600


@pytest.fixture
def game():
    return Game()


def ask(game, actor, action, target, **options):
    order = Order(action=action, actor=actor.id, targets=[target.id], **options)
    return odds.of_action(planning.plan(game.play, order))


def exactly(chance):
    return pytest.approx(float(chance), abs=1e-9)


def assert_agrees(found, die):
    assert found.success == exactly(1 - die.probability(model.MISS))
    for rank in (1, 2, 3, 4):
        assert found.ranks.get(rank, 0) == exactly(die.probability(rank))
    assert sum(found.ranks.values()) == exactly(1)


@pytest.mark.parametrize(("bonus", "tn"), [(0, 4), (3, 15), (2, 30), (9, 4), (-3, 10)])
def test_a_test_matches_icepool(game, bonus, tn):
    kael = game.add("Kael", f"strength {bonus}")
    contest = contests.gather(game.play, kael, ("strength",), [Term("set", tn)])
    assert odds.of_test(game.play, contest).success == exactly(model.chance_to_pass(bonus, tn))


def test_the_odds_follow_a_servers_switches(game):
    switches = {"exploding_die": False, "natural_one_fails": False}
    game.play.tables = with_replacements({"switches": switches})
    kael = game.add("Kael")
    tests = [contests.gather(game.play, kael, ("spirit",), [Term("set", tn)]) for tn in (1, 12, 13)]
    chances = [odds.of_test(game.play, test).success for test in tests]
    assert chances == pytest.approx([1, 1 / 12, 0])


@pytest.mark.parametrize("margin_beats_armor", [False, True])
@pytest.mark.parametrize(("weapon", "base", "threshold"), [("sword", 2, 9), ("knife", 1, 12)])
def test_melee_against_armor_matches_icepool(game, weapon, base, threshold, margin_beats_armor):
    game.play.margin_beats_armor = margin_beats_armor
    kael, brom = game.add("Kael", f"armed combat 2, {weapon}"), game.add("Brom", SOLDIER)
    most = 1000 if margin_beats_armor else 4
    die = model.melee_attack(2, 3, base, threshold, AGAINST_BLADES, most)
    found = ask(game, kael, "strike", brom)
    assert_agrees(found, die)
    assert found.rad == exactly(die.probability(4))


def test_pain_and_full_boxes_show_in_the_odds(game):
    kael, brom = game.add("Kael", "sword"), game.add("Brom")
    wound(game, brom, "severe", "severe")
    found, die = ask(game, kael, "strike", brom), model.melee_attack(0, -2, 2, 9)
    assert_agrees(found, die)
    assert found.rad == exactly(die.probability(3) + die.probability(4))


def test_an_aimed_blow_meets_only_the_armor_where_it_is_aimed(game):
    kael, brom = game.add("Kael", "sword"), game.add("Brom", SOLDIER)
    game.act(kael, "Aim", brom, locations=[Location.HEAD])
    assert_agrees(ask(game, kael, "strike", brom), model.melee_attack(0, 3 - 1, 2, 9, [2]))


def test_damage_that_depends_on_the_circumstances_is_counted(game):
    kael = game.add("Kael")
    brom = game.add("Brom", conditions=[{"name": "restrained", "other": kael.id}])
    assert_agrees(ask(game, kael, "Neck Break", brom), model.melee_attack(0, 5, 1, 18 - 3))


def test_a_tiny_target_floors_an_opposed_tn_at_12(game):
    kael, brom = game.add("Kael", "armed combat 3, sword"), game.add("Brom")
    found = ask(game, kael, "strike", brom, precision=Precision.TINY_TARGET, by_gm=True)
    tn = model.exploding_d12().map(lambda face: max(12, face))
    assert found.success == exactly(model.chance_to_pass(3, tn))


@pytest.mark.parametrize(
    ("stats", "defense", "armor"),
    [("infantry athletics 2", 2, model.BARE), (SOLDIER, 3, AGAINST_ARROWS)],
)
def test_a_shot_matches_icepool(game, stats, defense, armor):
    kael, brom = game.add("Kael", "archery 3, bow"), game.add("Brom", stats)
    found = ask(game, kael, "strike", brom, situation=["partial cover"])
    assert_agrees(found, model.ranged_attack(3, 6, defense, 2, 9, armor))


def test_a_parry_on_a_natural_12_negates_the_shot(game):
    stance = [{"name": "defensive stance"}, {"name": "arrow parry"}]
    kael, brom = (
        game.add("Kael", "archery 6, bow"),
        game.add("Brom", "archery 3", conditions=stance),
    )
    assert_agrees(ask(game, kael, "strike", brom), model.ranged_attack(6, 4, 5, 2, 9, parries=True))


@pytest.mark.parametrize(("state", "margin"), [([], 3), ([{"name": "prone"}], 1)])
def test_a_grapple_matches_icepool(game, state, margin):
    kael = game.add("Kael", "ppp 1, unarmed combat 2, strength 1")
    brom = game.add("Brom", "strength 2", conditions=state)
    expected = model.chance_to_pass(4, model.exploding_d12() + 2 + margin)
    assert ask(game, kael, "grapple", brom).success == exactly(expected)


@pytest.mark.parametrize("badass", [0, 1])
@pytest.mark.parametrize("rank", [2, 3, 4])
def test_a_horror_matches_icepool(game, rank, badass):
    elias = game.add("Elias", "mpp 2", badass_armor=[BadassItem(name="Hat", rating=1)] * badass)
    wound(game, elias, "moderate")
    found = odds.of_horror(game.play, elias, rank, NO_CIRCUMSTANCES, supernatural=False)
    die = model.horror(rank - badass, 2, suffering=1)
    assert [found.ranks.get(n, 0) for n in range(5)] == [
        exactly(die.probability(n)) for n in range(5)
    ]
    assert (found.success, found.rad) == (
        exactly(1 - die.probability(rank)),
        exactly(die.probability(4)),
    )


@pytest.mark.parametrize("shelter", [{"immune": True}, {"badass_armor": 3}])
def test_a_badge_or_enough_badass_armor_is_certain(game, shelter):
    elias = game.add("Elias")
    found = odds.of_horror(game.play, elias, 3, NO_CIRCUMSTANCES, supernatural=False, **shelter)
    assert (found.success, found.ranks) == (1, {0: 1})


def test_no_blow_can_wound_the_incorporeal(game):
    found = ask(game, game.add("Kael", "sword"), "strike", game.add("Wraith", incorporeal=True))
    assert (found.ranks, found.rad) == ({0: 1}, 0)


def test_asking_rolls_nothing_and_uses_nothing_up(game):
    kael, brom = game.add("Kael", "bow"), game.add("Brom", SOLDIER)
    game.act(kael, "Aim", brom)
    before = [kael.model_dump(), brom.model_dump()]
    ask(game, kael, "strike", brom)
    assert [kael.model_dump(), brom.model_dump()] == before


def assert_close_to_play(game, found, play_once):
    """Play from the same state again and again. Each share must be within four standard errors."""
    start = {key: (dict(vars(one)), one) for key, one in game.play.characters.items()}
    seen = Counter()
    for _ in range(TRIALS):
        for fields, one in start.values():
            lists = {key: list(value) for key, value in fields.items() if isinstance(value, list)}
            vars(one).update(fields | lists)
        play_once()
        seen[next((event.rank for event in game.events(Damaged)), 0)] += 1
        seen["success"] += game.events(Rolled)[0].passed
    expected = {rank: found.ranks.get(rank, 0) for rank in range(5)} | {"success": found.success}
    for outcome, chance in expected.items():
        error = (chance * (1 - chance) / TRIALS) ** 0.5
        assert seen[outcome] / TRIALS == pytest.approx(chance, abs=4 * error + 1e-6), outcome


@pytest.mark.parametrize(
    ("weapon", "target", "state"),
    [
        ("sword", SOLDIER, ["prone"]),
        ("bow", SOLDIER, []),
        ("bow", "archery 3", ["defensive stance", "arrow parry"]),
        ("wail", "mpp 1", []),
    ],
)
def test_an_attack_matches_seeded_play(weapon, target, state):
    game = Game(random.Random(1))
    wail = Weapon(name="Wail", damage="moderate", type="mental")
    kael = game.add("Kael", "armed combat 3, archery 3, sword, bow", weapons=[wail])
    brom = game.add("Brom", target, conditions=[{"name": name} for name in state])
    found = ask(game, kael, "strike", brom, weapon=weapon)
    assert_close_to_play(game, found, lambda: game.act(kael, "strike", brom, weapon=weapon))


@pytest.mark.parametrize(
    ("action", "options"),
    [
        ("Body Slam", {}),
        ("Throw Opponent", {"by_gm": True, "amount": 1}),
        ("Feat of Strength", {}),
        ("Cast", {"option": "Bolt"}),
        ("Cast", {"option": "Dread"}),
        ("Exploding Potion", {}),
    ],
)
def test_harm_without_a_weapons_edge_matches_seeded_play(action, options):
    game = Game(random.Random(1))
    spells = [
        {"name": "Bolt", "level": "minor", "type": "fire"},
        {"name": "Dread", "level": "unstable"},
    ]
    kael = game.add("Kael", "strength 3, firepot", spells=spells)
    brom = game.add("Brom", SOLDIER, conditions=[{"name": "grappled", "other": kael.id}])
    found = ask(game, kael, action, brom, **options)
    assert sum(chance for rank, chance in found.ranks.items() if rank) > 0.1
    assert_close_to_play(game, found, lambda: game.act(kael, action, brom, **options))


def test_a_horror_matches_seeded_play():
    game = Game(random.Random(1))
    elias = game.add("Elias", "mpp 2", conditions=[{"name": "centered"}])
    dread = horror.HORRORS.pick("supernatural")
    found = odds.of_horror(game.play, elias, 3, NO_CIRCUMSTANCES, supernatural=dread.supernatural)
    assert_close_to_play(
        game, found, lambda: frighten(game, elias, "unstable", number=dread.number)
    )
