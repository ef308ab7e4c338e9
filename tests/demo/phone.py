"""A visitor to the demo in Chromium, on a phone."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from bot.demo import hub

PATIENCE_MS = 30_000
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_CONTROLS = ":is(.component-button, .select-trigger)"
# Whether a finger on its middle would touch it, and not something that lies over it.
_CAN_BE_TOUCHED = """(element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


@asynccontextmanager
async def chromium():
    async with async_playwright() as driver:
        browser = await driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=_OFFLINE
        )
        yield browser
        await browser.close()


class Phone:
    def __init__(self, page):
        self.page = page
        self.box = page.locator("#channel-composer-input")
        self.card = page.locator(".is-card")
        self.news = page.locator(".is-news")

    async def idle(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def _acting(self, doing):
        async with self.page.expect_response("**/api/action"):
            await doing
        await self.idle()

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True).last

    async def press(self, label):
        await self._acting(self.button(label).tap())

    async def open(self, placeholder):
        """Returns its options."""
        await self.page.get_by_role("combobox", name=placeholder).last.tap()
        await self.idle()
        return self.page.get_by_role("listbox").get_by_role("option")

    async def pick(self, placeholder, label=""):
        options = await self.open(placeholder)
        await self._acting(options.filter(has_text=label).first.tap())

    async def type(self, text):
        await self.box.fill(text)
        await self.idle()
        await self._acting(self.box.press("Enter"))
        await expect(self.page.locator(".command-popup")).to_be_hidden()

    async def arrive(self, going):
        """Do something that loads the page again."""
        async with self.page.expect_response("**/api/pages"):
            await going
        await self.idle()

    async def sit(self, tab):
        await self.arrive(self.page.get_by_role("link", name=tab, exact=True).tap())

    async def whereabouts(self):
        """Who simcord takes the visitor for, and the place that is shown."""
        viewer = await self.page.evaluate("window.simcordPreview.viewerId")
        return int(viewer), int(self.page.url.rpartition("-")[2])

    async def scroll_position(self):
        return await self.page.locator("#channel-timeline").evaluate("(it) => it.scrollTop")

    async def controls(self):
        """The open card's, each of which must be within reach without scrolling."""
        found = await self.card.locator(_CONTROLS).all()
        for control in found:
            await expect(control).to_be_in_viewport(ratio=0.99)
            assert await control.evaluate(_CAN_BE_TOUCHED), await control.inner_text()
        return [await control.inner_text() for control in found]

    async def sees(self, text):
        await expect(self.page.get_by_text(text).last).to_be_in_viewport()

    async def second_tab(self):
        other = Phone(await self.page.context.new_page())
        await other.arrive(other.page.goto(self.page.url))
        return other


@asynccontextmanager
async def visit(game):
    async with hub.serve(game, None) as address, chromium() as browser:
        context = await browser.new_context(
            viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True
        )
        context.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        errors = []
        context.on("weberror", lambda thrown: errors.append(thrown.error))
        phone = Phone(await context.new_page())
        await phone.arrive(phone.page.goto(address))
        yield phone
        assert not errors
