"""From the greeting to a first character, by taps and a name."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Posts, reply
from bot.context.request import FormAnswer, Reading, Sender, Text
from bot.formats import statline, uploads
from bot.store.offer import Offer, Tone
from bot.text.refusal import Refusal
from bot.usecases.scene import JoinScene
from bot.usecases.sheet import CreateSheet, create
from bot.views.reports import Form, FormField, Page, SheetReport


def first_steps(*, can_join: bool = True) -> list[Offer]:
    make = Offer.of("Make a character", MakeCharacter(), Tone.PRIMARY)
    return [make, Offer.of("Join the scene", JoinScene()).kept()] if can_join else [make]


class MakeCharacter(Reading):
    sender = Sender.PLAYER

    hero: Text | None = None

    async def run(self, ctx: Context) -> Posts:
        if self.hero is not None:
            answer = Offer.of("Save", NameCharacter(hero=self.hero))
            return Form(
                self.hero or "A blank sheet", [FormField("name", "Name", "", long=False)], answer
            )
        heroes = {name: hero["about"] for name, hero in statline.ready_made("heroes").items()}
        offers = [
            Offer.of(name or "A blank sheet", MakeCharacter(hero=name)).listed_in(
                "Start as…", about
            )
            for name, about in (heroes | {"": "Fill it in yourself"}).items()
        ]
        page = Page(
            "Make a character", ["Pick one to start from. Everything can be changed later."]
        )
        return reply(page, *offers)


class NameCharacter(FormAnswer):
    sender = Sender.PLAYER
    voice = CreateSheet.voice

    hero: Text = ""

    async def run(self, ctx: Context) -> SheetReport:
        try:
            with uploads.located("That form"):
                typed = CreateSheet(name=self.draft.get("name", ""), hero=self.hero)
            lookup.require_free(ctx, [typed.name])
        except Refusal as refusal:
            again = Offer.of("Choose another name", MakeCharacter(hero=self.hero), Tone.PRIMARY)
            raise Refusal(refusal.text, remedy=again) from None
        return create(ctx, typed.name, hero=typed.hero)
