"""From the greeting to a first character, by taps and a name."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Posts, reply
from bot.context.request import FormAnswer, Reading, Request, Sender, Text, Voice
from bot.formats import statline, uploads
from bot.store.offer import Offer, Tone
from bot.text.refusal import Refusal
from bot.usecases.adventure import starting
from bot.usecases.scene import JoinScene
from bot.usecases.sheet import CreateSheet, create
from bot.views.reports import Form, FormField, Page, SheetReport


def first_steps(*, can_join: bool = True) -> list[Offer]:
    make = Offer.of("Make a character", MakeCharacter(), Tone.PRIMARY)
    join = Offer.of("Join the scene", JoinScene()).kept()
    return [
        Offer.of("Play the adventure", PlayAdventure(), Tone.PRIMARY).kept(),
        make,
        *[join] * can_join,
    ]


class PlayAdventure(Request):
    """With the caller's character, or else a new one."""

    sender = Sender.PLAYER
    voice = Voice.SCENE

    async def run(self, ctx: Context) -> Posts:
        living = [entry for entry in lookup.own(ctx) if entry.alive]
        make = MakeCharacter(for_the_adventure=True)
        if not living:
            return await make.run(ctx)
        if not (free := next((entry for entry in living if not entry.scene), None)):
            raise Refusal(
                f"{living[0].name} is in a scene already. Go on there, or play as someone new.",
                remedy=Offer.of("Make another character", make, Tone.PRIMARY),
            )
        await starting.set_out(ctx, await lookup.load_one(ctx, free))
        return None


class MakeCharacter(Reading):
    sender = Sender.PLAYER

    hero: Text | None = None
    for_the_adventure: bool = False

    async def run(self, ctx: Context) -> Posts:
        if self.hero is not None:
            naming = NameAdventurer if self.for_the_adventure else NameCharacter
            answer = Offer.of("Save", naming(hero=self.hero))
            return Form(
                self.hero or "A blank sheet", [FormField("name", "Name", "", long=False)], answer
            )
        heroes = {name: hero["about"] for name, hero in statline.ready_made("heroes").items()}
        heroes |= {} if self.for_the_adventure else {"": "Fill it in yourself"}
        offers = [
            Offer.of(name or "A blank sheet", self.model_copy(update={"hero": name})).listed_in(
                "Start as…", about
            )
            for name, about in heroes.items()
        ]
        page = Page(
            "Make a character", ["Pick one to start from. Everything can be changed later."]
        )
        return reply(page, *offers)


class NameCharacter(FormAnswer):
    sender = Sender.PLAYER
    voice = CreateSheet.voice

    hero: Text = ""

    async def run(self, ctx: Context) -> SheetReport | None:
        with uploads.located("That form"):
            typed = CreateSheet(name=self.draft.get("name", ""), hero=self.hero)
        return create(ctx, typed.name, hero=typed.hero)


class NameAdventurer(NameCharacter):
    voice = Voice.SCENE

    async def run(self, ctx: Context) -> None:
        sheet = await super().run(ctx)
        assert sheet
        ctx.play.events.clear()  # The story opens on the place, and not on the paperwork.
        await starting.set_out(ctx, ctx.play.characters[sheet.character_id])
