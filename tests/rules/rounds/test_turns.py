import pytest

from bot.rules import scenes
from bot.rules.core import states
from bot.rules.model import conditions as c
from bot.rules.model.character import Scene
from bot.rules.model.order import Circumstances
from bot.rules.rounds import initiative
from tests.rules.actions.duel import Duel, hurt, refused
from tests.rules.support import Game


class Dispatcher(Game):
    def __init__(self, names="ABC", **fields):
        super().__init__()
        self.cast = {name: self.add(name, **fields.get(name, {})) for name in names}
        self.fight = Scene(id=self.play.new_id(), name="Test", incident=0)
        self.play.scenes[self.fight.id] = self.fight
        for place, character in enumerate(self.cast.values()):
            scenes.join(self.play, self.fight, character, 20 - place)

    @property
    def up(self):
        return "".join(self.play.characters[member].name for member in self.fight.current)

    def turns(self, count):
        seen = []
        for _ in range(count):
            self.next_turn()
            seen.append(self.up)
        return " ".join(seen)


def test_turns_run_from_the_highest_initiative_in_the_same_order_each_round():
    table = Dispatcher()
    assert (table.turns(4), table.fight.round) == ("A B C A", 2)


def test_initiative_is_a_bare_d12_plus_reflexes():
    table = Dispatcher()
    late = table.add("D", "reflexes 2")
    table.faces(12)
    scenes.join(table.play, table.fight, late)
    assert late.fighter.initiative == 14


def test_ties_go_to_reflexes_and_then_to_players():
    table = Dispatcher(A={"npc": True}, C={"stats": "reflexes 1", "npc": True})
    for character in table.cast.values():
        scenes.join(table.play, table.fight, character, 5)
    assert table.turns(3) == "C B A"


def test_pain_and_distress_cut_initiative_at_once_but_nobody_acts_twice():
    table = Dispatcher()
    table.turns(1)
    hurt(table.cast["A"], "moderate", "severe", "impaired")
    assert initiative.initiative(table.play, table.cast["A"]) == 17
    assert table.turns(5) == "B C B C A"


def test_ap_do_not_apply_before_the_first_turn_and_do_not_carry_over():
    table = Dispatcher()
    table.act(table.cast["C"], "Brace")
    table.turns(1)
    table.act(table.cast["A"], "Brace")
    table.turns(3)
    assert [character.fighter.ap for character in table.cast.values()] == [5, 0, 0]


def test_a_latecomer_acts_this_round():
    table = Dispatcher()
    table.turns(2)
    scenes.join(table.play, table.fight, table.add("D"), 99)
    assert table.turns(4) == "D C D A"


@pytest.mark.parametrize(
    ("leaver", "now", "then"), [("A", "B", "C B C"), ("B", "C", "A C A"), ("C", "B", "A B A")]
)
def test_removing_the_first_the_current_or_the_last_skips_nobody(leaver, now, then):
    table = Dispatcher()
    table.turns(2)
    scenes.leave(table.play, table.cast[leaver])
    assert (table.up, table.turns(3)) == (now, then)


def test_removing_the_last_on_their_turn_opens_the_next_round():
    table = Dispatcher()
    table.turns(3)
    scenes.leave(table.play, table.cast["C"])
    assert (table.up, table.fight.round) == ("A", 2)


def test_an_emptied_scene_goes_on_when_someone_joins():
    table = Dispatcher("A")
    table.turns(1)
    scenes.leave(table.play, table.cast["A"])
    with refused("Nobody is in this scene"):
        table.next_turn()
    scenes.join(table.play, table.fight, table.add("D"), 1)
    assert table.turns(2) == "D D"


def test_the_fallen_are_skipped():
    table = Dispatcher(B={"owed": ["death"]})
    assert table.turns(3) == "A C A"


def test_with_everyone_down_each_call_passes_one_round():
    table = Dispatcher()
    for character in table.cast.values():
        states.gain(table.play, character, c.UNCONSCIOUS)
    assert (table.turns(3).strip(), table.fight.round) == ("", 3)


def test_a_group_shares_one_initiative_and_one_turn():
    table = Dispatcher(A={"group": "pack"})
    scenes.join(table.play, table.fight, table.add("D", group="pack"))
    assert table.turns(4) == "AD B C AD"


def test_a_shared_turn_can_be_ended_one_fighter_at_a_time():
    table = Dispatcher(A={"group": "pack"}, C={"group": "pack"})
    table.turns(1)
    for name, up in (("C", "A"), ("A", "B")):
        scenes.end_turn(table.play, table.fight, [table.cast[name]])
        assert table.up == up


def test_nobody_ends_a_turn_that_they_do_not_have():
    table = Dispatcher()
    table.turns(1)
    with refused("not B's turn"):
        scenes.end_turn(table.play, table.fight, [table.cast["B"]])


def test_by_side_each_side_acts_together():
    table = Dispatcher(B={"npc": True})
    table.fight.by_side = True
    assert table.turns(3) == "AC B AC"


def test_ending_the_round_passes_every_turn_left():
    table = Dispatcher()
    table.turns(1)
    scenes.end_round(table.play, table.fight)
    assert (table.up, table.fight.round) == ("A", 2)


def test_nobody_acts_in_a_paused_scene():
    table = Dispatcher()
    table.turns(1)
    table.fight.paused = True
    with refused("paused"):
        table.act(table.cast["B"], "Brace")
    with refused("paused"):
        table.next_turn()


def test_those_who_miss_the_hiders_total_lose_their_first_turn():
    table = Dispatcher(C={"stats": "cloak & dagger 2"})
    *party, hider = table.cast.values()
    table.faces(6, 7, 8)
    scenes.spring_ambush(table.play, party, hider, None, Circumstances())
    assert [character.unaware for character in party] == [True, False]
    assert table.turns(3) == "B C A"
    assert not party[0].unaware


def test_if_everyone_is_surprised_the_fight_starts_in_round_2():
    table = Dispatcher()
    table.faces(2, 2, 2)
    scenes.spring_ambush(table.play, list(table.cast.values()), None, 9, Circumstances())
    assert (table.turns(1), table.fight.round) == ("A", 2)


def test_a_character_is_in_one_scene_at_a_time():
    table = Dispatcher()
    other = Scene(id=table.play.new_id(), name="Other", incident=0)
    with refused("in another scene"):
        scenes.join(table.play, other, table.cast["A"], 1)


def test_leaving_ends_what_the_leavers_turns_were_timing():
    duel = Duel("bow")
    duel.do("Suppressing Volley", 5, 5, 5, 5)
    scenes.leave(duel.play, duel.kael)
    assert not duel.brom.conditions


def test_an_effect_from_someone_who_never_joined_is_timed_by_its_bearer():
    duel = Duel("bow", in_scene=False)
    duel.do("Suppressing Volley", 5, 5, 5, 5)
    duel.scene(duel.brom)
    assert not duel.brom.conditions


def test_the_end_of_a_scene_clears_its_effects_but_not_the_bodys():
    duel = Duel()
    for kind in (c.DEFENSIVE_STANCE, c.CRIED_OUT, c.BLEEDING, c.BOUND):
        duel.give(duel.kael, kind)
    scenes.end(duel.play, duel.fight)
    assert [condition.kind for condition in duel.kael.conditions] == [c.BLEEDING, c.BOUND]
    assert "still needs help" in duel.said
