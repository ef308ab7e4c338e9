"""/say."""

from tests.tavern import text_of


async def test_a_player_speaks_as_their_own_character_and_no_other(tavern):
    await tavern.heroes()
    said = await tavern.ann("say", text="Well met")
    assert not said.private
    assert "Kael says\n> Well met" in said
    assert "Well met" in await tavern.bob("log")
    await tavern.ann.is_refused("say", text="I am a fool", character="Brom")
    assert "nothing to say" in await tavern.ann.is_refused("say", text=" ")


async def test_the_words_stay_text_however_long(tavern):
    await tavern.heroes()
    said = await tavern.ann("say", text="**a** [b](https://example.com) @everyone <@1> \x021:x\x03")
    shown = said.message.embeds[0].description
    for markup in ("**a**", "[b](", "@everyone", "<@1>", "\x02"):
        assert markup not in shown
    assert (await tavern.ann("say", text="*_" * 2000)).text.count("_") == 2000


async def test_it_goes_to_the_speakers_scene_even_from_the_gms_dm(tavern):
    await tavern.heroes()
    thread = await tavern.scene("Kael")
    await tavern.gm("npc add", name="Ogre", stats="club", initiative=1)
    await tavern.ann("say", where=tavern.channel, text="Stand aside")
    await tavern.gm.dm("say", character="Ogre", text="Pay the toll")
    seen = tavern.bob.sees(thread)
    assert "Kael says\n> Stand aside" in seen
    assert "Ogre says\n> Pay the toll" in seen


async def test_with_no_scene_the_gms_dm_speaks_to_their_channel(tavern):
    await tavern.gm("npc add", name="Innkeeper", stats="club")
    await tavern.gm.dm("say", character="Innkeeper", text="We are full")
    assert "Innkeeper says\n> We are full" in tavern.bob.sees(tavern.channel)


async def test_words_in_a_private_channel_stay_there(tavern):
    await tavern.heroes()
    den = tavern.private_channel("den", tavern.ann, tavern.gm)
    await tavern.scene("Kael", "Brom")
    await tavern.ann("say", where=den, text="Brom lies")
    await tavern.bob("log")
    assert "Brom lies" in tavern.gm.sees(den)
    assert "Brom lies" not in tavern.bob.sees()


async def test_a_hidden_npc_is_only_a_voice(tavern):
    await tavern.heroes()
    thread = await tavern.scene("Kael")
    await tavern.gm("npc add", name="Lurker", stats="club", hidden=True, initiative=1)
    said = await tavern.gm("say", character="Lurker", text="Turn back")
    assert said.private
    assert "Lurker" in said
    card = thread.history(viewer=tavern.bob.user)[-1]
    assert "A voice says\n> Turn back" in text_of(card)
    assert card.interaction_metadata is None
    await tavern.gm.undo()
    await tavern.bob("log")
    assert "Lurker" not in tavern.bob.sees()


async def test_one_who_is_known_is_named_from_out_of_sight(tavern):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("map start", grid="######## #@..#..# #...+..# ########", map="Cellar")
    await tavern.gm("npc add", name="Ogre", stats="club", at="C2", initiative=1)
    await tavern.gm("scene place", target="Ogre", at="G2")
    await tavern.gm("say", character="Ogre", text="Go away")
    assert "Ogre says\n> Go away" in tavern.bob.sees()


async def test_undo_takes_the_words_back_and_redo_says_them_again(tavern):
    await tavern.heroes()
    await tavern.ann.press(await tavern.ann("say", text="I did it"), "Undo")
    assert "I did it" not in tavern.bob.sees()
    await tavern.ann("redo")
    assert "I did it" in tavern.bob.sees()
