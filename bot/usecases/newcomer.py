"""From the greeting to a first character, by taps and a name."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, Posts, reply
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
        Offer.of("Play the adventure", PlayAdventure(asks=True), Tone.PRIMARY).kept(),
        make,
        *[join] * can_join,
    ]


class PlayAdventure(Request):
    """With the caller's character, or else a new one."""

    sender = Sender.PLAYER
    voice = Voice.SCENE

    asks: bool = False
    """Whether someone who has a character is first asked whom to play."""

    async def run(self, ctx: Context) -> Posts:
        living = [entry for entry in lookup.own(ctx) if entry.alive]
        make = MakeCharacter(for_the_adventure=True)
        if not living:
            return make.choice_of_hero()
        if not (free := next((entry for entry in living if not entry.scene), None)):
            raise Refusal(
                f"{living[0].name} is in a scene already. Go on there, or play as someone new.",
                remedy=Offer.of("Make another character", make, Tone.PRIMARY),
            )
        hero = await lookup.load_one(ctx, free)
        if self.asks:
            is_hurt = hero.physical_trauma or hero.mental_trauma
            lines = [f"{hero.name} is still wounded." * bool(is_hurt), "Wounds and loot are kept."]
            own = Offer.of(f"Play as {hero.name}", PlayAdventure(), Tone.PRIMARY)
            page = Page("Who sets out?", list(filter(None, lines)))
            return reply(page, own, Offer.of("Make another character", make))
        await starting.set_out(ctx, hero)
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
        return self.choice_of_hero()

    def choice_of_hero(self) -> Post:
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

    def make(self, ctx: Context) -> SheetReport:
        try:
            with uploads.located("That form"):
                typed = CreateSheet(name=self.draft.get("name", ""), hero=self.hero)
            lookup.require_free(ctx, [typed.name])
        except Refusal as refusal:
            ask = MakeCharacter(hero=self.hero, for_the_adventure=isinstance(self, NameAdventurer))
            again = Offer.of("Choose another name", ask, Tone.PRIMARY)
            raise Refusal(refusal.text, remedy=again) from None
        return create(ctx, typed.name, hero=typed.hero)

    async def run(self, ctx: Context) -> Posts:
        return reply(self.make(ctx), Offer.of("Play the adventure", PlayAdventure()))


class NameAdventurer(NameCharacter):
    voice = Voice.SCENE

    async def run(self, ctx: Context) -> None:
        sheet = self.make(ctx)
        ctx.play.events.clear()  # The story opens on the place, and not on the paperwork.
        await starting.set_out(ctx, ctx.play.characters[sheet.character_id])
