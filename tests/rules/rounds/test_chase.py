import pytest

from bot.rules import scenes
from bot.rules.model import conditions as c
from bot.rules.model.order import Circumstances
from bot.rules.model.sheet import Mount
from bot.rules.model.vocabulary import Pace
from bot.rules.rounds import chase
from bot.rules.rounds.chase import Grade
from tests.rules.actions.duel import MISS, WIN, Duel, refused, wounds


class Pursuit(Duel):
    """Kael and any allies chase Brom. Speed 0 covers 6, 9 or 18 yd; Speed +1, 9, 14 or 27."""

    def __init__(self, kael="speed 0", brom="", *, gap=30, visibility=None, allies=()):
        super().__init__(kael, brom, allies=allies)
        chase.start(self.play, self.fight, self.brom, visibility)
        for pursuer in (self.kael, *self.allies):
            chase.join(self.play, pursuer, gap)

    def pace(self, runner, pace):
        self.faces()
        chase.declare(self.play, runner, pace)

    def run(self, *dice):
        self.faces(*dice)
        scenes.end_round(self.play, self.fight)

    def hazard(self, grade, die):
        self.faces(die)
        chase.face_hazard(self.play, self.kael, grade, ("agility",), 7, Circumstances())

    @property
    def gap(self):
        return self.kael.runner.gap


def test_nobody_moves_until_everyone_has_had_a_turn():
    game = Pursuit(gap=5)
    game.alone("Sprint")
    game.next_turn()
    assert game.gap == 5
    game.act(game.brom, "Sprint")
    game.next_turn()
    assert game.gap == 5


@pytest.mark.parametrize(
    ("action", "gap"),
    [("Do Nothing", 39), ("Careful Step", 36), ("Walk", 33), ("Double-Time", 30), ("Sprint", 21)],
)
def test_the_gap_changes_by_the_difference_in_distance(action, gap):
    game = Pursuit()
    game.alone(action)
    game.run()
    assert game.gap == gap


def test_each_pursuer_has_a_gap_of_their_own():
    game = Pursuit(allies=["speed 1"])
    game.run()
    assert [runner.gap for _, runner in chase.runners(game.play, game.fight)] == [0, 25, 30]


def test_a_pace_is_kept_and_a_sprint_is_paid_for_again_each_round():
    game = Pursuit("speed 2, bow")
    game.alone("Sprint")
    assert game.kael.fighter.ap == 3
    game.pace(game.brom, Pace.SPRINT)
    game.run()
    assert (game.gap, game.kael.fighter.ap, game.kael.pace) == (12, 3, Pace.SPRINT)


def test_a_kept_pace_keeps_its_penalty():
    game = Pursuit("speed 0, crossbow")
    game.run()
    game.do("Shoot", 2)
    assert game.tn == 7


@pytest.mark.parametrize(("speed", "warned"), [(0, True), (1, False)])
def test_a_sprint_that_leaves_too_few_ap_to_tackle_draws_a_warning(speed, warned):
    game = Pursuit(f"speed {speed}")
    game.pace(game.kael, Pace.SPRINT)
    assert ("too few to tackle" in game.said) is warned


def test_slowing_down_refunds_a_sprint_unless_the_runner_has_acted():
    game = Pursuit()
    game.pace(game.kael, Pace.SPRINT)
    game.pace(game.kael, Pace.WALK)
    assert game.kael.fighter.ap == 5
    game.pace(game.kael, Pace.SPRINT)
    game.alone("Brief Utterance")
    with refused("already acted at a Sprint"):
        game.pace(game.kael, Pace.WALK)


def test_a_sprint_takes_4_ap_that_are_still_there():
    game = Pursuit()
    game.alone("Defensive Stance")
    with refused("too few left"):
        game.pace(game.kael, Pace.SPRINT)


def test_a_pace_cannot_change_once_the_turn_is_over():
    game = Pursuit()
    game.next_turn()
    with refused("turn is over"):
        game.pace(game.kael, Pace.SPRINT)


def test_dropping_a_load_frees_a_runner_at_once():
    game = Pursuit("speed 1, load 60")
    with refused("carries too much"):
        game.pace(game.kael, Pace.SPRINT)
    game.kael.load = 0
    game.pace(game.kael, Pace.SPRINT)
    game.run()
    assert game.gap == 30 + 9 - 27


