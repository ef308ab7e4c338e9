"""The recap agrees with the sheets."""

from bot.rules.model import limits
from tests.tavern import text_of


async def recaps(tavern):
    """The players', and the GM's."""
    said = await tavern.gm("scene end")
    return [text_of(message) for message in said.messages]


async def test_a_secret_wound_revealed_in_two_steps_counts_once(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    said = await gm("harm wound", target="Kael", level="severe", secret=True)
    await gm.press(said, "Reveal outcome only")
    await gm.press(said, "Reveal")
    public, _ = await recaps(tavern)
    assert "Kael: 1 Severe" in public


async def test_it_has_what_came_from_the_dm_and_not_what_was_corrected(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await gm("harm wound", target="Kael", level="moderate")
    await tavern.scene("Kael", "Brom")
    await gm.dm("harm wound", target="Kael", level="minor")
    await gm("harm wound", target="Kael", level="severe")
    await gm("heal wound", target="Kael", wound="severe")
    await gm("harm death", target="Kael")
    await gm("gm set", character="Kael", status="alive")
    await gm.dm("harm death", target="Brom")
    await gm("scene remove", character="Brom")
    public, _ = await recaps(tavern)
    assert "Wounds\nKael: 1 Minor\nDeaths and close calls\nBrom: dead\n" in public


async def test_the_gm_gets_the_whole_of_it(tavern):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("npc add", name="Assassin", stats="knife", hidden=True)
    await tavern.gm("harm wound", target="Assassin", level="minor")
    public, whole = await recaps(tavern)
    assert ("Assassin" in public, "Assassin: 1 Minor" in whole) == (False, True)


async def test_it_says_when_it_cannot_cover_a_whole_scene(tavern, monkeypatch):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    monkeypatch.setattr(limits, "RECAPPED", 2)
    public, _ = await recaps(tavern)
    assert "its last 2 commands" in public


async def test_it_names_who_goes_and_offers_to_keep_a_prisoner(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await tavern.scene("Kael")
    await gm("npc add", name="Thug", count=2)
    await gm("gm effect", name="Bound", target="Thug 2")
    said = await gm("scene end")
    assert "Cleared away\nThug 1 and Thug 2" in said
    assert said.choices == ["Keep Thug 1"]
    await gm.press(said, "Keep Thug 2")
    assert await tavern.conditions("Thug 2") == ["bound"]
    await gm("undo")
    assert "Thug 1" in text_of(tavern.tracker())


async def test_ten_monks_are_one_line(tavern):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("npc add", name="Monk", count=10, stats="club")
    await tavern.gm("harm wound", target="Monk", level="moderate")
    await tavern.gm("harm death", target="Monk")
    for recap in await recaps(tavern):
        told = [line for line in recap.splitlines() if "Monk" in line]
        assert told == ["Monks 1 to 10: dead"]


async def test_a_scene_of_talk_has_what_was_said_and_no_rounds_or_ordinary_dice(tavern):
    await tavern.heroes()
    await tavern.gm("scene start", name="The Inn", fighters="party", talk=True)
    tavern.here = tavern.channel.threads[-1]
    tavern.load(11)
    await tavern.ann("roll", test="stamina", note="One more round, landlord")
    public, _ = await recaps(tavern)
    assert "Kael: “One more round, landlord”" in public
    assert "rounds" not in public
    assert "Notable dice" not in public
