"""Slash commands as declarations: a request, and which of its fields are options.

An option's type, choices and default come from the request's own field, so they cannot drift.
"""

import asyncio
import inspect
import logging
from collections.abc import Callable, Coroutine
from enum import Enum
from typing import Any, Literal, NamedTuple, get_args, get_origin

import discord
from discord import app_commands

from bot.context.request import TYPED, Request, Upload
from bot.formats import uploads
from bot.text.refusal import Refusal
from bot.ui import callers, pickers
from bot.ui.host import AnyInteraction, host_of
from bot.ui.reply import PATIENCE_SECONDS
from bot.usecases import autocomplete
from bot.usecases.autocomplete import MOST, Subject, Suggest
from bot.views.reports import Suggestions

log = logging.getLogger(__name__)

Command = app_commands.Command[Any, ..., None]
Choices = list[app_commands.Choice[str]]
_CHOICE_LENGTH = 100
SERVER = "server"
"""The option that picks a campaign from a DM. It is read before any request can run."""


class Option(NamedTuple):
    name: str
    description: str
    suggests: Subject | None = None
    required: bool = False
    """Also true of any field that has no default."""
    field: str = ""
    """The request's name for it, if that differs."""
    kind: type | None = None
    """For a user or a role, which the request takes as an id. It can be given by name too."""
    by_name: type | None = None

    def __call__(self, description: str = "", *, required: bool = False) -> "Option":
        return self._replace(description=description or self.description, required=required)


def _python_type(annotation: object) -> Any:  # noqa: ANN401
    """The type that Discord should ask for, without None or constraints."""
    while get_origin(annotation) is not Literal and (args := get_args(annotation)):
        annotation = args[0]
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return Literal[tuple(member.value for member in annotation)]
    return discord.Attachment if annotation is bytes else annotation


def _parameter(option: Option, request: type[Request]) -> inspect.Parameter:
    field = None if option.name == SERVER else request.model_fields[option.field or option.name]
    required = option.required or (field is not None and field.is_required())
    required &= not (option.kind or option.by_name)
    return inspect.Parameter(
        option.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if required else None,
        annotation=option.kind
        or _python_type(field.annotation if field and not option.by_name else str),
    )


def _by_name(picker: Option) -> Option:
    what = "the role's name" if picker.kind is discord.Role else "their username or id"
    description = f"In a DM, in place of {picker.name}: {what}"
    field = picker.field or picker.name
    return Option(f"{picker.name}_name", description, field=field, by_name=picker.kind)


async def _value(
    interaction: AnyInteraction, option: Option, given: object, request: type[Request]
) -> object:
    if option.by_name:
        return await pickers.find(interaction, option.by_name, str(given))
    if option.suggests and isinstance(given, str):
        return autocomplete.value_of(option.suggests, given)
    if isinstance(given, discord.Attachment) and issubclass(request, Upload):
        uploads.check_size(given.size, request.most_bytes)
        return await given.read()
    return given.id if isinstance(given, discord.abc.Snowflake) else given


def command(
    name: str, description: str, request: type[Request], *options: Option, **fixed: object
) -> Command:
    """`fixed` gives fields their value when no option does."""
    options += tuple(_by_name(option) for option in options if option.kind)

    async def callback(_cog: object, interaction: AnyInteraction, /, **given: Any) -> None:  # noqa: ANN401
        server = given.pop(SERVER, None)

        async def build() -> Request:
            values = {
                option.field or option.name: await _value(
                    interaction, option, given[option.name], request
                )
                for option in options
                if given.get(option.name) is not None
            }
            return request.model_validate(fixed | values, context=TYPED)

        await host_of(interaction).answer(interaction, build, server)

    parameters = sorted((_parameter(o, request) for o in options), key=lambda p: p.default is None)
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    callback.__signature__ = inspect.Signature([first, *parameters])  # type: ignore[attr-defined]
    app_commands.describe(**{option.name: option.description for option in options})(callback)
    made: Command = app_commands.Command(name=name, description=description, callback=callback)
    for option in options:
        if option.suggests or option.name == SERVER:
            made.autocomplete(option.name)(_completer(option.suggests))
    return made


def group(name: str, description: str, *commands: Command) -> app_commands.Group:
    made = app_commands.Group(name=name, description=description)
    for member in commands:
        made.add_command(member)
    return made


async def _suggest(
    interaction: AnyInteraction, subject: Subject | None, typed: str
) -> list[tuple[str, str]]:
    dispatcher = host_of(interaction).dispatcher
    if subject is None:
        servers = await dispatcher.dm_servers.of(interaction.user.id)
        return [(servers.label(seat),) * 2 for seat in servers.search(typed)[:MOST]]
    filled = {key: value for key, value in interaction.namespace if isinstance(value, str)}
    caller = await callers.identify(
        interaction,
        dispatcher,
        filled.get(SERVER),
        lenient=True,
        character=filled.get("character", ""),
    )
    outcome = await dispatcher.handle(caller, Suggest(subject=subject, typed=typed, filled=filled))
    report = outcome.private.report if outcome.private else None
    return report.choices if isinstance(report, Suggestions) else []


def _completer(
    subject: Subject | None,
) -> Callable[[AnyInteraction, str], Coroutine[Any, Any, Choices]]:
    async def complete(interaction: AnyInteraction, typed: str) -> Choices:
        # Autocomplete cannot be deferred, and discord.py would only log a failure.
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                found = await _suggest(interaction, subject, typed)
        except (Refusal, TimeoutError):
            return []
        except Exception:
            log.exception("Autocomplete failed")
            return []
        return [
            app_commands.Choice(name=label[:_CHOICE_LENGTH], value=value)
            for label, value in found
            if 0 < len(value) <= _CHOICE_LENGTH
        ]

    return complete
