"""The few lines that the demo adds to simcord's page, which has no hooks of its own."""

from typing import NamedTuple


class Addition(NamedTuple):
    after: str
    text: str


ADDITIONS = {
    "/": Addition(
        '<link rel="stylesheet" href="/preview.css">',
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
