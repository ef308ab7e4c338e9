"""Every action's cost and TN, as the book gives them."""

from typing import NamedTuple

import pytest

from bot.rules.actions.book import delving
from bot.rules.actions.book.catalog import BOOK
from bot.rules.core import hands
from bot.rules.model import conditions as c
from bot.rules.model.belongings import Item
from bot.rules.model.bodies import Body, Size
from bot.rules.model.light import Flame
from bot.rules.model.sheet import Mount
from bot.rules.rounds import chase
from tests.rules.actions.duel import Duel, hurt, refused, siege_train

DIE, DEFENSE = 6, 8
"""The actor's face, and the defender's total."""

ARMED, UNARMED = "ppp, armed combat", "ppp, unarmed combat"
CONTROL, ATHLETICS = "ppp, unarmed combat, strength", "ppp, infantry athletics"
ARCHERY, THROWING = "reflexes, archery", "reflexes, throwing weapons"
LASH, STEALTH = "reflexes, unarmed combat", "reflexes, cloak & dagger"
SOCIAL, SPIRITUAL = "influence, social skills", "spirituality, spiritual practices"
ALCHEMY, SWIMMING, SPOTTING = "mpp, alchemy", "ppp, swimming", "mpp, cloak & dagger"


def kael_is(kind, **details):
    return lambda duel: duel.give(duel.kael, kind, duel.brom if kind.link else None, **details)


def brom_is(kind, **details):
    return lambda duel: duel.give(duel.brom, kind, duel.kael if kind.link else None, **details)


def holding_a_third(duel):
    duel.give(duel.foes[0], c.GRAPPLED, duel.kael)


def mighty(*setups):
    def setup(duel):
        duel.kael.attributes["strength"] = 3
        for more in setups:
            more(duel)

    return setup


def a_third_is_down(duel):
    duel.give(duel.foes[0], c.UNCONSCIOUS)


def loaded(state):
    return lambda duel: setattr(duel.kael.weapons[0], "loaded", state)


def at_engines(*, loaded):
    return lambda duel: duel.fight.engines.extend(siege_train(loaded=loaded))


def with_a_torch(flame):
    def setup(duel):
        duel.kael.items.append(Item(name="Torch", flame=flame))
        hands.take(duel.kael, "Torch")

    return setup


def wounded(*levels):
    return lambda duel: hurt(duel.kael, *levels)


def patient(level):
    return lambda duel: hurt(duel.brom, level)


def chasing(duel):
    chase.start(duel.play, duel.fight, duel.brom, None)
    chase.join(duel.play, duel.kael, 20)


def brom_is_a_horse(duel):
    duel.brom.player = None
    duel.brom.side = "party"
    duel.brom.size = Size.LARGE
    duel.brom.body = Body.FOUR_LEGGED


def riding(duel):
    duel.kael.mount = Mount(speed=4)


def waiting(duel):
    duel.alone("Lay in Wait")


class Row(NamedTuple):
    action: str
    ap: int
    tn: int | None = None
    pool: str = ""
    has: str = ""
    setup: object = None
    options: dict = {}
    alone: bool = False


HELD, REAR_HOLD = brom_is(c.GRAPPLED), brom_is(c.GRAPPLED, grip=c.Grip.REAR)
BEHIND, NOCKED, STANCE = kael_is(c.REAR_POSITION), loaded(True), kael_is(c.DEFENSIVE_STANCE)
ROUGH = {"tn": 7}

