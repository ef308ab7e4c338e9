"""With nothing typed."""

from tests.tavern import Said, labels, text_of


async def test_a_whole_fight_with_no_slash_command_after_it_starts(tavern):
    gm, ann, bob = tavern.gm, tavern.ann, tavern.bob
    await tavern.heroes()
    await ann("sheet edit", stats="speed 3")  # 8 AP: a Draw each for the bow and the sword.
    await gm("npc add", name="Guard")
    await gm("npc add", name="Goblin")
    await tavern.scene("Kael", "Brom", "Guard", "Goblin")
    screen, card = await gm("gm screen"), tavern.turn_card

    await ann.choose(card(), "Walk", "Move")
    await ann.choose(await ann.press(card(), "Weapon"), "Bow")
    tavern.load(2, 11)
    await ann.choose(card(), "Goblin", "Attack")
    assert "Kael shoots at Goblin" in text_of(card())
    await ann.choose(await ann.press(card(), "Weapon"), "Sword")
    tavern.load(11, 2)
    await ann.choose(card(), "Guard", "Attack")
    await ann.press(card(), "Disarm")
    await ann.press(card(), "End turn")

    tavern.load(11, 2)
    ways = await bob.choose(await bob.choose(card(), "Grapple"), "Guard")
    assert "Grappled by Brom" in text_of(tavern.tracker()), ways
    await bob.press(card(), "End turn")

    horror = await gm.choose(await gm.press(screen, "Horror"), "The Supernatural")
    tavern.load(2, 11)
    await gm.choose(await gm.choose(horror, "Shaken"), "The party")
    assert await tavern.wounds("Kael", "mental") == ["shaken"]

    harm = await gm.choose(await gm.press(screen, "Harm"), "Brom")
    await gm.choose(harm, "Critical")
    tavern.load(10)
    assert "unconscious and stable" in await bob.press(tavern.here, "Roll Against Death")

    await gm.press(await gm.press(card(), "Run turn"), "End turn")
    await gm.choose(await gm.press(screen, "Chase"), "Goblin")
    panel = await gm.choose(await gm.press(card(), "Run turn"), "Stand still", "Move")
    await gm.press(panel, "End turn")
    assert "reaches Goblin" in ann.sees(tavern.here)
    assert "Sprint" in [option.label for option in card().components[2].children[0].options]


async def test_the_gm_calls_a_test_from_the_screen(tavern):
    gm = tavern.gm
    await tavern.heroes()
    step = await gm.press(await gm("gm screen"), "Call a test")
    for label in ("Archery", "TN 8", "Kael"):
        step = await gm.choose(step, label)
    assert "vs TN 8" in await tavern.ann.press(tavern.channel, "Roll for Kael")


async def test_from_the_greeting_to_a_first_roll_takes_four_taps_and_a_name(tavern):
    ann = tavern.ann
    await tavern.env.bot.on_guild_join(tavern.env.bot.get_guild(tavern.guild.id))
    form = await ann.choose(await ann.press(tavern.channel, "Make a character"), "Archer")
    sheet = Said(await ann.member.submit_modal(form.result, {"name": "Mira"}))
    for _ in range(2):
        rolled = await ann.choose(sheet, "Archery")
        assert ("Mira: Archery" in rolled, rolled.private) == (True, False)
    assert (await ann.press(sheet, "Edit")).result.modal


async def test_help_joins_the_scene(tavern):
    await tavern.heroes()
    await tavern.scene("Brom")
    await tavern.ann.press(await tavern.ann("help"), "Join the scene")
    assert "Kael" in text_of(tavern.tracker())


async def test_a_number_or_free_words_take_a_form(tavern):
    ann = tavern.ann
    await tavern.heroes()
    await tavern.scene("Kael")
    step = await ann.choose(await ann.choose(tavern.turn_card(), "More: General"), "Improvise")
    form = await ann.press(step, "With details…")
    await ann.member.submit_modal(form.result, {"option": "kicks the door", "amount": "3"})
    shown = text_of(tavern.turn_card())
    assert ("kicks the door" in shown, "4 of 7 AP" in shown) == (True, True)


async def test_an_idle_turn_is_reminded_once_and_then_passed_across_a_restart(tavern):
    await tavern.heroes()
    thread = await tavern.scene("Kael", "Brom")
    await tavern.gm("scene mode", remind_hours=12, pass_hours=48)
    for hours, reminded in ((11, 0), (1, 1), (1, 1)):
        await tavern.restart()
        await tavern.env.advance_time(hours * 3600 + 5)
        assert tavern.ann.sees(thread).count("The table is waiting") == reminded
    await tavern.env.advance_time(35 * 3600)
    assert "Time is up for Kael" in tavern.ann.sees(thread)
    assert "Brom is up" in text_of(tavern.turn_card())
    await tavern.gm("undo")
    assert "End turn" in labels(tavern.turn_card())
