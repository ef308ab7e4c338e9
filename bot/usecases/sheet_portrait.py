"""/sheet portrait."""

from functools import partial

from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import Upload, UseCase
from bot.context.unit_of_work import UnitOfWork
from bot.formats import pictures
from bot.rules.model import limits
from bot.rules.model.character import Character
from bot.store import media
from bot.store.offer import Offer
from bot.text.refusal import Refusal
from bot.usecases.sheet import Editing
from bot.views.reports import Page


class SetPortrait(Editing, Upload):
    """With no file, it shows the portrait that there is."""

    most_bytes = limits.PICTURE_BYTES

    content: bytes = b""

    def read(self, work: UnitOfWork) -> UseCase:
        if "content" not in self.model_fields_set:
            return self._show
        return partial(self._take, pictures.portrait(self.content))

    async def _show(self, ctx: Context) -> Post:
        character = await self.open(ctx)
        way = "To set one, send a picture with /sheet portrait file."
        if not character.portrait:
            return reply(Page(f"{character.name} has no portrait", [way]))
        return _shown(ctx, character, f"{character.name}'s portrait")

    async def _take(self, picture: bytes, ctx: Context) -> Post:
        character = await self.open(ctx)
        character.portrait = await media.keep(ctx.work.store, picture)
        ctx.play.begin(f"{character} has a new portrait", character)
        return _shown(ctx, character, f"{character.name} has a new portrait")


def _shown(ctx: Context, character: Character, title: str) -> Post:
    where = "It goes on their sheet, turn card, token, words and great moments."
    if ctx.work.settings.plain_text:
        where = "It is kept, but not shown while this campaign is set to plain text."
    elif character.template:
        where = "Copies that are made from now on get it."
    remove = Offer.of("Remove portrait", RemovePortrait(character=character.id))
    return reply(Page(title, [where], about=[character.id]), remove)


class RemovePortrait(Editing):
    async def run(self, ctx: Context) -> Page:
        character = await self.open(ctx)
        if not character.portrait:
            raise Refusal(f"{character} has no portrait. /sheet portrait sets one.")
        character.portrait = None
        ctx.play.begin(f"{character}'s portrait is removed", character)
        return Page(f"{character.name}'s portrait is removed")
