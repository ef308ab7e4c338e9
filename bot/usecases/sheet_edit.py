"""/sheet edit, and its form."""

from pydantic import TypeAdapter, ValidationError

from bot.context import lookup
from bot.context.context import Context
from bot.context.offer import Offer, Tone
from bot.context.request import Reading, Text
from bot.context.views.reports import Form, FormField, SheetReport
from bot.formats import statline, uploads
from bot.rules.actions.parts import defenses
from bot.rules.model.character import Character
from bot.rules.model.stats import Group
from bot.rules.model.tables import Thresholds
from bot.rules.model.vocabulary import BUILT_ON_USE, Name, Note, Track
from bot.text.names import fold, split_numbers
from bot.text.refusal import Refusal
from bot.usecases.sheet import Editing, check_name, report

_THRESHOLDS = TypeAdapter(Thresholds, config=BUILT_ON_USE)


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
    notes: Note | None = None
    incorporeal: bool | None = None
    physical_thresholds: Text = ""
    mental_thresholds: Text = ""

    async def run(self, ctx: Context) -> SheetReport | Form:
        character = await self.open(ctx)
        if not self.model_dump(exclude_defaults=True).keys() - {"character"}:
            ctx.response.journaled = False
            return form_for(ctx, character)
        statline.apply(character, self.stats, ctx.tables)
        if self.name:
            lookup.require_free(ctx, [check_name(self.name)], but=character.id)
        if self.incorporeal is not None:
            ctx.asker.require_gm("Making an entity incorporeal")
        given = {"name", "always_strike", "notes", "incorporeal"}
        for key, value in self.model_dump(include=given, exclude_none=True).items():
            setattr(character, key, value)
        if self.defense:
            usual = fold(self.defense) in {"default", "best"}
            choice = None if usual else defenses.index(ctx.tables, ask=True).pick(self.defense)
            character.defense = None if choice == defenses.NONE else choice
        for track in Track:
            if text := getattr(self, f"{track}_thresholds"):
                own = None if fold(text) == "default" else read_thresholds(text)
                setattr(character, f"{track}_thresholds", own)
        return report(ctx, character)


def form_for(ctx: Context, character: Character, draft: dict[str, str] | None = None) -> Form:
    fields = [FormField("name", "Name", character.name, long=False)]
    fields += [
        FormField(
            group,
            group.title().replace("Prisms", "PRISMs"),
            statline.write(character, group, ctx.tables),
        )
        for group in Group
    ]
    fields.append(FormField("notes", "Notes", character.notes))
    typed = [field._replace(text=(draft or {}).get(field.key, field.text)) for field in fields]
    return Form(f"Edit {character.name}", character.id, typed)


class ReopenForm(Reading):
    character: int
    draft: dict[str, str] | None = None

    async def run(self, ctx: Context) -> Form:
        return form_for(ctx, await lookup.actor(ctx, self.character, templates=True), self.draft)


class SubmitForm(Editing):
    draft: dict[str, str]

    async def run(self, ctx: Context) -> SheetReport:
        character = await self.open(ctx)
        stats = ctx.tables.stats
        try:
            with uploads.located("That form"):
                edit = EditSheet(name=self.draft.get("name", ""), notes=self.draft.get("notes", ""))
            assert edit.name
            lookup.require_free(ctx, [check_name(edit.name)], but=character.id)
            character.name, character.notes = edit.name, edit.notes or ""
            for group in Group:
                # The form lists the ratings in full, so one that was deleted goes back to 0.
                kept = {k: n for k, n in getattr(character, group).items() if k not in stats.names}
                setattr(character, group, kept)
            for group in Group:
                statline.apply(character, self.draft.get(group, ""), ctx.tables)
        except Refusal as refusal:
            again = Offer.of(
                "Fix it", ReopenForm(character=character.id, draft=self.draft), Tone.PRIMARY
            )
            raise Refusal(refusal.text, advice="What you typed is kept.", remedy=again) from None
        return report(ctx, character)
