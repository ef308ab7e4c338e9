"""For every action, a part of an order is either refused, or changes what happens."""

import random
from contextlib import suppress

import pytest

from bot.rules.actions import planning, resolve, unread
from bot.rules.actions.book.catalog import BOOK
from bot.rules.core import states
from bot.rules.core.equipment import stock_weapon
from bot.rules.model import conditions as c
from bot.rules.model.events import Leaned
from bot.rules.model.order import Order, Part
from bot.rules.model.sheet import Spell
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import Location, Precision, Split
from bot.rules.rounds import chase
from bot.text.refusal import Refusal
from tests.rules.actions.duel import Duel, siege_train

ARSENAL = "sword, bow, crossbow, throwing knife, whip, exploding potion, archery 3, favor 3, ref 1"
ARMORED = "knight kit, heavy reinforced shield, infantry athletics 1"
SAMPLES = {
    Part.SQUARE: Square.named("H3"),
    Part.WEAPON: "Crossbow",
    Part.AMOUNT: 3,
    Part.SKILL: "swimming + spirit",
    Part.TN: 2,
    Part.DEFENSE: "none",
    Part.ADVANTAGE: 2,
    Part.DISADVANTAGE: 2,
    Part.BONUS: 2,
    Part.SITUATION: ["wind"],
    Part.LOCATIONS: [Location(3)],
    Part.SPLIT: Split.EVEN,
    Part.PRECISION: Precision.ARMOR_GAP,
    Part.SHIELD: False,
}


def ready(action, seed):
    duel = Duel(ARSENAL, ARMORED)
    duel.play.dice = random.Random(seed)
    duel.brom.defense = "shield_combat"
    duel.kael.always_strike = True
    duel.kael.prisms["physical"] = 6
    duel.kael.fighter.at, duel.brom.fighter.at = Square.named("C3"), Square.named("D3")
    duel.kael.spells = [Spell(name="Bolt", level="moderate")]
    duel.fight.engines = siege_train()
    if action.label == "Climb":  # It is rolled only if it can fail.
        duel.kael.prisms["physical"] = 0
    if action.label == "Intentional Coolness":
        duel.kael.held = {}
    if action.label == "Throw Opponent":
        duel.kael.attributes["strength"] = 6
    if action.label == "Reload":
        duel.kael.weapons.insert(0, stock_weapon("Siege Crossbow", duel.play.tables))
    if action.label == "Shortcut":
        chase.start(duel.play, duel.fight, duel.kael, 100)
    if action.label == "Break Hold":
        states.gain(duel.play, duel.kael, c.GRAPPLED, duel.brom)
    targets = [duel.brom.id] if action.targets.most else []
    order = Order(action=action.name, actor=duel.kael.id, targets=targets, by_gm=True, force=True)
    if action.label == "Execute":  # With no ruling it would be stayed.
        order.option = "Fatal Bleeding"
    return duel, order


def outcome(action, seed, changes):
    duel, order = ready(action, seed)
    duel.faces()
    try:
        resolve.perform(duel.play, order.model_copy(update=changes))
        resolve.take_default(duel.play, duel.kael)
    except Refusal as refusal:
        return refusal.text
    events = [event for event in duel.play.events if not isinstance(event, Leaned)]
    return events, [sheet.model_dump() for sheet in (duel.kael, duel.brom)]


def refused_parts(action, changes):
    duel, order = ready(action, 0)
    order = order.model_copy(update=changes)
    return unread.parts_of(order, planning.plan(duel.play, order))


@pytest.mark.parametrize("action", BOOK.actions, ids=lambda action: action.label)
def test_no_part_of_an_order_is_ignored(action):
    assert refused_parts(action, {}) == {}
    ignored = []
    for part, value in SAMPLES.items():
        changes = {part.value: value}
        with suppress(Refusal):
            if refused_parts(action, changes):
                continue
        other = {"shield": True} if part is Part.SHIELD else {}
        if all(outcome(action, n, changes) == outcome(action, n, other) for n in range(40)):
            ignored.append(part.value)
    assert ignored == []


@pytest.mark.parametrize("action", BOOK.actions, ids=lambda action: action.label)
def test_nothing_is_refused_that_the_action_would_use(action):
    # A precision would raise the TN of any roll, for nothing in return.
    for part in SAMPLES.keys() - {Part.PRECISION}:
        changes = {part.value: SAMPLES[part]}
        with suppress(Refusal):
            if part in refused_parts(action, changes):
                assert outcome(action, 0, changes) == outcome(action, 0, {}), part
