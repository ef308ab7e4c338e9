"""A command as the guides print it: /attack target:Goblin 2."""

import re
from typing import Any

from discord import AppCommandOptionType as Kind
from discord import app_commands

import cogs
from bot.demo.world import World

_COMMANDS: dict[str, app_commands.Command[Any, ..., Any]] = {
    leaf.qualified_name: leaf for top in cogs.COMMANDS for leaf in getattr(top, "commands", [top])
}


def parse(text: str, world: World) -> tuple[str, dict[str, object]]:
    """Raises ValueError with what to correct."""
    words = " ".join(text.strip().removeprefix("/").split())
    names = (name for name in _COMMANDS if f"{words} ".lower().startswith(f"{name} "))
    if not (name := next(names, None)):
        raise ValueError("There is no such command. Type just / to see them.")
    kinds = {option.name: option.type for option in _COMMANDS[name].parameters}
    first, *rest = re.split(rf" ({'|'.join(kinds) or '$^'}):", words[len(name) :])
    if first.strip():
        known = ", ".join(kinds) or "none"
        raise ValueError(f"Write each option as name:value, like tn:8. /{name} has: {known}.")
    given = zip(rest[::2], map(str.strip, rest[1::2]), strict=True)
    return name, {key: _value(key, kinds[key], value, world) for key, value in given}


def _value(key: str, kind: Kind, text: str, world: World) -> object:
    people = {one.name.lower(): one for one in (*world.players, world.gm, world.newcomer)}
    try:
        match kind:
            case Kind.integer:
                return int(text)
            case Kind.number:
                return float(text)
            case Kind.boolean:
                return {"true": True, "false": False}[text.lower()]
            case Kind.user:
                return people[text.removeprefix("@").lower()]
    except (KeyError, ValueError):
        raise ValueError(f"{key} takes a {kind.name}, and “{text}” is not one.") from None
    return text
