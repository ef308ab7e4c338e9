"""/campaign."""

import discord
from discord.ext import commands

from bot.ui.options import Option, command, group
from bot.usecases.autocomplete import Subject
from bot.usecases.campaign import (
    ArchiveCampaign,
    CopyCharacter,
    CreateCampaign,
    DeleteCampaign,
    LinkCampaign,
    RenameCampaign,
    ShowCampaign,
    TakeOver,
)

CAMPAIGN = Option("campaign", "Which, if not this channel's", Subject.CAMPAIGN)


class CampaignCog(commands.Cog, name="campaign"):
    campaign = group(
        "campaign",
        "Several games on one server",
        command(
            "create",
            "Give this channel to a new campaign",
            CreateCampaign,
            Option("name", "Its name"),
            Option("gm", "Its GM, if not you", kind=discord.User),
        ),
        command("show", "A campaign's GMs and channels", ShowCampaign, CAMPAIGN),
        command(
            "link",
            "Give this channel, or its category, to a campaign",
            LinkCampaign,
            CAMPAIGN,
            Option("category", "The whole category that this channel is in"),
            Option("unlink", "Take the link away instead"),
        ),
        command(
            "rename", "Rename a campaign", RenameCampaign, Option("name", "Its new name"), CAMPAIGN
        ),
        command(
            "archive",
            "Keep a campaign to be read, but not played",
            ArchiveCampaign,
            Option("archived", "False brings it back"),
            CAMPAIGN,
        ),
        command("delete", "Delete a campaign for good, after asking", DeleteCampaign, CAMPAIGN),
        command("takeover", "Server managers: become its GM. Its GMs are told", TakeOver, CAMPAIGN),
        command(
            "copy",
            "Copy a character into this campaign from another",
            CopyCharacter,
            Option("source", "The campaign that it is in", Subject.CAMPAIGN),
            Option("character", "Who, if not your own character there", Subject.COPIED),
            Option("name", "Its name here, if that is to differ"),
        ),
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(CampaignCog())
