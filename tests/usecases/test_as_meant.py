"""Names, counts and stand-ins come out as whoever typed them meant."""

import pytest

PAIRS = [("🔥", "⚡"), ("???", "!!!"), ("Иван", "Ольга"), ("火", "水"), ("❤️", "👍🏽")]


@pytest.mark.parametrize("names", PAIRS)
async def test_two_names_without_latin_letters_are_two_things(tavern, names):
    gm = tavern.gm
    await tavern.heroes()
    for name in names:
        await gm("tables condition", name=f"{name}{name}", modifier=1)
        await gm("tables action", name=name, ap=1, effects=f"self {name}{name}")
        await gm("sheet weapon", character="Brom", name=name, damage="minor", type="fire")
        await gm("sheet armor", character="Brom", name=name, covers="head", ratings="fire 1")
        await gm("sheet item", character="Brom", name=name, count=2)
        await gm("npc add", name=name, stats="ppp 1", count=2, encounter=name)
    for name in names:
        await tavern.ann("act", action=name)
        assert (await tavern.sheet(f"{name} 2"))["name"] == f"{name} 2"
    assert await tavern.conditions("Kael") == [f"{name}{name}".lower() for name in names]
    sheet = await tavern.sheet("Brom")
    for kind in ("weapons", "armor", "items"):
        assert tuple(thing["name"] for thing in sheet[kind][-2:]) == names

    await tavern.scene("Kael")
    for name, square in zip(names, ("C3", "H3"), strict=True):
        await gm("scene place", at=square, spot=name)
        await gm("npc launch", encounter=name)
    assert set(names) <= set(await gm.suggestions("scene place", "at"))
    for name in names:
        await gm("campaign create", where=tavern.guild.create_text_channel("other"), name=name)
    assert set(names) <= set(await gm.suggestions("campaign show", "campaign"))


def counts(sheet):
    return {item["name"]: item["count"] for item in sheet["items"]}


async def test_a_rosters_arrows_are_counted_and_shot(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await gm("gm import", file=("foes.csv", b"Name,Archery,Gear\nAda,1,Bow + 20 arrows"))
    await gm("attack", character="Ada", target="Brom")
    sheet = await tavern.sheet("Ada")
    assert ([weapon["name"] for weapon in sheet["weapons"]], counts(sheet)) == (
        ["Bow"],
        {"Arrows": 19},
    )

    await gm("gm import", file=("foes.csv", b"Name,Gear\nAda,Bow + 30 arrows"), replace=True)
    assert counts(await tavern.sheet("Ada")) == {"Arrows": 30}
    said = await gm(
        "sheet equip", character="Ada", items="arrows (5), crossbow and 12 bolts, 3 daggers"
    )
    assert "Crossbow" in said
    assert counts(await tavern.sheet("Ada")) == {"Arrows": 35, "Bolts": 12, "Fighting Knife": 2}


async def test_a_name_with_a_count_makes_that_many(tavern):
    gm = tavern.gm
    assert "Imported 3" in await gm("gm import", file=("foes.txt", b"Bandit x3: Strength 1"))
    assert (await tavern.sheet("Bandit 3"))["attributes"]["strength"] == 1
    assert "Goblin 1 and Goblin 2" in await gm("npc add", name="Goblin x2")


async def test_only_the_faces_that_were_set_lose_their_dagger(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await gm("tables rad", table="death", faces="1-5", outcome="dead")
    lines = (await gm("rules", topic="Roll Against Death")).text.splitlines()
    marked = {line.split(":")[0].split()[0]: "†" in line for line in lines if line[0].isdigit()}
    assert marked == {"1-5": False, "6-8": True, "9-12": True}
    await tavern.full_cards()
    assert "Death table" in await gm("rad", character="Kael", dice="10")
    assert "Death table" not in await gm("rad", character="Brom", dice="2")


async def test_gear_keeps_its_dagger_until_its_last_stand_in_is_set(tavern):
    gm = tavern.gm
    await gm("tables weapon", name="sword", damage="severe")
    await gm("tables armor", name="gambeson", ratings="blades 1, fire 2")
    export = await (await gm("gm export")).file()
    await gm.press(await gm("tables reset"), "Reset")
    await gm("gm import", file=("server.json", export))
    assert "not yet replaced: type, critical threshold †" in await gm("rules", topic="Sword")
    assert "replaced: covers, concussive, cold, chemicals †" in await gm("rules", topic="Gambeson")

    await gm("tables weapon", name="sword", type="blades", critical_threshold=9)
    assert "†" not in await gm("rules", topic="Sword")
    await gm.press(await gm("tables reset", section="weapons"), "Reset")
    assert "†" in await gm("rules", topic="Sword")
