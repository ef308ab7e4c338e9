"""/gm import and /gm export."""

import json

import pytest

from bot.formats import server_json
from bot.text.refusal import Refusal
from tests.tavern import KAEL, open_tavern


def csv(text):
    return ("roster.csv", text.encode())


async def test_a_roster_comes_in_whole_or_not_at_all_and_never_overwrites_silently(tavern):
    gm, ann = tavern.gm, tavern.ann
    await tavern.heroes()
    template = await (await gm("gm export", what="template")).file()
    assert "Imported 2 characters" in await gm("gm import", file=("t.csv", template), hidden=True)
    assert "Goblin" not in await ann("sheet list")

    faulty = await gm.is_refused("gm import", file=csv("Name,Speed\nGrub,1\nMire,fast\n"))
    assert "Row 3" in faulty
    clashing = csv("Name,Speed\nGrub,1\nkael,5\n")
    assert "replace:True" in await gm.is_refused("gm import", file=clashing)
    assert "Grub" not in await gm("sheet list")

    assert "Overwritten\nKael: Speed: 2 → 5" in await gm("gm import", file=clashing, replace=True)
    assert (await tavern.sheet("Kael"))["attributes"] == KAEL["attributes"] | {"speed": 5}
    await gm.undo()
    assert (await tavern.sheet("Kael"))["attributes"] == KAEL["attributes"]
    await ann.is_refused("gm import", file=csv("Name\nGrub\n"))


async def test_a_server_moves_whole_to_another_bot(tmp_path):
    async with open_tavern(tmp_path / "old.db") as old:
        await old.heroes()
        await old.ann("sheet create", name="Second", stats="sword")
        await old.gm("setup", player_dice=True)
        await old.gm("tables weapon", name="Sword", damage="severe")
        await old.gm("npc add", name="Wolf", count=2, encounter="Raid", gm_note="rabid")
        await old.gm("npc save", name="Boss", stats="ppp 3")
        await old.gm("horror", horror="1", targets="Kael", dice="2", secret=True)
        saved = await (await old.gm("gm export")).file()
        old_id = old.ann.id

    async with open_tavern(tmp_path / "new.db") as new:
        saved = saved.replace(str(old_id).encode(), str(new.ann.id).encode())
        await new.gm("gm import", file=("server.json", saved))
        assert await (await new.gm("gm export")).file() == saved
        cast = await new.ann("sheet list")
        assert "Second (active)" in cast
        assert "Wolf" not in cast
        assert "/gm import" in await new.gm.is_refused("sheet import", file=("s.json", saved))


def test_a_server_file_is_read_as_it_was_meant():
    member = {"side": "Party", "gm_note": None, "sheet": {"name": "Grub"}}
    data = {"format": "1", "tables": {"Numbers": {"morale_tn": 9.0}}, "characters": [member]}
    server, tables, [grub] = server_json.read_server(json.dumps(data))
    assert json.dumps(server.tables) == '{"numbers": {"morale_tn": 9}}'
    assert (tables.numbers.morale_tn, grub.team) == (9, "party")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (KAEL, "/sheet import"),
        ({"characters": [], "tables": {"replaced": {}}}, "unknown key"),
        ({"characters": [{"sheet": KAEL}, {"sheet": {}}]}, "Character 2: name is missing"),
        ({"characters": [{"sheet": KAEL, "player": 1.2e17}]}, "lost digits"),
        ({"characters": [{"sheet": KAEL, "player": 1}] * 2}, "in the file twice"),
        ({"characters": [{"sheet": KAEL, "player": 1, "hidden": True}]}, "cannot be hidden"),
    ],
)
def test_a_faulty_server_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        server_json.read_server(json.dumps(data))
