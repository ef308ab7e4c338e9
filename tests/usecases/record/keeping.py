"""What every entry in a Medical Record must bear: an undo, and a trip through a file."""

import json


async def undone(tavern, name, command, /, **options):
    """Give a command as the GM, check that /undo reverses it, and give it again."""
    before = await tavern.sheet(name)
    await tavern.gm(command, **options)
    assert await tavern.sheet(name) != before
    await tavern.gm("undo")
    assert await tavern.sheet(name) == before
    return await tavern.gm(command, **options)


async def survives_export(tavern, name):
    """Whether an exported sheet comes back the same under a new name."""
    copy = await tavern.sheet(name) | {"name": f"Copy of {name}"}
    await tavern.gm("sheet import", file=("copy.json", json.dumps(copy).encode()), npc=True)
    return await tavern.sheet(copy["name"]) == copy
