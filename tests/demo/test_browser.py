"""The demo in Chromium, at a phone's width. It needs the `screenshots` group."""

import random
import shutil
from contextlib import asynccontextmanager

import pytest

from bot.demo import hub, world
from tests.tavern import labels, text_of

api = pytest.importorskip("playwright.async_api")
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium on PATH")
IDLE = "() => window.simcordPreview.ready && !window.simcordPreview.pendingAction"
PATIENCE_MS = 30_000
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@asynccontextmanager
async def phone():
    async with (
        world.build() as game,
        hub.serve(game, None) as address,
        api.async_playwright() as driver,
    ):
        game.dice.chance = random.Random(1)
        browser = await driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=OFFLINE
        )
        page = await browser.new_page(viewport={"width": 375, "height": 740})
        page.set_default_timeout(PATIENCE_MS)
        api.expect.set_options(timeout=PATIENCE_MS)
        await page.goto(address)
        await api.expect(page.get_by_role("button", name="End turn").last).to_be_in_viewport()
        yield game, page
        await browser.close()


async def test_a_command_typed_as_printed_is_answered_in_view():
    async with phone() as (_, page):
        await page.locator("#channel-composer-input").press_sequentially("/odds target:Goblin 2")
        await page.keyboard.press("Enter")
        await api.expect(page.get_by_text("skilled foe").last).to_be_in_viewport()


async def test_an_empty_field_shows_its_suggestions():
    async with phone() as (_, page):
        await page.locator("#channel-composer-input").press_sequentially("/rules")
        await page.keyboard.press("Enter")
        await api.expect(page.get_by_role("option", name="Action Points")).to_be_visible()


async def test_places_are_one_click_apart_and_a_threads_link_stays_in_the_demo():
    async with phone() as (_, page):
        await page.get_by_role("link", name="The channel").click()
        await page.locator("a[href*='discord.com']").first.click()
        await api.expect(page.locator("#channel-name")).to_contain_text("Ambush at the Old Bridge")
        assert page.url.startswith("http://127.0.0.1:")


async def tap(page, control):
    """And wait for the page to show what came of it."""
    async with page.expect_response("**/api/action"):
        await control.click()
    await page.wait_for_function(IDLE)


async def settled(page, game):
    """The view follows the turn."""
    whose = str(game.whose_turn(game.channel.threads[0]))
    await api.expect(page.locator("#viewer-picker")).to_have_value(whose)
    await page.wait_for_function(f"() => window.simcordPreview.viewerId === '{whose}'")
    await page.wait_for_function(IDLE)


async def test_one_foe_is_attacked_again_and_again_from_the_select_and_by_its_button():
    async with phone() as (game, page):
        await settled(page, game)

        def attacks_told():
            return text_of(game.channel.threads[0].history()[-1]).count("attacks Goblin 2")

        for times in (1, 2):
            game.dice.faces = [2, 11] * 2  # An interception on the way in misses too.
            await page.get_by_text("Attack…").last.click()
            await tap(page, page.get_by_role("listbox").get_by_role("option", name="Goblin 2"))
            assert attacks_told() == times
        game.dice.faces = [2, 11]
        await tap(page, page.get_by_role("button", name="Attack Goblin 2").last)
        assert attacks_told() == 3


async def test_the_fight_is_played_to_its_end_by_taps():
    async with phone() as (game, page):

        def button(name):
            return page.get_by_role("button", name=name, exact=True).last

        def won():
            return any("End scene (GM)" in labels(message) for message in thread.history())

        thread = game.channel.threads[0]
        for _ in range(12):
            await settled(page, game)
            if won():
                break
            if game.whose_turn(thread) == game.gm.id:
                await tap(page, button("Run turn"))
            else:
                game.dice.faces = [11, 2, 10, 2, 2, 2]
                await page.get_by_text("Attack…").last.click()
                await tap(page, page.get_by_role("listbox").get_by_role("option").first)
                if await button("Strike").count():
                    await tap(page, button("Strike"))
            if won():
                break
            ending = game.whose_turn(thread)
            await tap(page, button("End turn"))
            await api.expect(page.locator("#viewer-picker")).not_to_have_value(str(ending))
        else:
            pytest.fail("the fight did not end")
        await settled(page, game)
        await tap(page, button("End scene (GM)"))
        await api.expect(page.get_by_text("Recap: Ambush at the Old Bridge").first).to_be_attached()
