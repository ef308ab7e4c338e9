"""/map."""

from discord.ext import commands

from bot.ui.options import Option, command, group
from bot.usecases.autocomplete import Subject
from bot.usecases.battle_map import (
    DeleteMap,
    EndMap,
    Paint,
    SaveMap,
    SetDoor,
    SetFog,
    ShowMap,
    StageMap,
    StartMap,
)
from cogs.common import FILE, MAP, PICTURE_SIZE

OWN_MAP = (
    FILE("A picture, a Universal VTT file, or a text grid"),
    *PICTURE_SIZE,
    Option("grid", "A small text map, with a space between rows: @..... ..##.. .....!"),
)


class MapCog(commands.Cog, name="map"):
    map = group(
        "map",
        "The battle map",
        command(
            "start",
            "GM: put this scene on a map",
            StartMap,
            MAP("A ready-made or saved map, or the name to save the file under"),
            *OWN_MAP,
        ),
        command(
            "show",
            "See where everyone stands",
            ShowMap,
            Option("public", "Post the players' view for everyone"),
        ),
        command(
            "door",
            "Open or close a door beside you. A GM can set any",
            SetDoor,
            Option("at", "A square that the door is on the edge of, such as C3"),
            Option("state", "Open, unless you say"),
        ),
        command(
            "paint",
            "GM: set the terrain, light, smoke or fire of some squares",
            Paint,
            Option("terrain", "What is there"),
            Option("at", "A square, or two corners: C3:E5"),
            Option("feet", "For raised ground: how high it is"),
        ),
        command(
            "fog",
            "GM: turn the fog on or off",
            SetFog,
            Option("state", "Reset forgets what was seen"),
        ),
        command("end", "GM: put the map away, and go on on open ground", EndMap),
        command(
            "save", "GM: keep a map for later", SaveMap, Option("name", "What to call it"), *OWN_MAP
        ),
        command(
            "stage",
            "GM: give a staged encounter its map",
            StageMap,
            Option("encounter", "Which one", Subject.ENCOUNTER),
            MAP,
        ),
        command("delete", "GM: delete a saved map", DeleteMap, MAP("Which one")),
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(MapCog())
