"""Checks an installed copy. Run it with that copy's Python, in an empty folder: see .ci/run."""

import asyncio
import http.client
import os
import re
import subprocess
import sys
import sysconfig
from contextlib import closing
from pathlib import Path

import simcord

import bot
from bot.app import create_bot

KINGSMARK = Path(sysconfig.get_path("scripts"), "kingsmark")
SETTINGS = os.environ | {"DISCORD_TOKEN": "never.sent", "KINGSMARK_DATABASE": "kingsmark.db"}


def kingsmark(*arguments):
    return subprocess.check_output([KINGSMARK, *arguments], env=SETTINGS, text=True)


async def play():
    """A ready-made hero's picture takes the migrations, the rules' data and the font."""
    client = create_bot(Path("kingsmark.db"))
    try:
        async with simcord.run(client) as env:
            guild = env.create_guild()
            channel = guild.create_text_channel("table")
            player = guild.add_member(env.create_user("ann"))
            await player.slash(channel, "sheet create", name="Ada", hero="Soldier")
            [picture] = (await player.slash(channel, "sheet record")).response.attachments
            assert (await picture.read()).startswith(b"\x89PNG")
            [sheet] = (await player.slash(channel, "sheet export")).response.attachments
            return await sheet.read()
    finally:
        await client.close()


def fetch(address):
    """Follows the demo's redirects, but never off loopback."""
    port, path = re.fullmatch(r"http://127\.0\.0\.1:(\d+)(/[^#]*).*", address).groups()
    with closing(http.client.HTTPConnection("127.0.0.1", int(port), timeout=60)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        if location := response.getheader("Location"):
            return fetch(location)
        assert response.status == 200, (address, response.status)
        return response.read().decode()


def visit_the_demo():
    with subprocess.Popen([KINGSMARK, "demo"], stdout=subprocess.PIPE, text=True) as demo:
        try:
            address = demo.stdout.readline().split()[-1]
            assert "Kingsmark" in fetch(address)
            assert "follow.js" in fetch(f"{address}demo/demo.js")
        finally:
            demo.kill()


if __name__ == "__main__":
    assert Path(bot.__file__).is_relative_to(sys.prefix), "This is the checkout's copy."
    Path("ada.json").write_bytes(asyncio.run(play()))
    assert "Ada" in kingsmark("check", "ada.json")
    assert "ok       Documents" in kingsmark("doctor")
    assert "Saved" in kingsmark("backup")
    visit_the_demo()
    print(kingsmark("--version").strip(), "runs outside the checkout.")
