"""What a player adds to a moment: a line, last words, or the name of a permanent condition."""

from collections.abc import Iterator

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, Posts, To, reply
from bot.context.request import FormAnswer, Reading, Request, Sender, Voice
from bot.rules.core.play import Play
from bot.rules.harm import horror
from bot.rules.model import events as ev
from bot.rules.model import limits
from bot.rules.model.character import Character
from bot.rules.model.events import Occasion
from bot.store.offer import Offer, Tone
from bot.text.names import tidy
from bot.text.refusal import Refusal
from bot.views import moments
from bot.views.moments import Kind, Moment
from bot.views.reports import Form, FormField, Line

_LABELS = {
    Occasion.MOMENT: ("Add a line", "What does it look like, or what do you say?"),
    Occasion.LAST_WORDS: ("Last words", "They go on the memorial"),
    Occasion.CONDITION: ("Name what changed", "Such as: cannot sleep without a light"),
}
"""Each occasion's button, and its form's question."""
_OCCASIONS = {Kind.DEATH: Occasion.LAST_WORDS, Kind.FRACTURE: Occasion.CONDITION}


def offers(events: list[ev.Event], play: Play) -> Iterator[Offer]:
    """A button for each hero who has a moment in a story, unless they must roll first."""
    greatest: dict[int, Moment] = {}
    for moment in sorted(moments.every(events), key=lambda moment: moment.kind):
        if (hero := play.find(moment.who)) and not hero.npc:
            greatest.setdefault(hero.id, moment)
    for who, moment in greatest.items():
        if moment.kind is not Kind.BRINK:
            point = moment.turning_point
            faced = point.horror if isinstance(point, ev.Horrified) else None
            occasion = _OCCASIONS.get(moment.kind, Occasion.MOMENT)
            yield offer(play.characters[who], occasion, faced, by_name=len(greatest) > 1)


def for_lines(lines: list[Line], up: list[Character]) -> list[Offer]:
    """A turn card's button, once the one hero who is up has had a moment on it."""
    found = (moment for line in lines if not line.undone for moment in moments.every(line.events))
    stars = {moment.star for moment in found}
    return [offer(x, Occasion.MOMENT) for x in up if not (up[1:] or x.npc) and x.name in stars]


def offer(
    hero: Character, occasion: Occasion, faced: int | None = None, *, by_name: bool = False
) -> Offer:
    label = f"{hero.name}: {_LABELS[occasion][0]}" if by_name else _LABELS[occasion][0]
    tone = Tone.PLAIN if occasion is Occasion.MOMENT else Tone.PRIMARY
    return Offer.of(label, AskForWords(character=hero.id, occasion=occasion, horror=faced), tone)


class _OwnWords(Request):
    sender = Sender.PLAYER

    character: int
    occasion: Occasion
    horror: int | None = None


class AskForWords(_OwnWords, Reading):
    async def run(self, ctx: Context) -> Form:
        hero = await lookup.actor(ctx, self.character)
        title, question = _LABELS[self.occasion]
        save = Offer.of("Save", AddWords(**dict(self)))
        return Form(f"{hero.name}: {title}", [FormField("text", question, "", long=False)], save)


class AddWords(FormAnswer, _OwnWords):
    voice = Voice.SCENE

    async def run(self, ctx: Context) -> Posts:
        hero = await lookup.actor(ctx, self.character)
        ctx.response.in_scene_of(hero)
        ctx.play.secret = False
        text = tidy(self.draft.get("text", ""))
        if not 0 < len(text) <= limits.LINE:
            raise Refusal(
                f"Write from 1 to {limits.LINE} characters. You wrote: {text or 'nothing'}"
            )
        if self.occasion is Occasion.LAST_WORDS:
            _leave_last_words(ctx, hero, text)
        elif self.occasion is Occasion.CONDITION:
            self._name_the_condition(ctx, hero, text)
        else:
            ctx.play.begin(str(hero), hero)
        ctx.play.emit(ev.Said(who=str(hero), text=text, occasion=self.occasion))
        is_on_the_card = self.occasion is Occasion.MOMENT and ctx.play.is_turn_of(hero)
        return [Post(To.TURN_CARD), reply(None, replaces=True)] if is_on_the_card else None

    def _name_the_condition(self, ctx: Context, hero: Character, text: str) -> None:
        fractures = (record for record in hero.horrors if record.fractured)
        if not (record := next((x for x in fractures if x.horror == self.horror), None)):
            raise Refusal(f"{hero} no longer has that fracture.")
        record.condition = text
        ctx.play.begin(f"What {horror.ALL[record.horror - 1].name} left in {hero}", hero)


def _leave_last_words(ctx: Context, hero: Character, text: str) -> None:
    if hero.alive:
        raise Refusal(f"{hero} lives after all, and has no need of them yet.")
    cause = hero.epitaph.partition(" “")[0][: limits.NOTE - limits.LINE - 3]
    hero.epitaph = f"{cause} “{text}”"
    ctx.play.begin(f"The last words of {hero}", hero)
