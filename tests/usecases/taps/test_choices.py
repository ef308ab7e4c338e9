"""A choice belongs to one drawing of one message, and acts once."""

import sqlite3
from contextlib import closing

import pytest

from bot.store.offer import Offer
from bot.ui.delivery import Delivery
from bot.usecases import more
from bot.usecases.scene_next import PassIdleTurn
from bot.usecases.undo import Undo
from tests.store.archery import query, refusal
from tests.strict_discord import Lagging
from tests.tavern import choices, labels, selects, text_of

STALE = "out of date"
MISS = (2, 11)


@pytest.fixture
async def fight(tavern):
    await tavern.heroes()
    await tavern.gm("npc add", name="Goblin", count=2)
    await tavern.scene("Kael", "Goblin 1", "Goblin 2", "Brom")
    return tavern


def attacks(tavern):
    statement = "SELECT count(*) FROM journal WHERE instr(doc, ' attacks ') AND NOT undone"
    return query(tavern.path, statement)[0][0]


def state(tavern):
    return query(tavern.path, "SELECT doc FROM characters UNION ALL SELECT doc FROM scenes")


def drawn_controls(tavern):
    """A new list each time that they are sent, which is what makes a client forget its pick."""
    return tavern.env.backend.messages[tavern.here.id][tavern.turn_card().id].components


async def goblins_panel(tavern):
    await tavern.gm("scene next")
    return await tavern.gm.press(tavern.turn_card(), "Run turn")


async def test_an_attack_is_one_tap_and_three_on_one_foe_are_three(fight):
    for made in (1, 2, 3):
        fight.load(*MISS)
        assert not (await fight.ann.press(fight.turn_card(), "Attack Goblin 1")).refused
        assert attacks(fight) == made
    assert "1 of 7 AP" in text_of(fight.turn_card())


async def test_the_button_follows_the_foe_that_was_picked_last(fight):
    fight.load(*MISS)
    await fight.ann.choose(fight.turn_card(), "Goblin 2", "Attack")
    assert "Attack Goblin 2" in labels(fight.turn_card())


@pytest.mark.parametrize(
    ("who", "label"),
    [("ann", "Goblin 2"), ("bob", "Goblin 2"), ("ann", "More: Melee"), ("ann", "To a square…")],
)
async def test_every_answer_to_a_pick_redraws_its_select(fight, who, label):
    await fight.gm("map start", map="Bridge")
    await fight.gm("scene place", target="Goblin", at="Kael", yards=2)
    before = drawn_controls(fight)
    fight.load(*MISS)
    await getattr(fight, who).choose(fight.turn_card(), label)
    assert drawn_controls(fight) is not before


@pytest.mark.parametrize("label", ["Attack Goblin 1", "Undo", "End turn"])
async def test_a_double_tap_on_the_card_acts_once(fight, label):
    for _ in range(2):
        fight.load(*MISS)
        await fight.ann.press(fight.turn_card(), "Attack Goblin 1")
    lagging = Lagging(fight.env, fight.turn_card())
    fight.load(*MISS)
    assert not (await fight.gm.press(fight.turn_card(), label)).refused
    once = state(fight)
    with lagging as card:
        assert STALE in await fight.gm.press(card, label)
    assert state(fight) == once


async def test_a_double_tap_on_all_attack_is_one_volley(fight):
    panel = await goblins_panel(fight)
    fight.load(*MISS * 4)
    assert STALE in await fight.gm.press_twice(panel.message, "All attack")
    assert query(fight.path, "SELECT sum(doc ->> '$.fighter.actions_taken') FROM characters") == [
        (2,)
    ]


async def test_a_panel_from_an_undone_turn_cannot_make_a_hero_attack(fight):
    panel = await goblins_panel(fight)
    lagging = Lagging(fight.env, panel.message)
    await fight.gm.undo()
    await fight.gm("scene add", character="Brom", initiative=45)
    await fight.gm("scene next")
    assert "Brom is up" in text_of(fight.turn_card())
    before = state(fight)
    with lagging as shown:
        assert STALE in await fight.gm.press(shown, "All attack")
    assert state(fight) == before


