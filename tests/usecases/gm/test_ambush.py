"""A whole ambush, run from the GM's DM, as each player saw it."""

from tests.tavern import text_of
from tests.usecases.gm.onlooker import posted

GENTLE_DEATH = b'[rad.death]\n"1" = "dead"\n"2-12" = "unconscious"\n'


async def test_an_ambush_is_run_from_the_dm(tavern):
    gm, ann, bob = tavern.gm, tavern.ann, tavern.bob
    await tavern.heroes()
    await gm("help")

    async def views():
        return [await posted(tavern, player) for player in (ann, bob)]

    # In private: the table for R.A.D., and the cast.
    preview = await gm.dm("tables upload", file=("tables.toml", GENTLE_DEATH))
    await gm.press(preview, "Apply")
    await gm.dm("npc add", name="Ghoul", template="Thug", count=2, hidden=True, encounter="Trap")
    await gm.dm("npc launch", encounter="Trap", name="The Old Road")
    thread = tavern.here = tavern.channel.threads[-1]
    await gm.dm("scene add", character="Ghoul 1, Ghoul 2", initiative=30)
    await gm.dm("scene add", character="Kael", initiative=20)
    await gm.dm("scene add", character="Brom", initiative=10)

    # Brom is shaken by something, and fails to notice the rest.
    dread = await gm.dm("horror", horror="Supernatural", targets="party", dice="11 2")
    await gm.dm("scene surprise", tn=8, dice="11 2")
    assert "Surprised" in text_of(tavern.tracker())
    for seen in await views():
        assert not any(word in seen for word in ("Ghoul", "Trap", "Supernatural", "d12 (2)"))
    await gm.press(dread, "Reveal outcome only")
    for seen in await views():
        assert "Brom takes Shaken" in seen
        assert "Supernatural" not in seen

    # The ghouls come out, and one of them fells Brom.
    await gm.dm("npc set", target="Ghoul", hidden=False)
    await gm.dm("scene next")
    await gm.dm("attack", character="Ghoul 1", target="Brom", bonus=20, dice="11 9")
    for seen in await views():
        assert "Ghoul 1 and Ghoul 2 are up" in seen
        assert "Critical wound" in seen
        assert "d12 (11)" not in seen

    # A 3 is death by the stand-in table, but not by this server's.
    assert (await ann.press(thread, "Roll Against Death")).refused
    tavern.load(3)
    fate = await bob.press(thread, "Roll Against Death")
    assert "unconscious and stable" in fate
    assert "Death table" not in fate

    await gm.dm("scene next")
    tavern.load(11, 2, 9)
    blow = await ann("attack", target="Ghoul 2", action="strike")
    assert "wound" in blow
    assert "■" not in blow

    await gm.dm("scene end")
    for seen in await views():
        assert "Recap: The Old Road" in seen
        assert not any(word in seen for word in ("Trap", "Supernatural", "Thug"))
    assert "Ghoul" not in await gm.dm("npc list")
