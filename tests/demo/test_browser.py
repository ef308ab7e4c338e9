"""The demo in Chromium, on a phone. It needs the `screenshots` group."""

import shutil

import pytest

pytest.importorskip("playwright")
from playwright.async_api import expect

from tests.demo.phone import visit

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium on PATH")
MISS = [2, 11]


async def start_a_fight(game):
    """Kael is up, beside a goblin."""
    thread = game.channel.threads[0]
    await game.gm.slash(thread, "npc remove", target="Odda")
    await game.gm.slash(thread, "npc add", name="Goblin", at="D4")
    game.dice.faces = [11, 2]
    await game.gm.slash(thread, "scene next")
    game.dice.faces = []


async def test_the_first_screen_has_the_controls_and_commands_are_typed_without_labels(game):
    async with visit(game) as phone:
        assert await phone.whereabouts() == (game.player.id, game.channel.threads[0].id)
        await expect(phone.page.locator("#viewer-picker")).to_be_hidden()
        assert (await phone.page.locator("#demo-bar").bounding_box())["height"] < 50
        assert "Go…" in await phone.controls()
        await expect(phone.card.locator(".embed-card")).to_be_in_viewport(ratio=0.99)
        await expect(phone.page.locator("blockquote").last).to_be_in_viewport()  # Odda's plea.

        await phone.pick("Talk…")
        await expect(phone.card.locator("blockquote")).to_have_count(2)  # Each ends at its line.
        controls = await phone.controls()
        await phone.type("/roll archery")
        await phone.sees("Kael: Archery")
        await phone.type("/rules AP")
        await phone.sees("Action Points")
        await phone.type("/roll archery tn:high")
        await phone.sees("tn takes a whole number")
        await expect(phone.box).to_have_value("/roll archery tn:high")
        assert await phone.controls() == controls

        await phone.page.get_by_text("Try…").tap()
        await phone.press("/sheet show")
        await phone.sees("PRISMs")
        await expect(phone.box).to_have_value("")
        await phone.type("/sheet edit")
        await expect(phone.page.locator(".modal-dialog")).to_be_visible()
        await phone.button("Cancel").tap()

        await phone.box.press_sequentially("/rules")
        await phone.page.keyboard.press("Enter")
        await expect(phone.page.locator(".command-suggestion").first).to_be_visible()


async def test_each_result_is_in_view_with_the_controls_whatever_lies_under_the_card(game):
    await start_a_fight(game)
    async with visit(game) as phone:
        assert "End turn" in await phone.controls()
        await phone.press("Map")
        await phone.sees("Map:")
        await phone.pick("Other action…", "More: Melee")
        was_at = await phone.scroll_position()
        private_select = phone.news.get_by_role("combobox").last
        await private_select.tap()
        await phone.idle()
        await expect(phone.page.get_by_role("listbox")).to_be_in_viewport()
        assert await phone.scroll_position() == was_at
        await phone.page.keyboard.press("Escape")

        for times in (1, 2):  # The same pick twice, since simcord's select would keep the first.
            game.dice.faces = list(MISS)
            await phone.pick("Attack…", "Goblin")
            words = phone.card.locator(".embed-card")
            await expect(words).to_be_in_viewport(ratio=0.99)
            assert (await words.inner_text()).count("Goblin") >= times
            assert not game.dice.faces
            assert "End turn" in await phone.controls()
            await phone.type("/odds Goblin")
            await expect(phone.news.locator(".embed-title").first).to_be_in_viewport()

        game.dice.faces = MISS * 6
        await phone.press("End turn")
        await phone.sees("Goblin attacks Kael")
        await expect(phone.card).to_contain_text("Round 2")
        assert "End turn" in await phone.controls()
        assert (await phone.whereabouts())[0] == game.player.id


async def test_no_way_of_coming_back_leaves_it_blank(game):
    thread = game.channel.threads[0]
    async with visit(game) as phone:
        await phone.sit("As GM")
        assert await phone.whereabouts() == (game.gm.id, thread.id)
        await phone.arrive(phone.page.go_back())
        assert await phone.whereabouts() == (game.player.id, thread.id)

        other = await phone.second_tab()
        await other.sit("GM's DM")
        await other.type("/gm screen")
        await other.sit("As GM")
        await phone.type("/roll archery")
        await other.sees("Kael: Archery")

        # What another tab does leaves an open select where it is.
        options = await phone.open("Go…")
        was_at = await phone.scroll_position()
        await other.type("/roll 3d6")
        await expect(phone.page.get_by_text("GM rolls 3d6")).to_be_attached()
        await phone.idle()
        await expect(options.first).to_be_in_viewport()
        assert await phone.scroll_position() == was_at

        # A tab that has slept is forgotten.
        tab = await phone.page.evaluate("window.simcordPreview.contextId")
        forget = """(tab) => {
            fetch(`/api/pages/${tab}`, { method: "DELETE", headers: { "X-Simcord-Context": tab } });
        }"""
        await phone.arrive(phone.page.evaluate(forget, tab))
        assert await phone.whereabouts() == (game.player.id, thread.id)
        assert "Go…" in await phone.controls()

        # An address from an earlier run.
        await phone.arrive(phone.page.evaluate("location.hash = 'player-1'"))
        assert await phone.whereabouts() == (game.player.id, thread.id)


async def test_a_link_leads_to_its_own_thread_and_never_changes_who_you_are(game):
    first = game.channel.threads[0]
    await game.gm.slash(first, "scene end")
    async with visit(game) as phone:
        await phone.sit("Channel")
        await phone.press("Play the adventure")
        await phone.press("Play as Kael")
        second = game.channel.threads[-1]
        assert (second.name, second.id != first.id) == (first.name, True)
        await phone.arrive(phone.news.locator(".mention").last.tap())
        assert await phone.whereabouts() == (game.player.id, second.id)
        assert "Go…" in await phone.controls()

        await phone.sit("GM's DM")
        await phone.page.get_by_text("Try…").tap()
        await phone.sit("#table")
        await phone.arrive(phone.page.locator(f"article a[href*='{first.id}']").first.tap())
        assert await phone.whereabouts() == (game.gm.id, first.id)