def copy_database(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


async def test_a_card_newer_than_a_restored_backup_attacks_nobody(tavern, tmp_path):
    await tavern.heroes()
    copy_database(tavern.path, tmp_path / "backup.db")
    await tavern.gm("npc add", name="Rat", stats="knife")
    await tavern.scene("Kael", "Rat")
    newer = tavern.turn_card()
    copy_database(tmp_path / "backup.db", tavern.path)
    await tavern.restart()
    await tavern.gm("npc add", name="Princess", stats="knife", where=tavern.channel)
    await tavern.scene("Kael", "Princess", name="The Tower")
    assert STALE in await tavern.ann.choose(newer, "Rat", "Attack")
    assert attacks(tavern) == 0


async def test_a_deleted_campaigns_card_shows_nothing_of_the_next_one(tavern):
    gm, north = tavern.gm, tavern.guild.create_text_channel("north")
    back = tavern.private_channel("back", gm)
    for name, channel in (("Old", north), ("New", back)):
        await gm("campaign create", name=name, where=channel)
        await gm("npc add", name=f"{name}hand", stats="club", where=channel)
        start = {"name": f"{name}town", "map": "Bridge", "fighters": f"{name}hand"}
        await gm("scene start", where=channel, **start)
        await gm("scene next", where=channel.threads[-1])
        if channel is north:
            await gm.press(await gm("campaign delete", where=north), "Delete Old")
    said = await tavern.ann.press(north.threads[-1], "Map")
    assert (said.message.attachments, "New" in said) == ([], False)


async def test_a_card_that_a_kill_kept_from_being_posted_is_posted_at_start_up(fight, monkeypatch):
    async def killed(delivery):
        await delivery.reply.interaction.response.defer()
        delivery.reply.claim()

    with monkeypatch.context() as patch:
        patch.setattr(Delivery, "run", killed)
        await fight.ann.press(fight.turn_card(), "End turn")
    assert "Kael is up" in text_of(fight.turn_card())
    await fight.restart()
    assert "Goblin 2 are up" in text_of(fight.turn_card())


async def test_looking_things_up_writes_nothing_to_the_journal_and_undo_is_whole(fight):
    before = state(fight)
    fight.load(6, 3, 3)
    await fight.ann.choose(fight.turn_card(), "Goblin 1", "Attack")
    entries = query(fight.path, "SELECT count(*) FROM journal")
    for _ in range(30):
        await fight.bob.press(fight.turn_card(), "Details")
    assert query(fight.path, "SELECT count(*) FROM journal") == entries
    await fight.ann.press(fight.turn_card(), "Strike")
    await fight.gm.press(fight.turn_card(), "Undo")
    assert state(fight) == before


async def test_an_aim_by_taps_asks_where(fight):
    aiming = await fight.ann.choose(await fight.ann.choose(fight.turn_card(), "Aim"), "Goblin 2")
    await fight.ann.choose(aiming, "Neck")
    assert "Neck" in text_of(fight.turn_card())


async def test_two_doors_beside_one_square_are_both_offered(tavern):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("map start", grid="####### #.+@+.# #######")
    offered = choices(tavern.turn_card())
    assert len({label for label in offered if label.startswith("Open the door")}) == 2


async def test_the_panel_for_two_armed_npcs_on_a_map_can_switch_between_them(fight):
    await fight.gm("map start", map="Bridge")
    panel = await goblins_panel(fight)
    assert "Goblin 2 ·" in await fight.gm.choose(panel, "Goblin 2", "Act as")


def test_what_does_not_fit_goes_behind_more_and_is_never_dropped():
    offers = [Offer.of(f"Button {n}", Undo()) for n in range(40)]
    offers += [Offer.of(f"Option {n}", Undo()).listed_in(f"Menu {n % 6}") for n in range(200)]
    reached = []
    while offers:
        shown = more.fit(offers)
        menus = {offer.menu for offer in shown} - {""}
        buttons = [offer for offer in shown if not offer.menu]
        assert len(menus) + -(-len(buttons) // 5) <= 5
        assert all(sum(offer.menu == menu for offer in shown) <= 25 for menu in menus)
        reached += [offer.label for offer in shown if offer.label != "More"]
        offers = shown[-1].request.offers if shown[-1].label == "More" else []
    assert len(set(reached)) == len(reached) == 240


async def test_the_card_says_when_a_hero_dies_on_their_own_turn(fight):
    await fight.gm("harm death", target="Kael")
    card = fight.turn_card()
    assert "Kael is dead" in text_of(card)
    assert "is up" not in text_of(card)
    assert selects(card) == []


async def test_the_picture_comes_back_when_the_end_of_a_map_is_undone(fight):
    await fight.gm("map start", map="Bridge")
    await fight.gm("map end")
    assert fight.turn_card().attachments == []
    await fight.gm.undo()
    assert len(fight.turn_card().attachments) == 1


async def test_only_the_bot_passes_an_idle_turn(fight):
    [(scene, turn)] = query(fight.path, "SELECT id, doc ->> '$.turn' FROM scenes")
    for person in (fight.bob, fight.gm):
        sent = person.caller(str(person.id)), PassIdleTurn(scene=scene, turn=turn)
        assert "Only the bot" in refusal(await fight.env.bot.dispatcher.handle(*sent))
    assert "Kael is up" in text_of(fight.turn_card())


async def test_initiative_stands_for_one_who_leaves_and_joins_again(tavern):
    await tavern.heroes()
    await tavern.scene()
    tavern.load(3, 11)
    assert "Initiative 5" in await tavern.ann.press(tavern.tracker(), "Join")
    await tavern.ann("scene remove", character="Kael")
    assert "Initiative 5" in await tavern.ann.press(tavern.tracker(), "Join")
