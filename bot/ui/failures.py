"""Each way that a call to Discord can fail, said as what it was."""

from http import HTTPStatus

import aiohttp
import discord

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE = 10003, 10008
TOO_MANY_OLD_EDITS, THREAD_ARCHIVED = 30046, 50083
ENTRY_POINT_LEFT_OUT = 50240

_CAUSES = {
    (UNKNOWN_CHANNEL, UNKNOWN_MESSAGE): "it has been deleted",
    (10015, 10062): "Discord had stopped waiting for it",
    (20016,): "slowmode is on there, and a moderator needs to turn it off",
    (30003,): "it has as many pins as Discord allows, so unpin one",
    (40005, 50045): "the file is larger than Discord takes here",
    (40058, 50008): "a forum takes only posts, so use the command inside one",
    (40067,): "the forum needs a tag that I cannot give, so open a post and use the command in it",
    (50001,): "I cannot see it. Give me View Channel there, or mention me in a private thread",
    (50007, 50278): "their DMs are closed to me",
    # A message reopens an archived thread by itself, so one that stays shut is locked.
    (THREAD_ARCHIVED, 160005): "the thread is locked, and a moderator needs to unlock it",
    (160006, 160007): "the server has as many open threads as Discord allows, so close some",
    (200000, 200001): "AutoMod blocked it. Change the name or words, or exempt my role",
    (240000,): "Discord's filter for harmful links blocked it, so take the link out",
}


def code(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def why(error: BaseException, right: str) -> str:
    """The cause and the fix, given the rights that the call needed."""
    if not isinstance(error, discord.HTTPException):
        return "Discord did not answer"
    if cause := next((text for codes, text in _CAUSES.items() if error.code in codes), None):
        return cause
    match error.status:
        case HTTPStatus.FORBIDDEN:
            return f"I need {right} there"
        case HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            return "the file is larger than Discord takes here"
        case HTTPStatus.TOO_MANY_REQUESTS:
            return "Discord has asked me to slow down"
        case status if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return "Discord did not answer"
    return f"Discord refused it, with error {error.code or error.status}"
