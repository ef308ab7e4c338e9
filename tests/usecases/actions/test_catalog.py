"""Every action answers to its full name, with nothing but the plainest options."""

import pytest

from bot.rules.actions.book.catalog import BOOK
from bot.rules.actions.parts.rolls import is_on_request
from tests.tavern import BROM, KAEL

ARSENAL = "crossbow, throwing knife, whip, exploding potion"
MASTERY = dict.fromkeys(("archery", "unarmed_combat", "cloak_and_dagger", "infantry_athletics"), 3)


@pytest.mark.parametrize("family", BOOK.families)
async def test_every_action_gives_a_result_or_a_refusal_that_the_gm_can_force(tavern, family):
    gm = tavern.gm
    await gm.brings(KAEL, skills=MASTERY, attributes={"spirit": 2}, favor=1)
    await gm("sheet equip", items=ARSENAL)
    await gm.brings(BROM)
    if family == "Ranged":
        await tavern.scene("Kael", "Brom")
        for engine in ("ballista", "catapult"):
            await gm("scene place", engine=engine)
    for action in BOOK.families[family]:
        options = {"action": action.name, "character": "Kael"}
        options |= {"target": "Brom"} if action.targets.most else {}
        options |= {"dice": "9 2"} if action.test and not is_on_request(action.test) else {}
        said = await gm.tries("act", **options)
        if said.refused:
            said = await gm.press(said, "Force it")
        assert "/chase start" in said if said.refused else "Kael" in said, (action.name, said)
        if "Undo" in said.buttons:
            await gm.press(said, "Undo")
