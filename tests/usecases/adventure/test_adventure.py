"""The adventure that comes with the bot, played with no GM."""

from bot.formats import site_files
from bot.rules.ground import cache
from bot.rules.model.tables import stock_tables
from bot.usecases.adventure import starting
from tests.tavern import choices, labels, text_of
from tests.usecases.adventure.playing import Player, card, is_over, set_out
from tests.usecases.sites.test_remembering import moved_to_another_server

THE_BELL_RINGS = "it rings out over the river"


async def test_a_newcomer_finishes_it_with_nothing_typed_but_a_name(tavern):
    tavern.dice.seed(2)
    await set_out(tavern)
    await Player(tavern.ann).until(is_over)
    story = tavern.ann.sees(tavern.here)
    for part in ("Odda comes along", "Adit", "Supernatural", "Mine Hound", "Corvin", "The chase"):
        assert part in story
    assert THE_BELL_RINGS in story
    assert "(GM)" not in story
    assert tavern.gm.sees(tavern.gm.user.dm_channel) == ""
    # Nothing of it is left in the campaign but the hero and the loot.
    assert "None yet" in await tavern.gm("site show", where=tavern.channel)
    assert "NPCs" not in await tavern.gm("npc list", where=tavern.channel)
    assert "Ferry Bell" not in await tavern.ann("party", where=tavern.channel)


async def test_a_group_meets_more_foes_and_a_restart_loses_nothing(tavern):
    await set_out(tavern, "Archer")
    await tavern.bob("sheet create", name="Brom", hero="Soldier")
    await tavern.bob.press(tavern.tracker(), "Join")
    player = Player(tavern.ann, tavern.bob, talks=False)
    await player.reach("Den")
    assert "In sight: Mine Hound 1 and Mine Hound 2." in text_of(card(tavern))
    await tavern.restart()
    await player.until(is_over)


async def test_there_is_no_walking_past_a_foe_and_a_fallen_hero_tries_again(tavern):
    await set_out(tavern)
    await Player(tavern.ann, talks=False).reach("Den")
    assert "no walking away" in await tavern.ann.is_refused("move", to="Adit")
    assert "Try again" not in labels(card(tavern))
    wounds = await tavern.wounds("Hild")
    tavern.load(12, 1, 1)
    await tavern.ann.press(card(tavern), "Go for them")
    await tavern.gm("harm death", target="Hild")
    assert (await tavern.bob.press(card(tavern), "Try again")).refused
    await tavern.ann.press(card(tavern), "Try again")
    assert (await tavern.sheet("Hild"))["status"] == "alive"
    assert await tavern.wounds("Hild") == wounds
    assert "Go for them" in labels(card(tavern))


async def test_a_topic_is_raised_once_and_its_answer_is_kept_until_it_is_won(tavern):
    await set_out(tavern)
    await tavern.ann.choose(card(tavern), "Will you come")
    tavern.load(2)
    await tavern.ann.choose(card(tavern), "There is something")
    assert "Only that the light is going" in text_of(card(tavern))
    assert "north wall" not in tavern.ann.sees()
    assert not [label for label in choices(card(tavern)) if label.startswith("There is")]
    await tavern.gm.undo()
    tavern.load(11)
    await tavern.ann.choose(card(tavern), "There is something")
    assert "north wall" in text_of(card(tavern))


async def test_only_its_own_players_have_a_gms_say_and_only_while_it_has_no_gm(tavern):
    await set_out(tavern)
    assert "for the GM" in await tavern.bob.is_refused("scene end")
    await tavern.gm("scene mode", auto=False)
    assert "for the GM" in await tavern.ann.is_refused("scene end")
    await tavern.gm.undo()
    await tavern.ann("scene end")
    await tavern.ann("adventure", where=tavern.channel)
    assert len(tavern.channel.threads) == 2


async def test_two_parties_have_a_mine_each_and_one_hero_cannot_be_in_both(tavern):
    await set_out(tavern)
    first = tavern.here
    await tavern.ann.choose(card(tavern), "Will you come")
    refusal = await tavern.ann.is_refused("adventure", where=tavern.channel)
    assert "Make another character" in refusal.buttons
    await tavern.bob("sheet create", where=tavern.channel, name="Brom", hero="Rogue")
    await tavern.bob("adventure", where=first)
    tavern.here = tavern.channel.threads[-1]
    assert tavern.here.id != first.id
    assert "Will you come with us?" in choices(card(tavern))
    assert "In sight: Berit." in text_of(card(tavern))


async def test_it_goes_through_an_export_in_mid_talk(tavern):
    await set_out(tavern)
    await tavern.ann.choose(card(tavern), "What happens")
    await moved_to_another_server(tavern)
    tavern.here = tavern.channel.threads[-1]
    assert "What happens at dusk?" not in choices(card(tavern))
    await tavern.ann.choose(card(tavern), "Will you come")
    assert "Odda comes along" in text_of(card(tavern))
    assert "salt mine.\nPick a question" in await tavern.ann.press(card(tavern), "Look")


def test_its_file_is_written_back_whole():
    file = site_files.read(starting.site_file(), stock_tables(), "")
    written = site_files.write(file.plan, cache.floor_plan(file.map.layout).layout, "")
    assert site_files.read(written, stock_tables(), "").plan == file.plan


async def test_the_reeve_can_be_talked_down_and_the_bell_is_not_left_lying(tavern):
    tavern.dice.seed(2)
    await set_out(tavern)
    player = Player(tavern.ann, talks=False)
    await player.reach("Counting Hall")
    tavern.load(12, 5)
    await tavern.ann.choose(card(tavern), "The drowned will come")
    assert "Go for them" not in labels(card(tavern))
    await player.reach("Causeway")
    await tavern.gm("harm death", target="Pike")
    await tavern.ann.choose(card(tavern), "Path to the ferry")
    assert THE_BELL_RINGS in await tavern.ann("recap")


async def test_the_slowest_hero_catches_the_boy_by_only_ending_turns(tavern):
    await set_out(tavern, "Pilgrim")
    await Player(tavern.ann, talks=False).until(is_over)
    assert THE_BELL_RINGS in tavern.ann.sees()


async def test_someone_who_has_a_hero_is_asked_who_sets_out(tavern):
    await tavern.ann("sheet create", name="Kael", hero="Soldier")
    await tavern.gm("harm wound", target="Kael", level="minor")
    asked = await tavern.ann.press(await tavern.ann("help"), "Play the adventure")
    assert ("Kael is still wounded" in asked, tavern.channel.threads) == (True, [])
    await tavern.ann.press(asked, "Play as Kael")
    assert "Kael sets out" in tavern.ann.sees()


async def test_a_party_with_no_gm_settles_a_companions_fatal_bleeding_itself(tavern):
    await set_out(tavern)
    await tavern.ann.choose(card(tavern), "Will you come")
    await tavern.gm("gm effect", name="Fatal Bleeding", target="Odda")
    refusal = await tavern.ann.choose(card(tavern), "The east door")
    assert not (await tavern.ann.press(refusal, "Odda is saved")).refused
    assert not (await tavern.ann.choose(card(tavern), "The east door")).refused
