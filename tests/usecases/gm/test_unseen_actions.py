"""Every action in the catalog, by and against a hidden NPC, with nothing but the rules."""

import random
from contextlib import suppress

import pytest

from bot.rules.actions import resolve
from bot.rules.actions.book.catalog import BOOK
from bot.rules.model.sheet import Spell
from bot.text.refusal import Refusal
from bot.views import secrecy, tracker
from bot.views.projection import project
from bot.views.viewer import TABLE
from tests.rules.support import Game
from tests.usecases.gm.onlooker import MARK, marks_in

ARSENAL = "soldier kit, bow, throwing knife, whip, exploding potion, shuriken, nunchaku, favor 3"


def what_players_see(action, *, npc_acts):
    """None if the action was refused."""
    game = Game(random.Random(1))
    hero = game.add("Kael", ARSENAL, spells=[Spell(name="Bolt", level="minor")])
    spell = Spell(name=MARK, level="minor", note=MARK)
    npc = game.add(MARK, ARSENAL, npc=True, hidden=True, spells=[spell])
    for number, item in enumerate([*npc.weapons, *npc.armor]):
        name = f"{MARK} {number}"
        npc.held = {side: name if held == item.name else held for side, held in npc.held.items()}
        item.name = name
    actor, target = (npc, hero) if npc_acts else (hero, npc)
    scene = game.scene(actor, target)
    with suppress(Refusal):
        targets = [target] * bool(action.targets.least)
        game.act(actor, action.name, *targets, force=True, by_gm=True, bonus=12)
        resolve.take_default(game.play, actor)
        events = secrecy.view(game.play.events, secrecy.veils_of([npc]))
        known = project(game.play, TABLE)
        return repr((events, tracker.tracker(known, scene), known.play.characters))
    return None


@pytest.mark.parametrize("npc_acts", [True, False])
def test_no_action_names_a_hidden_npc_or_anything_that_it_carries(npc_acts):
    seen = {action.name: what_players_see(action, npc_acts=npc_acts) for action in BOOK.actions}
    taken = {name: text for name, text in seen.items() if text}
    assert len(taken) > 0.8 * len(seen)
    assert {name: marks for name, text in taken.items() if (marks := marks_in(text))} == {}
