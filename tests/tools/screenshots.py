"""Photograph the demo: `uv run --group screenshots python -m tests.tools.screenshots [FOLDER]`.

With no folder it refreshes docs/images. With one, it writes every kind of card there, at desktop
and phone widths. It needs Chromium on PATH, or Playwright's own.
"""

import asyncio
import sys
from pathlib import Path
from typing import NamedTuple

from bot.demo import page, world
from tests.demo.phone import chromium
from tests.tavern import labels, selects, text_of

DOCS = Path(__file__).parents[2] / "docs" / "images"
IN_DOCS = {"explore", "turn", "moment", "site"}
IN_DOCS |= {"panel", "maneuver", "record", "odds", "chase", "screen", "horror"}
WIDTHS = {"desktop": 640, "docs": 520, "phone": 360}
_MOST_STEPS = 12
# A message as Discord lays it out, with its files above its card, and none of simcord's tools.
_STYLE = """
#toolbar, #messages-sidebar, .attachment-preview, .attachment-media-actions { display: none; }
.channel-message { display: flex; flex-direction: column; }
.channel-message > :is(.embed-card, .message-components) { order: 1; }
"""


class Shot(NamedTuple):
    name: str
    place: object
    viewer: object
    count: int = 1
    """How many of the last messages it shows."""


async def adventure(game):
    """Play on from the demo's opening, to the first kill."""
    kael, thread = game.player, game.channel.threads[0]

    async def card():
        (latest,) = await game.latest_cards()
        return next(message for message in thread.history() if message.id == latest.message)

    async def pick_the_first(placeholder):
        shown = await card()
        select = next(select for select in selects(shown) if select["placeholder"] == placeholder)
        await kael.select(shown, [select["options"][0]["value"]], custom_id=select["custom_id"])

    async def strike(to_hit, to_wound):
        game.dice.faces = to_hit
        await pick_the_first("Attack…")
        game.dice.faces = to_wound
        await kael.click(await card(), label="Strike")

    await pick_the_first("Talk…")
    yield Shot("explore", thread, kael)
    await game.gm.user.slash("site show")
    yield Shot("site", game.gm.user.dm_channel, game.gm.user)
    for _ in range(_MOST_STEPS):
        if "Go for them" in labels(await card()):
            break
        if "Light" in labels(await card()):
            await kael.click(await card(), label="Light")
        await pick_the_first("Go…")
    game.dice.faces = [11, 2]
    await kael.click(await card(), label="Go for them")
    await strike([2, 11, 8, 3], [6])  # The hound intercepts first, and misses.
    yield Shot("turn", thread, kael)
    await strike([10, 2], [6])
    await strike([12, 9, 2], [12, 1, 1])
    assert "kills" in text_of(thread.last_message), text_of(thread.last_message)
    yield Shot("moment", thread, kael)


async def _open_an_ambush(game):
    """A GM's own fight, with three heroes. Kael is up. Returns Valera's player."""
    gm, channel = game.gm, game.channel
    await gm.slash(channel.threads[0], "scene end")
    players = {}
    for name, hero in {"Valera": "Archer", "Calvia": "Pilgrim"}.items():
        players[name] = gm.guild.add_member(game.env.create_user(f"{name}'s player"))
        await players[name].slash(channel, "sheet create", name=name, hero=hero)
    await gm.slash(channel, "npc add", name="Wolf", count=2, encounter="Reinforcements")
    game.dice.faces = [9, 11, 4]
    await gm.slash(
        channel, "scene start", name="Ambush at the Old Bridge", fighters="party", map="Bridge"
    )
    thread = channel.threads[-1]
    await gm.slash(thread, "npc add", name="Goblin", count=3, initiative=3, at="G8")
    await gm.slash(thread, "scene next")
    game.dice.faces = [2, 8, 3]
    await players["Valera"].slash(thread, "attack", target="Goblin 1")
    await players["Valera"].slash(thread, "scene next")
    return players["Valera"]


async def ambush(game):
    """The cards that the adventure has no call for."""
    valera = await _open_an_ambush(game)
    kael, gm = game.player, game.gm
    gm_alone = gm.user
    thread, dm = game.channel.threads[-1], gm_alone.dm_channel

    async def play(name, who, command, dice=(), count=1, /, **options):
        game.dice.faces = list(dice)
        if who is gm_alone:
            await who.slash(command, **options)
            return Shot(name, dm, who, count)
        await who.slash(thread, command, **options)
        return Shot(name, thread, who, count)

    yield await play("odds", kael, "odds", target="Goblin 2")

    def card():
        return next(
            m for m in thread.history()[::-1] if "End turn" in labels(m) or "Run turn" in labels(m)
        )

    async def attack(*faces):
        game.dice.faces = list(faces)
        select = selects(card())[0]
        await kael.select(card(), [select["options"][1]["value"]], custom_id=select["custom_id"])

    await attack(2, 11, 8, 4)
    yield Shot("maneuver", thread, valera)
    game.dice.faces = [10]
    await kael.click(card(), label="Strike")
    yield Shot("strike", thread, valera)
    yield await play("refusal", valera, "attack", target="Goblin 1")
    yield await play("help", kael, "help")
    await kael.slash(thread, "scene next")
    await gm.slash(thread, "scene next")
    await gm.click(card(), label="Run turn")
    yield Shot("panel", thread, gm)
    yield await play("attack", gm, "attack", (9, 2, 4), character="Goblin 3", target="Kael")
    await gm.slash(thread, "scene next")
    yield await play("horror", gm, "horror", (3, 8, 11), horror="6", level="Impaired")
    yield await play("grapple", valera, "grapple", (11, 4), target="Goblin 1")
    yield await play("poison", gm, "harm poison", (7, 9), target="Kael", substance="Henbane")
    yield await play("sheet", kael, "sheet show")
    yield await play("record", kael, "sheet record")
    yield await play("owed", gm, "harm fall", (2,), target="Calvia", feet=50)
    yield await play("rad", gm, "rad", (3,), 2, character="Calvia")
    yield await play("screen", gm_alone, "gm screen")
    yield await play("secret", gm_alone, "roll", test="c&d", character="Goblin 3", tn=7)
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
    async with page.preview(game.env, shot.place, shot.viewer) as preview:
        tab = await browser.new_page(viewport={"width": width, "height": 1800}, bypass_csp=True)
        await tab.goto(preview.url)
        await tab.add_style_tag(content=_STYLE)
        await tab.wait_for_function(
            "(width) => window.simcordPreview?.ready && simcordPreview.profile.width === width",
            arg=width,
        )
        await tab.locator("#channel-timeline").evaluate("(it) => it.scrollTo(0, it.scrollHeight)")
        messages = await tab.locator("#channel-message-list > *").all()
        top = await messages[-shot.count].bounding_box()
        bottom = await messages[-1].bounding_box()
        height = bottom["y"] + bottom["height"] - top["y"] + 5
        await tab.screenshot(path=path, clip=top | {"height": height})
        await tab.close()


async def main(folder):
    (folder or DOCS).mkdir(parents=True, exist_ok=True)
    for story in (adventure, ambush):
        async with chromium() as browser, world.build(seed=1) as game:
            async for shot in story(game):
                if folder:
                    for device in ("desktop", "phone"):
                        path = folder / f"{shot.name}-{device}.png"
                        await photograph(browser, game, shot, WIDTHS[device], path)
                elif shot.name in IN_DOCS:
                    await photograph(browser, game, shot, WIDTHS["docs"], DOCS / f"{shot.name}.png")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else None))
