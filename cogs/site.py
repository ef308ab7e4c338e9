"""/site."""

from discord.ext import commands

from bot.ui.options import Option, command, group
from bot.usecases.autocomplete import Subject
from bot.usecases.sites.managing import CreateSite, DeleteSite, DownloadSite, EditSite, ResetSite
from bot.usecases.sites.panels import ShowSite
from cogs.common import FILE, MAP, PICTURE_SIZE, SITE


class SiteCog(commands.Cog, name="site"):
    site = group(
        "site",
        "GM: dungeons and other places that last",
        command(
            "create",
            "GM: make a site from a file or a map",
            CreateSite,
            Option("name", "What to call it, if not what its file does"),
            FILE("A site's file, a One Page Dungeon export, or any map"),
            MAP,
            *PICTURE_SIZE,
        ),
        command(
            "show",
            "GM: see a site, and prepare its rooms",
            ShowSite,
            SITE,
            Option("room", "Go straight to a room, by number or name", Subject.ROOM),
        ),
        command(
            "edit",
            "GM: change a site, or send its file again",
            EditSite,
            SITE,
            FILE("Its file, changed. What the party has done there stands"),
            Option("name", "A new name"),
            Option("light", "Good, dim or dark, where a room has no light of its own"),
            *PICTURE_SIZE,
        ),
        command("reset", "GM: put a site back as you prepared it", ResetSite, SITE),
        command("download", "GM: get a site as a file", DownloadSite, SITE),
        command("delete", "GM: delete a site", DeleteSite, SITE(required=True)),
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(SiteCog())
