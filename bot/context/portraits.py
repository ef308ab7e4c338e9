"""Loading characters' portraits."""

from collections.abc import Iterable

from bot.context.context import Context
from bot.rules.model.character import Character
from bot.store import media
from bot.views.faces import Face


async def of(ctx: Context, characters: Iterable[Character]) -> dict[int, Face]:
    """The face of each who has one, by id. A campaign that is played in plain text shows none.

    Pass only those whom the reader may know of.
    """
    if ctx.work.settings.plain_text:
        return {}
    pictured = [character for character in characters if character.portrait]
    stored = await media.load(ctx.work.store, (character.portrait for character in pictured))
    return {
        character.id: Face(character.name, key, stored[key])
        for character in pictured
        if (key := character.portrait or "") in stored
    }