@pytest.mark.parametrize(
    ("grade", "pace", "die", "moved"),
    [
        (Grade.EXTREME, Pace.SPRINT, 7, 18),
        (Grade.MINOR, Pace.SPRINT, 6, 15),
        (Grade.SERIOUS, Pace.SPRINT, 6, 9),
        (Grade.SERIOUS, Pace.DOUBLE_TIME, 6, 6),
        (Grade.SERIOUS, Pace.WALK, 6, 0),
        (Grade.EXTREME, Pace.SPRINT, 6, 0),
    ],
)
def test_a_failed_hazard_costs_ground_by_its_grade(grade, pace, die, moved):
    game = Pursuit()
    game.pace(game.kael, pace)
    game.hazard(grade, die)
    game.run()
    assert game.gap == 39 - moved


def test_a_hazard_is_free_lasts_one_round_and_still_counts_the_sprint():
    game = Pursuit()
    game.alone("Sprint")
    game.hazard(Grade.EXTREME, 2)
    assert game.kael.fighter.ap == 1
    game.run()
    game.run()
    assert (game.gap, game.kael.runner.sprints) == (30, 2)


@pytest.mark.parametrize(("kind", "yards"), [("modest", 3), ("dangerous", 6), ("extraordinary", 9)])
@pytest.mark.parametrize(("die", "sign"), [(7, -1), (6, 1)])
def test_a_shortcut_gains_or_loses_its_yards(kind, yards, die, sign):
    game = Pursuit()
    game.alone("Shortcut", die, option=kind, tn=7)
    game.run()
    assert game.gap == 30 + sign * yards


def test_one_shortcut_a_round():
    game = Pursuit()
    game.alone("Shortcut", 9)
    with refused("has taken a shortcut"):
        game.alone("Shortcut")
    game.run()
    game.alone("Shortcut", 9)
    assert game.kael.runner.yards == 3


def after_three_sprints(mount=None):
    game = Pursuit(gap=500)
    game.kael.mount = mount
    game.alone("Sprint")
    for _ in range(3):
        game.run()
    return game


def test_stamina_is_tested_from_the_fourth_sprint_at_6_and_rising():
    game = after_three_sprints()
    for tn in (6, 7, 8):
        game.run(tn)
        assert game.tns == [tn]
    assert not game.kael.has(c.WINDED)


def test_the_winded_jog_for_one_round_and_then_start_a_fresh_count():
    game = after_three_sprints()
    game.run(5)
    assert (game.kael.pace, game.kael.fighter.ap) == (Pace.DOUBLE_TIME, 5)
    with refused("Winded"):
        game.alone("Sprint")
    game.run()
    game.alone("Sprint")
    game.run()
    assert game.kael.runner.sprints == 1


@pytest.mark.parametrize(
    ("pace", "count"), [(Pace.DOUBLE_TIME, 3), (Pace.WALK, 0), (Pace.STILL, 0)]
)
def test_a_walk_resets_the_sprint_count_and_a_jog_only_holds_it(pace, count):
    game = after_three_sprints()
    game.pace(game.kael, pace)
    game.run()
    assert game.kael.runner.sprints == count


def test_a_mount_does_the_running_and_takes_the_stamina_test():
    game = after_three_sprints(Mount(speed=3, stamina=2))
    assert (game.gap, game.kael.fighter.ap) == (500 - 3 * (45 - 9), 5)
    game.run(4)
    assert (game.checks[0].roll.total, game.checks[0].passed) == (6, True)


def at_contact(speed=1):
    game = Pursuit(f"speed {speed}", gap=5)
    game.alone("Sprint")
    game.run()
    return game


def test_contact_holds_the_round_for_a_pursuer_with_ap_in_reserve():
    game = at_contact()
    assert (game.gap, game.fight.round, game.fight.current) == (0, 1, [])
    assert "Tackle" in game.offers


def test_contact_with_no_reserve_is_only_close_pursuit():
    game = at_contact(speed=0)
    assert (game.gap, game.fight.round, game.offers) == (0, 2, [])
    assert game.fight.chase