# fmt: off
ROWS = [
    Row("Strike", 2, DEFENSE, ARMED, "sword"),
    Row("Strike", 2, DEFENSE, UNARMED),
    Row("Disarm", 2, DEFENSE + 2, ARMED, "sword"),
    Row("Trip", 2, DEFENSE + 2, UNARMED),
    Row("Push Back", 2, DEFENSE + 1, UNARMED),
    Row("Feint", 2, DEFENSE + 1, ARMED, "sword"),
    Row("Tackle", 2, DEFENSE + 2, UNARMED, "sword"),
    Row("Insulting/Embarrassing Strike", 2, DEFENSE, ARMED, "sword"),
    Row("Monkey Stomp", 2, DEFENSE, UNARMED, setup=HELD),
    Row("Aim", 2), Row("Brace", 2), Row("Defensive Stance", 2), Row("Bodyguard", 2),
    Row("Reposition Behind Opponent (Unarmed Combat)", 2, DEFENSE + 2, UNARMED),

    Row("Do Nothing", 0), Row("Walk", 0), Row("Double-Time", 0), Row("Sprint", 4),
    Row("Careful Step", 2), Row("Change Stance", 2), Row("Drop Prone", 1), Row("Dive for Cover", 2),
    Row("Dive for Cover", 2, 7, ATHLETICS, options=ROUGH),
    Row("Intercepting Attack", 0, DEFENSE, ARMED, "sword"),
    Row("Intercepting Block", 0, DEFENSE, "ppp, shield combat", "shield"),
    Row("Intercepting Trip", 0, DEFENSE, ARMED, "sword"),
    Row("Intercepting Grab", 0, DEFENSE, UNARMED, "strength 3"),
    Row("Withdraw", 2, DEFENSE + 1, ATHLETICS),
    Row("Shortcut", 4, 9, ATHLETICS, setup=chasing, options={"tn": 9, "amount": 4}),
    Row("Mount", 2, setup=brom_is_a_horse), Row("Dismount", 2, setup=riding),
    Row("Ride or Drive Aggressively", 2, 7, "reflexes, riding", options=ROUGH),

    Row("Grapple", 2, DEFENSE + 3, CONTROL),
    Row("Grapple", 2, DEFENSE + 2, CONTROL, setup=BEHIND),
    Row("Grapple", 2, DEFENSE + 1, CONTROL, setup=brom_is(c.PRONE)),
    Row("Restrain", 4, DEFENSE, CONTROL, setup=HELD),
    Row("Break Hold", 2, DEFENSE, CONTROL, setup=kael_is(c.GRAPPLED)),
    Row("Break Hold", 2, DEFENSE, CONTROL, setup=kael_is(c.RESTRAINED)),
    Row("Release", 0, setup=HELD),
    Row("Bind", 4, setup=brom_is(c.RESTRAINED)),
    Row("Bind", 4, 7, "reflexes, thievery", setup=brom_is(c.RESTRAINED), options=ROUGH),
    Row("Extraordinary Feat of Strength", 4, DEFENSE + 4, CONTROL, setup=mighty(HELD)),
    Row("Extraordinary Feat of Strength", 4, DEFENSE + 2, CONTROL,
        setup=mighty(brom_is(c.RESTRAINED))),
    Row("Pick-Up & Body Slam", 4, DEFENSE + 3, CONTROL),
    Row("Pick-Up & Body Slam", 4, DEFENSE + 1, CONTROL, setup=HELD),
    Row("Pick Up & Throw Grappled Opponent", 4, DEFENSE + 1, CONTROL, setup=HELD),
    Row("Swing Grappled Opponent as a Weapon", 4, DEFENSE, UNARMED, setup=mighty(holding_a_third)),
    Row("Wield Incapacitated Body as Improvised Weapon", 2, DEFENSE, ARMED, setup=mighty()),
    Row("Crush Windpipe", 4, DEFENSE + 3, CONTROL),
    Row("Crush Windpipe", 4, DEFENSE + 5, CONTROL, options={"option": "one arm"}),
    Row("Suffocate", 4, DEFENSE + 2, CONTROL),
    Row("Rear Choke", 4, DEFENSE + 3, CONTROL, setup=BEHIND),
    Row("Rear Choke", 4, DEFENSE + 5, CONTROL, setup=REAR_HOLD, options={"option": "one arm"}),

    Row("Backstab", 2, DEFENSE - 3, ARMED, "sword", BEHIND),
    Row("Cut Throat", 4, DEFENSE + 3, ARMED, "knife", BEHIND),
    Row("Cut Throat", 4, 6, ARMED, "knife", brom_is(c.UNAWARE)),
    Row("Neck Break", 4, DEFENSE + 5, UNARMED, setup=REAR_HOLD),
    Row("Neck Break", 4, 10, CONTROL, setup=brom_is(c.UNAWARE)),
    Row("Establish Execution Position", 2, has="sword", setup=brom_is(c.UNCONSCIOUS)),
    Row("Execute Helpless Target", 2, has="sword", setup=brom_is(c.HOSTAGE)),
    Row("Lay in Wait", 0), Row("Interrupt", 0, setup=waiting),

    Row("Ready a Ranged Weapon", 2, has="bow"),
    Row("Reload", 4, has="crossbow", setup=loaded(False)),
    Row("Loose Arrow or Bolt", 2, 4, ARCHERY, "bow", NOCKED),
    Row("Turning Arrow (Cover)", 4, 10, ARCHERY, "bow", NOCKED),
    Row("Turning Arrow (Rear)", 4, 12, ARCHERY, "bow", NOCKED),
    Row("Rapid Fire", 4, 12, ARCHERY, "bow"),
    Row("Change Target", 1),
    Row("Arrow Parry", 0, has="archery 3", setup=STANCE),
    Row("Catch Arrow & Fire Back", 0, has="unarmed combat 3, archery 1", setup=STANCE),
    Row("Shoot the Arrow Down", 0, has="bow", setup=kael_is(c.PERFECT_PARRY)),
    Row("Fire Back", 0, 4, ARCHERY, "bow", kael_is(c.CAUGHT_ARROW)),
    Row("Close-Range Arrow Stab", 2, DEFENSE, ARMED, "bow"),
    Row("Suppressing Volley", 4, has="bow"),
    Row("Throw Weapon or Object", 2, 4, THROWING, "throwing knife"),
    Row("Exploding Potion", 4, 6, THROWING, "firepot"),
    Row("Ricochet Throw", 2, 7, THROWING, "shuriken"),
    Row("Double Throw", 4, 4, THROWING, "4 shuriken"),
    Row("Rapid Throw", 4, 10, THROWING, "4 shuriken"),
    Row("Pin Cloak to Wall", 4, 12, THROWING, "throwing axe"),
    Row("Volley Toss", 4, 6, THROWING, "firepot"),
    Row("Disarm Throw", 4, 8, THROWING, "throwing knife"),

    Row("Standard Strike", 2, DEFENSE, LASH, "nunchaku"),
    Row("Disarm Snap", 2, DEFENSE + 3, LASH, "whip"),
    Row("Entangle Limb to Trip or Control", 2, DEFENSE, LASH, "whip"),
    Row("Pull Object or Weapon", 2, DEFENSE + 3, LASH, "whip"),
    Row("Pull Object or Weapon", 2, 7, LASH, "whip", options=ROUGH, alone=True),
    Row("Whip-Crack", 2, DEFENSE + 1, LASH, "whip"),
    Row("Flurry", 4, DEFENSE + 1, LASH, "nunchaku"),
    Row("Neck Catch", 4, DEFENSE + 3, LASH, "whip"),

    Row("Tactical Movement", 2, has="infantry athletics 1"),
    Row("Climb", 4, 15, ATHLETICS, options={"disadvantage": 11}),
    Row("Reposition Behind Opponent (Infantry Athletics)", 2, DEFENSE + 3, ATHLETICS),
    Row("Badass Parkour", 2, 6, ATHLETICS), Row("Breathtaking Parkour", 4, 8, ATHLETICS),
    Row("Jump or Leap", 2, 4, ATHLETICS), Row("Take a Deep Breath", 1),
    Row("Surface Swim", 4), Row("Surface Swim", 4, 7, SWIMMING, options=ROUGH),
    Row("Underwater Swim", 4), Row("Underwater Swim", 4, 7, SWIMMING, options=ROUGH),
    Row("Diving", 0), Row("Diving", 0, 7, SWIMMING, options=ROUGH),
    Row("Tread Water", 2), Row("Tread Water", 2, 7, SWIMMING, options=ROUGH),
    Row("Rescue", 4, setup=brom_is(c.UNDERWATER)),
    Row("Rescue", 4, 7, SWIMMING, setup=brom_is(c.UNDERWATER), options=ROUGH),

    Row("Load Siege Engine", 4, setup=at_engines(loaded=False)),
    Row("Load Siege Engine", 4, 7, "mpp, mechanisms", setup=at_engines(loaded=False),
        options=ROUGH),
    Row("Fire Ballista", 2, 4, ARCHERY, setup=at_engines(loaded=True)),
    Row("Fire Catapult", 4, 4, ARCHERY, setup=at_engines(loaded=True)),

    Row("Disappear from Sight", 2, 4, STEALTH),
    Row("Surprise Test", 0, 9, SPOTTING, setup=brom_is(c.HIDDEN, amount=9)),
    Row("Move Without Drawing Fire", 2, has="cloak & dagger 3"),
    Row("Reposition Behind Opponent (Cloak & Dagger)", 2, DEFENSE + 3, STEALTH),
    Row("Plant an Item / Tool", 4, DEFENSE, STEALTH),
    *(Row("Escape Restraints", 4, tn, STEALTH, setup=kael_is(c.BOUND, amount=tn), alone=True)
      for tn in (6, 8, 10, 12)),
    Row("Tear Free", 2, 7, "strength", setup=kael_is(c.PINNED), options=ROUGH, alone=True),
    Row("Search", 4, 9, SPOTTING, setup=brom_is(c.HIDDEN, amount=9)),
    Row("Feign Retreat / Play Dead", 4), Row("Switch Identities", 4),

    Row("Brief Utterance", 1), Row("Simple Gesture", 1),
    Row("Battle Cry", 1, DEFENSE + 1, SOCIAL), Row("Battle Cry", 1, DEFENSE + 1, "ppp, strength"),
    Row("Painful Cry for Help", 1, setup=wounded("minor"), alone=True),
    Row("Insulting Gesture", 1, DEFENSE + 1, SOCIAL),
    Row("Intentional Coolness", 4, DEFENSE + 1, SOCIAL),
    Row("Teabag", 2, DEFENSE + 1, SOCIAL, setup=a_third_is_down),

    Row("Pray", 2, has="favor 1"),
    Row("Cast Coincidental Spell", 2, 6, SPIRITUAL),
    *(Row("Cast Powerful Spell", 4, tn, SPIRITUAL, options={"amount": power})
      for power, tn in ((1, 8), (2, 10), (3, 12))),
    Row("Focus", 4, has="spirit 2"), Row("Channel Aura", 2, has="spirit 1"),
    Row("Invoke Name of Power", 1, DEFENSE, SPIRITUAL),

    *(Row("Combat First Aid", 4, tn, "mpp, medicine", setup=patient(level))
      for level, tn in (("minor", 6), ("moderate", 8), ("severe", 10), ("critical", 12))),
    Row("Sabotage or Destroy", 4, 4, "mpp, man skills"),
    Row("Prepare Alchemical Device", 4, 4, ALCHEMY),
    Row("Ignite or Activate Alchemical Device", 1, setup=kael_is(c.DEVICE)),
    Row("Quick-Craft Alchemical Compound", 4, 4, ALCHEMY),
    Row("Apply Alchemical Agent to Weapon", 4, 4, ALCHEMY, "sword"),
    Row("Neutralize Alchemical Hazard", 4, 4, ALCHEMY),

    Row("Assist", 1, options={"option": "Pick Up"}), Row("Assist", 4, options={"option": "Climb"}),
    Row("Assist", 4, options={"option": "Breathtaking Parkour"}),
    Row("Assisted Physical Control", 2, options={"option": "Grapple"}),
    Row("Assisted Physical Control", 4, options={"option": "Restrain"}),
    Row("Draw", 1), Row("Pick Up", 1), Row("Stow", 1, has="shield", options={"amount": 1}),
    Row("Light", 2, setup=with_a_torch(None)), Row("Put Out", 1, setup=with_a_torch(Flame())),
    Row("Drop Light", 0, setup=with_a_torch(Flame())),
    Row("Improvise", 4, 9, "agility", options={"amount": 4, "tn": 9, "skill": "agility"}),
]
# fmt: on


