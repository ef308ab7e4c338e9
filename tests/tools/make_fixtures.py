"""Play a little of everything, and keep what it stored: `python -m tests.tools.make_fixtures`.

Run it once for each new migration. A folder that a release has written is never made again,
because it stands for the databases and files that hosts and players already have.
"""

import asyncio
import tempfile
from pathlib import Path

from bot.store.migrate import scripts
from tests.fixtures.shapes import SHAPES
from tests.formats.maps import universal_vtt
from tests.store.archery import dump, query
from tests.tavern import BROM, KAEL, open_tavern


async def prepare(tavern):
    gm, ann, bob = tavern.gm, tavern.ann, tavern.bob
    await gm("setup", gm=gm.user, player_dice=True)
    await gm("tables weapon", name="Club", damage="moderate")
    await ann.brings(KAEL, notes="Owes the ferryman 3 ₤")
    await ann("sheet equip", items="gambeson, medium shield")
    await ann("sheet spell", name="Spark", power=1)
    await ann("sheet badass", name="Wolf cloak", rating=1, points=3)
    await gm("harm injury", target="Kael", injury="Stiff knee", custom=True, penalty=1)
    await gm("horror", horror="1", level="impaired", targets="Kael", dice="2")
    await gm("harm wound", target="Kael", level="minor", location="7")
    await bob.brings(BROM)
    await gm("npc add", name="Wolf", encounter="Den", gm_note="Hungry")
    await gm("map save", name="Lair", file=("lair.dd2vtt", universal_vtt(walls=[[(4, 0), (4, 3)]])))
    await gm("map stage", encounter="Den", map="Lair")
    await ann("sheet item", name="Gold", count=30)
    await ann("sheet note", text="Ask about the ford")
    await ann("give", item="Gold", to="party store", count=10)
    await gm("party", note="The miller lies", gm_only_note=True)
    await gm("gm time", hours=5)
    await gm("tables condition", name="Sandy", modifier=3, applies_to="attacks", rounds=2)
    await gm("tables action", name="Kick Sand", against="defense", condition="Sandy")
    north = tavern.guild.create_text_channel("north")
    await gm("campaign create", name="North", where=north)
    await bob("sheet create", name="Ulf", hero="Archer", where=north)
    await gm("gm screen")


async def fight(tavern):
    """It ends with Kael's hit waiting on a choice of maneuver."""
    gm, ann = tavern.gm, tavern.ann
    await tavern.scene("Kael", "Brom")
    await gm("npc add", name="Goblin", initiative=5)
    await gm("npc add", name="Poacher", initiative=4, hidden=True)
    await gm("map start", map="Tavern")
    await gm("scene place", target="Goblin", at="Kael")
    await gm("scene place", spot="the hearth", at="K3")
    await gm("map paint", terrain="rough", at="B2")
    await gm("gm effect", name="Dazzled", target="Brom", modifier=1, rounds=2)
    await gm("roll", test="2d6", secret=True)
    tavern.load(11, 2)
    assert "Strike" in (await ann("attack", target="Goblin")).buttons


async def make(folder, database):
    async with open_tavern(database) as tavern:
        await prepare(tavern)
        await fight(tavern)
        sheet = await (await tavern.ann("sheet export")).file()
        server = await (await tavern.gm("gm export")).file()
    header = [
        f"PRAGMA {name} = {query(database, f'PRAGMA {name}')[0][0]};"
        for name in ("application_id", "user_version")
    ]
    folder.mkdir(exist_ok=True)
    (folder / "database.sql").write_bytes("\n".join([*header, *dump(database), ""]).encode())
    (folder / "sheet.json").write_bytes(sheet)
    (folder / "server.json").write_bytes(server)
    for name, shape in SHAPES.items():
        (folder / f"{name}.txt").write_bytes("\n".join([*shape(), ""]).encode())


if __name__ == "__main__":
    target = Path(__file__).parents[1] / "fixtures" / f"format-{len(scripts())}"
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(make(target, Path(scratch, "kingsmark.db")))
    print("Wrote", target)
