"""Everything that a player can get the bot to show them, gathered into one text."""

import re

from bot.context.caller import Caller
from bot.usecases.autocomplete import Subject, Suggest
from tests.tavern import text_of

MARK = "Zzq"
"""Starts every word that players must never read."""


def marks_in(text):
    return re.findall(rf".{{0,60}}{MARK}.{{0,30}}", text, re.IGNORECASE)


async def _in_full(messages):
    files = [file for message in messages for file in message.attachments]
    contents = [await file.read() for file in files if not file.filename.endswith((".png", ".jpg"))]
    return "\n".join([*map(text_of, messages), *map(bytes.decode, contents)])


async def posted(tavern, player):
    """Every message and file that has reached them, and the names of the threads."""
    places = [tavern.channel, *tavern.channel.threads, player.user.dm_channel]
    messages = [message for place in places for message in place.history(viewer=player.user)]
    return "\n".join([await _in_full(messages), *(place.name or "" for place in places)])


async def suggested(tavern, player, **filled):
    """What every kind of autocomplete offers them, blank or while they guess at a secret."""
    caller = Caller(player.id, tavern.guild.id, channel=tavern.here.id)
    outcomes = [
        await tavern.env.bot.dispatcher.handle(
            caller, Suggest(subject=kind, typed=typed, filled=filled)
        )
        for kind in Subject
        for typed in ("", MARK[:2])
    ]
    return "\n".join(label for one in outcomes for label, _ in one.private.report.choices)


async def whole_story(player):
    """Each page of their /recap, the newest first, and last the file."""
    said = await player.tries("recap")
    pages = [said.text]
    while "Earlier" in said.buttons:
        said = await player.press(said, "Earlier")
        pages.append(said.text)
    if "Download" in said.buttons:
        pages.append((await (await player.press(said, "Download")).file()).decode())
    return pages


async def pried(tavern, player, *npcs):
    """All of the above, after they have asked the bot everything that they may."""
    asks = [(name, {}) for name in ("help", "scene show", "chase show", "privacy export")]
    asks += [(f"sheet {what}", {}) for what in ("show", "record", "list", "export")]
    asks += [("log", {"count": 50}), ("gm screen", {}), ("gm export", {})]
    asks += [("attack", {"target": MARK[:2]}), ("odds", {"target": "enemies", "tn": 8})]
    for npc in npcs:
        asks += [(f"sheet {what}", {"character": npc}) for what in ("show", "record", "export")]
        asks += [("odds", {"target": npc}), ("odds", {"target": npc, "tn": 8})]
    answers = [await player.tries(command, **options) for command, options in asks]
    texts = [await _in_full(answer.messages) for answer in answers]
    texts += [await suggested(tavern, player, character=npc, target=npc) for npc in ("", *npcs)]
    texts += await whole_story(player)
    return "\n".join([*texts, await posted(tavern, player)])