@pytest.mark.parametrize(
    ("action", "tn"),
    [
        ("Tackle", 13),
        ("Grapple", 14),
        ("Intercepting Grab", 11),
        ("Intercepting Block", 11),
        ("Strike", 19),
    ],
)
def test_only_a_catch_is_spared_the_sprints_penalty_and_a_miss_falls_a_yard_behind(action, tn):
    game = at_contact()
    game.do(action, *MISS)
    assert (game.tn, game.gap, game.kael.runner.reserved) == (tn, 1, 0)
    assert not game.kael.has(c.INTERCEPTED)


def test_after_a_miss_there_is_no_second_try_and_the_chase_goes_on():
    game = at_contact(speed=3)
    game.do("Tackle", *MISS)
    with refused("not Kael's turn"):
        game.do("Tackle")
    game.next_turn()
    assert (game.fight.round, game.gap) == (2, 1)


def test_the_reserve_limits_what_can_be_done_at_contact():
    with refused("costs 4 AP, and Kael has 2"):
        at_contact().do("Body Slam")


@pytest.mark.parametrize("action", ["Tackle", "Grapple", "Intercepting Grab", "Intercepting Block"])
def test_stopping_the_quarry_turns_the_chase_into_a_fight(action):
    game = at_contact()
    game.do(action, 8, 5, 10)
    assert (game.fight.chase, game.kael.runner, game.brom.runner) == (None, None, None)
    game.next_turn()
    assert (game.fight.round, game.kael.fighter.ap) == (2, 6)


def test_an_open_exchange_at_contact_offers_the_tackle_that_would_have_landed():
    game = at_contact()
    game.do("Strike", 7, 5, 10, open_exchange=True)
    assert game.kael.pending.options == ["Trip", "Tackle"]
    game.answer(game.kael, "Tackle")
    assert (wounds(game.brom), game.fight.chase) == (["minor"], None)


def test_a_fight_can_turn_back_into_a_chase():
    game = at_contact()
    game.do("Grapple", *WIN)
    game.alone("Release")
    chase.start(game.play, game.fight, game.kael, None)
    chase.join(game.play, game.brom, 3)
    assert chase.quarry_of(game.play, game.fight) is game.kael


def test_an_arrow_that_fells_the_quarry_ends_the_chase():
    game = Pursuit("crossbow")
    game.do("Shoot", 11, 2, 10)
    assert game.fight.chase is None


def test_a_quarry_floored_far_ahead_only_loses_ground():
    game = Pursuit()
    game.give(game.brom, c.PRONE)
    game.run()
    assert game.gap == 21


def test_a_surprised_runner_covers_no_ground():
    game = Pursuit()
    game.give(game.brom, c.SURPRISED)
    game.run()
    assert game.gap == 21


@pytest.mark.parametrize(("gap", "visibility"), [(30, 30), (500, None)])
def test_a_quarry_in_sight_cannot_disappear(gap, visibility):
    game = Pursuit(gap=gap, visibility=visibility)
    game.next_turn()
    with refused("still in sight"):
        game.act(game.brom, "Disappear from Sight")


@pytest.mark.parametrize(("die", "escaped"), [(3, False), (4, True)])
def test_past_the_visibility_distance_the_quarry_may_escape(die, escaped):
    game = Pursuit(gap=31, visibility=30)
    game.run()
    assert game.offers == ["Disappear from Sight"]
    game.next_turn()
    game.act(game.brom, "Disappear from Sight", dice=[die])
    assert (game.fight.chase is None) is escaped


def test_the_nearest_pursuer_decides_what_is_in_sight():
    game = Pursuit(gap=31, visibility=30, allies=["speed 1"])
    game.run()
    assert not chase.out_of_sight(game.play, game.fight)


def test_the_chase_ends_when_the_last_pursuer_gives_up():
    game = Pursuit(allies=[""])
    chase.drop_out(game.play, game.fight, game.kael)
    assert game.fight.chase
    scenes.leave(game.play, game.allies[0])
    assert (game.fight.chase, game.brom.runner) == (None, None)


def test_the_chase_ends_when_the_quarry_gives_up():
    game = Pursuit()
    chase.drop_out(game.play, game.fight, game.brom)
    assert (game.fight.chase, game.kael.runner) == (None, None)


def test_a_scene_has_one_chase_and_its_quarry_does_not_pursue():
    game = Pursuit()
    with refused("under way"):
        chase.start(game.play, game.fight, game.kael, None)
    with refused("is the quarry"):
        chase.join(game.play, game.brom, 5)
