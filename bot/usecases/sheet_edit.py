"""/sheet edit, and its form."""

from pydantic import TypeAdapter, ValidationError

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Posts, posts_of, reply
from bot.context.request import FormAnswer, Reading, Sender, Text
from bot.formats import statline, uploads
from bot.rules.actions.parts import defenses
from bot.rules.core import hands
from bot.rules.model.bodies import Body, Size
from bot.rules.model.character import Character
from bot.rules.model.sheet import StandingOrder, Tactic
from bot.rules.model.stats import Group
from bot.rules.model.tables import Thresholds
from bot.rules.model.vocabulary import BUILT_ON_USE, Name, Note, Track
from bot.store.offer import Offer, Tone
from bot.text.names import fold, split_numbers
from bot.text.refusal import Refusal
from bot.usecases.sheet import Editing
from bot.views.reports import Form, FormField

_THRESHOLDS = TypeAdapter(Thresholds, config=BUILT_ON_USE)
_BOXES = {
    "name": "Name",
    "prisms": "PRISMs",
    "attributes": "Attributes",
    "skills": "Skills",
    "notes": "Notes",
}


def read_thresholds(text: str) -> list[int]:
    try:
        return _THRESHOLDS.validate_python(split_numbers(text))
    except ValidationError:
        raise Refusal(
            "Thresholds are twelve numbers from 0 to 9, one a box: 0 0 0 1 0 0 1 0 0 1 1 1"
        ) from None


class EditSheet(Editing):
    stats: Text = ""
    name: Name | None = None
    defense: Text = ""
    always_strike: bool | None = None
    interception: StandingOrder | None = None
    tactic: Tactic | None = None
    merciless: bool | None = None
    notes: Note | None = None
    sees_in_dark: bool | None = None
    incorporeal: bool | None = None
    size: Size | None = None
    body: Body | None = None
    physical_thresholds: Text = ""
    mental_thresholds: Text = ""

    async def run(self, ctx: Context) -> Posts:
        character = await self.open(ctx)
        if not self.model_dump(exclude_defaults=True).keys() - {"character"}:
            shown = _boxes(ctx, character)
            return _form(character, shown, shown)
        instead = _to_add(ctx, character, statline.parse(self.stats, ctx.tables, character.name))
        return [*posts_of(await super().run(ctx)), reply(None, *instead)]

    def edit(self, ctx: Context, character: Character) -> list[str]:
        line = statline.apply(character, self.stats, ctx.tables)
        if self.name:
            lookup.require_free(ctx, [self.name], but=character.id)
        if self.incorporeal is not None or line.incorporeal:
            ctx.asker.require_gm("Making an entity incorporeal")
        if self.merciless:
            ctx.asker.require_gm("Having the bot finish off the fallen")
        if character.fighter and (self.size or self.body or line.size or line.body):
            ctx.asker.require_gm("Changing a size or a body in a scene")
        given = {"name", "always_strike", "interception", "notes", "incorporeal", "size", "body"}
        given |= {"sees_in_dark", "tactic", "merciless"}
        for key, value in self.model_dump(include=given, exclude_none=True).items():
            setattr(character, key, value)
        hands.mend(character)
        if self.defense:
            usual = fold(self.defense) in {"default", "best"}
            choice = None if usual else defenses.index(ctx.tables, ask=True).pick(self.defense)
            character.defense = None if choice == defenses.NONE else choice
        for track in Track:
            if text := getattr(self, f"{track}_thresholds"):
                own = None if fold(text) == "default" else read_thresholds(text)
                setattr(character, f"{track}_thresholds", own)
        return line.remarks


def _to_add(ctx: Context, character: Character, line: statline.StatLine) -> list[Offer]:
    """The book writes a rating as +1, so that sets it. Someone may have meant one more."""
    written = character.prisms | character.attributes | character.skills
    written |= {key: getattr(character, key) for key in statline.COUNTERS}
    sums = {
        key: written[key] + rating
        for key, rating in line.ratings.items()
        if key in line.signed and written.get(key) and rating
    }
    if sums:
        names = statline.index(ctx.tables)
        stats = ", ".join(f"{names.label(key)} {rating}" for key, rating in sums.items())
        instead = SetRatings(character=character.id, ratings=sums)
        return [Offer.of(f"Make it {stats}", instead)]
    return []


class SetRatings(Editing):
    ratings: dict[str, int]

    def edit(self, ctx: Context, character: Character) -> list[str]:
        for key, rating in self.ratings.items():
            statline.set_rating(character, key, str(rating), ctx.tables)
        return []


def _boxes(ctx: Context, character: Character) -> dict[str, str]:
    ratings = {group.value: statline.write(character, group, ctx.tables) for group in Group}
    return {"name": character.name, **ratings, "notes": character.notes}


def _form(character: Character, shown: dict[str, str], draft: dict[str, str]) -> Form:
    fields = [
        FormField(key, label, draft.get(key, shown[key]), long=key != "name")
        for key, label in _BOXES.items()
    ]
    answer = Offer.of("Save", SubmitForm(character=character.id, shown=shown))
    return Form(f"Edit {character.name}", fields, answer)


class ReopenForm(Reading):
    sender = Sender.PLAYER

    character: int
    draft: dict[str, str] | None = None
    shown: dict[str, str] | None = None

    async def run(self, ctx: Context) -> Form:
        character = await lookup.actor(ctx, self.character, templates=True)
        return _form(character, self.shown or _boxes(ctx, character), self.draft or {})


class SubmitForm(FormAnswer, Editing):
    shown: dict[str, str] | None = None
    """The boxes as they were opened. Only what differs is written, since the sheet may move on."""

    def edit(self, ctx: Context, character: Character) -> list[str]:
        shown = self.shown or _boxes(ctx, character)
        try:
            return _write_changes(ctx, character, shown, shown | self.draft)
        except Refusal as refusal:
            reopen = ReopenForm(character=character.id, draft=self.draft, shown=shown)
            again = Offer.of("Fix it", reopen, Tone.PRIMARY)
            raise Refusal(refusal.text, advice="What you typed is kept.", remedy=again) from None


def _write_changes(
    ctx: Context, character: Character, shown: dict[str, str], draft: dict[str, str]
) -> list[str]:
    with uploads.located("That form"):
        texts = EditSheet(name=draft["name"], notes=draft["notes"])
    if texts.name and texts.name != shown["name"]:
        lookup.require_free(ctx, [texts.name], but=character.id)
        character.name = texts.name
    if texts.notes != shown["notes"]:
        character.notes = texts.notes or ""
    changed = [group for group in Group if draft[group] != shown[group]]
    was, now = (
        statline.parse("\n".join(boxes[group] for group in changed), ctx.tables)
        for boxes in (shown, draft)
    )
    if now.incorporeal:
        ctx.asker.require_gm("Making an entity incorporeal")
    # A box lists its ratings in full, so one that was deleted goes back to 0.
    ratings = dict.fromkeys(was.ratings, 0) | now.ratings
    now.ratings = {key: rating for key, rating in ratings.items() if rating != was.ratings.get(key)}
    statline.fill_in(character, now, ctx.tables)
    for group in changed:
        setattr(character, group, {k: n for k, n in getattr(character, group).items() if n})
    return now.remarks
