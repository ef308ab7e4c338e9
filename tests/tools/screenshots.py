"""Photograph the demo: `uv run --group screenshots python -m tests.tools.screenshots [FOLDER]`.

With no folder it refreshes docs/images. With one, it writes every kind of card there, at desktop
and phone widths. It needs Chromium on PATH, or Playwright's own.
"""

import asyncio
import shutil
import sys
from pathlib import Path

from playwright.async_api import async_playwright

from bot.demo import world
from tests.tavern import labels, selects

DOCS = Path(__file__).parents[2] / "docs" / "images"
IN_DOCS = {"turn", "panel", "maneuver", "record", "odds", "chase", "screen", "horror"}
WIDTHS = {"desktop": 640, "docs": 520, "phone": 360}
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


async def cards(game):
    """Play on from the demo's opening. Yields a name, a place, a viewer and a message count."""
    kael, valera, _ = game.players
    gm, thread, dm = game.gm, game.channel.threads[0], game.gm_user.dm_channel

    async def play(name, who, command, dice=(), count=1, /, **options):
        game.dice.faces = list(dice)
        if who is game.gm_user:
            await who.slash(command, **options)
            return name, dm, who, count
        await who.slash(thread, command, **options)
        return name, thread, who, count

    yield await play("odds", kael, "odds", target="Goblin 2")

    def card():
        return next(
            m for m in thread.history()[::-1] if "End turn" in labels(m) or "Run turn" in labels(m)
        )

    async def attack(*faces):
        game.dice.faces = list(faces)
        select = selects(card())[0]
        await kael.select(card(), [select["options"][1]["value"]], custom_id=select["custom_id"])

    await attack(5, 9)
    yield "maneuver", thread, valera, 1
    game.dice.faces = [10]
    await kael.click(card(), label="Strike")
    yield "turn", thread, valera, 1
    yield await play("refusal", valera, "attack", target="Goblin 1")
    yield await play("help", kael, "help")
    await kael.slash(thread, "scene next")
    await gm.slash(thread, "scene next")
    await gm.click(card(), label="Run turn")
    yield "panel", thread, gm, 1
    yield await play("attack", gm, "attack", (9, 2, 4), character="Goblin 3", target="Kael")
    await gm.slash(thread, "scene next")
    yield await play("horror", gm, "horror", (3, 8, 11), horror="6", level="Impaired")
    yield await play("grapple", valera, "grapple", (11, 4), target="Goblin 1")
    yield await play("poison", gm, "harm poison", (7, 9), target="Kael", substance="Henbane")
    yield await play("sheet", kael, "sheet show")
    yield await play("record", kael, "sheet record")
    yield await play("owed", gm, "harm fall", (2,), target="Calvia", feet=50)
    yield await play("rad", gm, "rad", (3,), 2, character="Calvia")
    yield await play("screen", game.gm_user, "gm screen")
    yield await play("secret", game.gm_user, "roll", test="c&d", character="Goblin 3", tn=7)
    yield await play("call", gm, "gm call", test="stamina", tn=8, hide_tn=True)
    await gm.slash(thread, "grapple", character="Valera", action="release")
    await gm.slash(
        thread, "chase start", quarry="Goblin 3", pursuers="Kael, Valera", gap=18, terrain="dense"
    )
    yield await play("chase", gm, "chase show")
    yield await play("chase-round", gm, "chase round", (), 2)
    yield await play("rules", kael, "rules", topic="Rapid Fire")
    yield await play("roll", kael, "roll", test="2d6+3")
    yield await play("undo", gm, "undo")
    yield await play("log", kael, "log", count=6)
    yield await play("list", kael, "sheet list")
    yield await play("setup", gm, "setup")
    yield await play("tables", gm, "tables rad", table="death", faces="4", outcome="bleeding")
    yield await play("recap", gm, "scene end")


async def photograph(browser, game, shot, width, path):
    _, channel, viewer, count = shot
    async with game.env.preview(channel, viewers=[viewer], layout="channel") as preview:
        page = await browser.new_page(viewport={"width": width, "height": 1800}, bypass_csp=True)
        await page.goto(preview.url)
        await page.add_style_tag(path=Path(world.__file__).with_name("bar.css"))
        await page.wait_for_function("() => window.simcordPreview?.ready")
        messages = await page.locator("#channel-message-list > *").all()
        top, bottom = await messages[-count].bounding_box(), await messages[-1].bounding_box()
        height = bottom["y"] + bottom["height"] - top["y"] + 8
        await page.screenshot(
            path=path, clip={"x": top["x"], "y": top["y"], "width": top["width"], "height": height}
        )
        await page.close()


async def main(folder):
    (folder or DOCS).mkdir(parents=True, exist_ok=True)
    async with async_playwright() as playwright, world.build() as game:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=_OFFLINE
        )
        async for shot in cards(game):
            if folder:
                for device in ("desktop", "phone"):
                    path = folder / f"{shot[0]}-{device}.png"
                    await photograph(browser, game, shot, WIDTHS[device], path)
            elif shot[0] in IN_DOCS:
                await photograph(browser, game, shot, WIDTHS["docs"], DOCS / f"{shot[0]}.png")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else None))
