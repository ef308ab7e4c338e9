"""Every action of the catalog can be reached by taps."""

import json

import pytest

from bot.rules.actions.book.catalog import BOOK
from tests.store.archery import query
from tests.tavern import text_of

ABLE = (
    "speed 9, archery 3, unarmed combat 3, infantry athletics 1, cloak & dagger 3, spirit 2, "
    "strength 3, favor 3, sword, bow, crossbow, throwing knife, whip, exploding potion"
)
HELD = [("Grappled", "Brom", "Kael")]
BEHIND = [("Rear Position", "Kael", "Brom")]
HELPLESS = [("Helpless", "Brom", None)]
STATES = {
    "Monkey Stomp": HELPLESS,
    "Restrain": HELD,
    "Break Hold": [("Grappled", "Kael", "Brom")],
    "Release": HELD,
    "Bind": HELPLESS,
    "Feat of Strength": HELD,
    "Throw Opponent": HELD,
    "Swing Opponent": HELD,
    "Rear Choke": BEHIND,
    "Backstab": BEHIND,
    "Cut Throat": BEHIND,
    "Neck Break": [("Restrained", "Brom", "Kael")],
    "Execution Position": HELPLESS,
    "Execute": [*HELPLESS, ("Hostage", "Brom", "Kael")],
    "Arrow Parry": [("Defensive Stance", "Kael", None)],
    "Catch Arrow": [("Defensive Stance", "Kael", None)],
    "Shoot the Arrow Down": [("Perfect Parry", "Kael", None)],
    "Fire Back": [("Caught Arrow", "Kael", None)],
    "Rescue": [("Underwater", "Brom", None)],
    "Surprise Test": [("Hidden", "Brom", None)],
    "Escape Restraints": [("Bound", "Kael", None)],
    "Tear Free": [("Pinned", "Kael", None)],
    "Teabag": [("Helpless", "Thug", None)],
    "Ignite Device": [("Device Ready", "Kael", None)],
}
BY_A_LOCKED_DOOR = "###&### #.!@..# #######"
COMMANDS = {
    "Shortcut": ("chase start", {"quarry": "Thug", "pursuers": "Kael"}),
    "Cry for Help": ("harm wound", {"target": "Kael", "level": "minor"}),
    "First Aid": ("harm wound", {"target": "Kael", "level": "minor"}),
    "Reload": ("act", {"action": "Loose", "target": "Thug", "weapon": "Crossbow", "dice": "1"}),
    "Load Siege Engine": ("scene place", {"engine": "ballista"}),
    "Fire Ballista": ("scene place", {"engine": "loaded ballista"}),
    "Fire Catapult": ("scene place", {"engine": "loaded catapult"}),
    "Light": ("sheet item", {"character": "Kael", "name": "Torch"}),
    "Put Out": ("act", {"action": "Light", "force": True}),
    "Drop Light": ("act", {"action": "Light", "force": True}),
    "Mount": ("npc add", {"name": "Horse"}),
    "Dismount": ("chase mount", {"character": "Kael", "speed": 4}),
    "Interrupt": ("act", {"action": "Lay in Wait"}),
    "Pick Lock": ("map start", {"grid": BY_A_LOCKED_DOOR}),
    "Force Lock": ("map start", {"grid": BY_A_LOCKED_DOOR}),
}
ONLY_IN_A_SITE = {"Make Trap Safe"}


async def prepare(tavern, action):
    gm = tavern.gm
    for name, target, by in STATES.get(action.label, ()):
        await gm("gm effect", name=name, target=target, **({"by": by} if by else {}))
    if action.label in COMMANDS:
        command, options = COMMANDS[action.label]
        await gm(command, **options, **({"character": "Kael"} if command == "act" else {}))
    if action.label.startswith("Intercepting"):
        await gm("scene next")


@pytest.mark.parametrize("family", BOOK.families)
async def test_each_action_takes_at_most_five_taps(tavern, family):
    gm, ann = tavern.gm, tavern.ann
    await ann("sheet create", name="Kael", stats=ABLE)
    await ann("sheet weapon", name="Throwing Knife", ammunition=20)
    await tavern.bob("sheet create", name="Brom", stats="club")
    await gm("npc add", name="Thug")
    await tavern.scene("Kael", "Brom", "Thug")
    start = await gm("gm set", character="Kael", ap=14)
    for action in (x for x in BOOK.families[family] if x.label not in ONLY_IN_A_SITE):
        await prepare(tavern, action)
        if "Kael is up" in text_of(tavern.turn_card()):
            step, taps = await ann.choose(tavern.turn_card(), f"More: {family}"), 1
        else:
            step, taps = (
                await ann.choose(await ann.press(tavern.tracker(), "Act…"), family, "A f"),
                2,
            )
        tavern.load(2, 9)
        step, taps = await ann.choose(step, action.label, "Action"), taps + 1
        while step.private and ("Do it" in step.buttons or step.choices):
            ready = "Do it" in step.buttons
            step = await (ann.press(step, "Do it") if ready else ann.choose(step, step.choices[-1]))
            taps += 1
        assert (action.label, step.refused, taps <= 5) == (action.label, False, True), step
        assert action.id in await latest_actions(tavern)
        asked = await gm.press(await gm.press(start, "Undo"), "Rewind or void…")
        await gm.press(await gm.press(asked, "Rewind to before this…"), "Rewind")
        start = await gm("gm set", character="Kael", ap=14)


async def latest_actions(tavern):
    rows = query(tavern.path, "SELECT doc FROM journal ORDER BY id DESC LIMIT 1")
    return [event.get("action") for event in json.loads(rows[0][0])["events"]]
