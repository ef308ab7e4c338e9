"""From the greeting to a first character, by taps and a name."""

from bot.context.context import Context
from bot.context.request import FormAnswer, Reading, Text
from bot.formats import statline, uploads
from bot.store.offer import Offer
from bot.usecases.sheet import CreateSheet
from bot.views.reports import Form, FormField, Page, SheetReport


class MakeCharacter(Reading):
    hero: Text | None = None

    async def run(self, ctx: Context) -> Page | Form:
        if self.hero is not None:
            answer = Offer.of("Save", NameCharacter(hero=self.hero))
            return Form(
                self.hero or "A blank sheet", [FormField("name", "Name", "", long=False)], answer
            )
        heroes = {name: hero["about"] for name, hero in statline.ready_made("heroes").items()}
        for name, about in (heroes | {"": "Fill it in yourself"}).items():
            offer = Offer.of(name or "A blank sheet", MakeCharacter(hero=name))
            ctx.response.private_offers.append(offer.listed_in("Start as…", about))
        return Page(
            "Make a character", ["Pick one to start from. Everything can be changed later."]
        )


class NameCharacter(FormAnswer):
    voice = CreateSheet.voice

    hero: Text = ""

    async def run(self, ctx: Context) -> SheetReport:
        with uploads.located("That form"):
            create = CreateSheet(name=self.draft.get("name", ""), hero=self.hero)
        return await create.run(ctx)
