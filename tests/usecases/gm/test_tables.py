"""/tables: a server's own values in place of the stand-ins."""

from tests.tavern import text_of


def toml(text):
    return ("tables.toml", text.encode())


async def test_the_download_sent_back_changes_only_what_was_edited_and_only_once_confirmed(tavern):
    gm, ann = tavern.gm, tavern.ann
    await tavern.heroes()
    stock = (await (await gm("tables download")).file()).decode()
    assert "# Melee TN against" in stock
    assert (await gm("tables upload", file=toml(stock))).buttons == []

    edited = stock.replace("undefended_tn = 4", "undefended_tn = 6")
    preview = await gm("tables upload", file=toml(edited))
    assert "undefended_tn: 4 → 6" in preview
    assert preview.text.count("→") == 1
    assert "undefended TN" in await gm("odds", character="Kael", target="Brom", defense="none")

    await gm.press(preview, "Apply")
    assert "undefended TN" not in await gm("odds", character="Kael", target="Brom", defense="none")
    assert (await (await gm("tables download")).file()).decode() == edited
    await ann.is_refused("tables upload", file=toml(stock))

    await gm.press(await gm("tables reset"), "Reset")
    assert (await (await gm("tables download")).file()).decode() == stock


async def test_rows_set_by_command_reach_sheets_that_are_already_equipped(tavern):
    gm, ann = tavern.gm, tavern.ann
    await ann("sheet create", name="Kael", stats="sword, gambeson")
    await tavern.scene("Kael")
    await gm("harm wound", target="Kael", level="minor")

    await gm("tables weapon", name="sword", damage="severe")
    await gm("tables armor", name="gambeson", ratings="blades 2")
    await gm("tables thresholds", track="physical", prism=0, boxes="3 0 0 0 0 0 1 0 0 1 1 1")
    assert "Pain +3" in text_of(tavern.tracker())
    sheet = await tavern.sheet("Kael")
    assert (sheet["weapons"][0]["damage"], sheet["weapons"][0]["type"]) == ("severe", "blades")
    assert sheet["armor"][0]["ratings"]["blades"] == 2

    await gm("tables skill", name="Falconry", prism="influence")
    assert "Falconry" in await ann("roll", test="falc")
    await gm("tables rad", table="death", faces="1-4", outcome="standing")
    assert "still standing" in await gm("rad", character="Kael", dice="2")

    assert await gm.suggestions("tables reset", "section", "wea") == ["weapons"]
    await gm.press(await gm("tables reset", section="weapons"), "Reset")
    sheet = await tavern.sheet("Kael")
    assert (sheet["weapons"][0]["damage"], sheet["armor"][0]["ratings"]["blades"]) == (
        "moderate",
        2,
    )


async def test_a_faulty_or_outdated_upload_applies_nothing(tavern):
    gm = tavern.gm
    sound = "[numbers]\nmorale_tn = 9\n"
    gapped = await gm.is_refused("tables upload", file=toml(f'{sound}[rad.death]\n"1-11" = "dead"'))
    assert "gap at 12" in gapped

    preview = await gm("tables upload", file=toml(sound))
    await gm("tables skill", name="Luck", prism="attribute")
    assert "changed since" in await gm.press(preview, "Apply")
    assert b"morale_tn = 8" in await (await gm("tables download")).file()
