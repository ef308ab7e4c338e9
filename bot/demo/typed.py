"""A command as people type it: /attack target:Goblin 2, or just /attack Goblin 2."""

import re
from typing import Any

from discord import AppCommandOptionType as Kind
from discord import app_commands

import cogs
from bot.demo.world import World

Command = app_commands.Command[Any, ..., Any]
_COMMANDS: dict[str, Command] = {
    leaf.qualified_name: leaf for top in cogs.COMMANDS for leaf in getattr(top, "commands", [top])
}
NEED_NO_OPTION = [
    name
    for name, command in _COMMANDS.items()
    if not any(option.required for option in command.parameters)
]
_YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}


class Unreadable(Exception):
    """Its text says what to correct."""


def parse(text: str, world: World) -> tuple[str, dict[str, object]]:
    """The command's name and its options. Raises Unreadable."""
    words = " ".join(text.strip().removeprefix("/").split())
    command = _command(words)
    name = command.qualified_name
    options = {option.name: option for option in command.parameters}
    labels = "|".join(options) or "$^"
    bare, *rest = re.split(rf" ({labels}):", words[len(name) :], flags=re.IGNORECASE)
    given = dict(zip(map(str.lower, rest[::2]), map(str.strip, rest[1::2]), strict=True))
    if bare.strip():
        given |= _placed(bare.strip(), command, given)
    if missing := _missing(command, given):
        raise Unreadable(f"/{name} also needs {_as_typed(missing)}")
    return name, {key: _value(options[key], value, world) for key, value in given.items()}


def _command(words: str) -> Command:
    for name, command in _COMMANDS.items():
        if f"{words} ".lower().startswith(f"{name} "):
            return command
    group = words.lower().partition(" ")[0]
    if members := [name.split()[-1] for name in _COMMANDS if name.startswith(f"{group} ")]:
        raise Unreadable(f"Follow /{group} with one of: {', '.join(members)}.")
    raise Unreadable("There is no such command. Type just / to see them.")


def _missing(command: Command, given: dict[str, str]) -> list[str]:
    required = (option.name for option in command.parameters if option.required)
    return [name for name in required if name not in given]


def _as_typed(options: list[str]) -> str:
    return " ".join(f"{name}:…" for name in options)


def _placed(bare: str, command: Command, given: dict[str, str]) -> dict[str, str]:
    """Text with no label fills the required options in order, or else the first option."""
    name = command.qualified_name
    known = [option.name for option in command.parameters]
    if not known:
        raise Unreadable(f"/{name} takes nothing after it.")
    wanted = _missing(command, given) or known[:1]
    if wanted[0] in given or re.match(r"[a-z_]+:\S", bare):
        raise Unreadable(f"“{bare}” fits no option. /{name} has: {', '.join(known)}.")
    if len(wanted) == 1:
        return {wanted[0]: bare}
    values = [quoted or word for quoted, word in re.findall(r'["“](.+?)["”]|(\S+)', bare)]
    if len(values) > len(wanted):
        raise Unreadable(f"Say which is which: /{name} {_as_typed(wanted)}")
    return dict(zip(wanted, values, strict=False))


def _value(option: app_commands.Parameter, text: str, world: World) -> object:
    if option.type is Kind.attachment:
        raise Unreadable(f"{option.name} takes a file. Type just /, and pick from the list.")
    named: dict[str, object] = {choice.name: choice.value for choice in option.choices}
    if option.type is Kind.boolean:
        named = dict(_YES_OR_NO)
    elif option.type is Kind.user:
        named = {member.name: member for member in (world.player, world.gm)}
    elif option.type is Kind.role:
        named = {world.gm_role.name: world.gm_role}
    if named:
        for name, value in named.items():
            if name.lower() == text.removeprefix("@").lower():
                return value
        raise Unreadable(f"{option.name} takes one of: {', '.join(named)}.")
    try:
        return {Kind.integer: int, Kind.number: float}.get(option.type, str)(text)
    except ValueError:
        number = "whole number" if option.type is Kind.integer else "number"
        raise Unreadable(f"{option.name} takes a {number}, and “{text}” is not one.") from None
