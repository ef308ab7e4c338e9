"""Short ways to seat two fighters, act for them, and read the numbers on a card."""

import re

TIRELESS = "speed 8"
"""13 AP, so that one turn holds a whole story."""


async def pair(tavern, kael="", brom="", *, scene=True):
    """Ann plays Kael and Bob plays Brom. In a scene, it is Kael's turn."""
    await tavern.ann("sheet create", name="Kael", stats=kael or "ppp 0")
    await tavern.bob("sheet create", name="Brom", stats=brom or "ppp 0")
    if scene:
        await tavern.scene("Kael", "Brom")


async def foe(tavern, name, stats="ppp 0", **options):
    """An NPC whose numbers show on every card. In a scene, it acts last."""
    if tavern.here is not tavern.channel:
        options["initiative"] = 1
    await tavern.gm("npc add", name=name, stats=stats, **options)
    await tavern.gm("npc set", target=name, open_sheet=True)


def acting_as(tavern, character):
    """The GM acts for a character, so that every die can be given."""

    async def act(action, target=None, dice=None, **options):
        options |= {key: value for key, value in (("target", target), ("dice", dice)) if value}
        return await tavern.gm("act", action=action, character=character, **options)

    return act


async def pass_turns(tavern, count=1):
    for _ in range(count):
        said = await tavern.gm("scene next")
    return said


def tns(said):
    return [int(tn.replace("−", "-")) for tn in re.findall(r"vs TN (−?\d+)", said.text)]


def ap_left(said):
    return int(re.findall(r"(\d+) of \d+ AP left", said.text)[-1])
