"""The few lines that the demo adds to simcord's page, which has no hooks of its own."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple
from unittest.mock import patch

import simcord
from simcord.preview import Preview, _markdown

Viewer = simcord.MemberActor | simcord.UserHandle
_END_OF_A_QUOTE = re.compile(r"^> .*\n(?=[^>\n])", re.MULTILINE)


class Addition(NamedTuple):
    after: str
    text: str


ADDITIONS = {
    "/": Addition(
        '<link rel="stylesheet" href="/preview.css">',
        '<meta name="application-name" content="Kingsmark">'
        '<link rel="stylesheet" href="/demo/demo.css">'
        '<script type="module" src="/demo/demo.js"></script>',
    ),
    # Tell the demo's scripts each time that the messages have been drawn.
    "/app.js": Addition(
        "state.renderPendingMedia = pendingMedia;",
        'document.dispatchEvent(new CustomEvent("drawn", { detail: snapshot }));',
    ),
    # Discord clears a select once the bot has redrawn it, and simcord's page never does.
    "/select-drafts.js": Addition(
        "{ control_key: key, values });", "if (!dropdown.modal) clearSelection(key);"
    ),
    # Two threads can have one name, so a mention must say which it means.
    "/text.js": Addition(
        '"command-mention", token.label || ""));',
        'if (token.kind === "channel") target.lastChild.dataset.place = token.id;',
    ),
}


def amended(path: str, body: bytes) -> bytes:
    if not (addition := ADDITIONS.get(path)):
        return body
    return body.replace(addition.after.encode(), f"{addition.after} {addition.text}".encode())


@asynccontextmanager
async def preview(
    env: simcord.Env, channel: simcord.ChannelHandle, viewer: Viewer
) -> AsyncIterator[Preview]:
    """Open simcord's page, where a quote ends with its line, as it does in Discord."""
    expanded = _markdown._discord_multiline_quotes

    def ended(text: str) -> str:
        return _END_OF_A_QUOTE.sub(r"\g<0>\n", expanded(text))

    with patch.object(_markdown, "_discord_multiline_quotes", ended):
        async with env.preview(channel, viewers=[viewer], layout="channel") as opened:
            yield opened