def named(rows):
    return pytest.mark.parametrize("row", rows, ids=[row.action for row in rows])


def staged(row):
    """Each rating in the row's pool is +1, so that a roll that leaves one out falls short."""
    ratings = [f"{name} 1" for name in row.pool.split(", ") if name]
    duel = Duel(", ".join([*ratings, row.has]), "club", foes=[""])
    if row.setup:
        row.setup(duel)
    more_strength = duel.kael.rating("strength") - 1 if "strength" in row.pool else 0
    return duel, len(ratings) + more_strength


def take(duel, row, bonus=0):
    act = duel.alone if row.alone else duel.do
    act(row.action, DIE, DEFENSE, *[5] * 12, bonus=bonus, **row.options)


# The book gives neither a cost nor a TN for locks and traps.
OF_THE_BOOK = set(BOOK.actions) - set(delving.ACTIONS)


def test_every_action_in_the_catalog_has_a_row():
    assert {BOOK.action(row.action).action for row in ROWS} == OF_THE_BOOK


def test_every_action_that_always_rolls_against_a_tn_has_a_threshold():
    with_threshold = {BOOK.action(row.action).action for row in ROWS if row.tn}
    without = {action.label for action in OF_THE_BOOK if action.test} - {
        action.label for action in with_threshold
    }
    assert without == {"Do Nothing", "Careful Step", "Play Dead", "Switch Identities"}


@named(ROWS)
def test_an_action_takes_exactly_its_cost(row):
    duel, _ = staged(row)
    duel.kael.fighter.ap = row.ap + 1
    take(duel, row)
    assert duel.kael.fighter.ap == 1


@named([row for row in ROWS if row.ap])
def test_an_action_is_refused_one_ap_short(row):
    duel, _ = staged(row)
    duel.kael.fighter.ap = row.ap - 1
    with refused(f"costs {row.ap} AP"):
        take(duel, row)


@pytest.mark.parametrize("under", [1, 0], ids=["one under", "exactly at"])
@named([row for row in ROWS if row.tn])
def test_an_action_succeeds_from_its_tn_up(row, under):
    duel, ratings = staged(row)
    take(duel, row, bonus=row.tn - under - DIE - ratings)
    check = duel.checks[0]
    assert (duel.tn, check.roll.total, check.passed) == (row.tn, row.tn - under, not under)
