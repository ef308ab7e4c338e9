"""/tables action and /tables condition: a campaign's own."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from bot.context.context import Context
from bot.context.request import FormAnswer, Text
from bot.formats import house_words
from bot.formats.house_words import whole_number
from bot.rules.actions.parts.action import Action
from bot.rules.model import limits
from bot.rules.model.house import HouseAction
from bot.rules.model.vocabulary import Name, Note, Rating
from bot.store.offer import Offer
from bot.text.names import fold, index_of, series, split_list, tidy
from bot.text.refusal import Refusal
from bot.usecases import unused
from bot.usecases.tables import Retabling, require_unneeded
from bot.usecases.templates import possible_owners
from bot.views import reference
from bot.views.reports import Fact, Form, FormField, Page, Report, Section

Row = dict[str, Any]


class HouseRow(Retabling):
    section: ClassVar[str]

    name: Name
    delete: bool = False
    summary: Note | None = None

    def existing(self, ctx: Context) -> tuple[str, Row]:
        rows = ctx.work.replacements.get(self.section, {})
        key = next((key for key in rows if fold(key) == fold(self.name)), self.name)
        return key, rows.get(key, {})

    def write(self, ctx: Context, row: Row) -> Page:
        """And show it as /rules will."""
        key = self.existing(ctx)[0]
        kept = {name: value for name, value in row.items() if value not in (None, "", [])}
        page = self.set_row(ctx, self.section, key, kept)
        topics = reference.of_the_house(ctx.tables, ctx.play.rulebook)
        entry = topics[self.section, key](ctx.tables)
        owners = [Fact("Only for", series(row["only"]))] if row.get("only") else []
        return Page(f"{key} is saved", [*entry.lines, *owners], [Section("Changed", page.lines)])

    def remove(self, ctx: Context) -> Page:
        others = unused.all_but(self, "name", "delete")
        unused.refuse(ctx, self, *others, why=f"{self.name} is being deleted")
        after = ctx.work.replacements
        rows = after.get(self.section, {})
        del rows[index_of(f"one of your {self.section}", rows).pick(self.name)]
        after = {section: rows for section, rows in after.items() if rows}
        require_unneeded(ctx, after)
        return self.apply(ctx, after)


def _unless_none(text: str) -> str:
    return "" if fold(text) == "none" else text


class SetAction(HouseRow):
    section = "actions"

    ap: Annotated[int, Field(ge=0, le=20)] | None = None
    skill: Note | None = None
    against: Note | None = None
    tn: Rating | None = None
    surcharge: Rating | None = None
    condition: Text = ""
    effects: Text | None = None
    on_failure: Text | None = None
    needs: Text | None = None
    carries: Literal["touch", "voice", "sight"] | None = None
    hands: Annotated[int, Field(ge=0, le=2)] | None = None
    posture: Literal["any", "upright", "settled"] | None = None
    moves: bool | None = None
    maneuver: bool | None = None
    only: Text | None = None
    targets: Annotated[int, Field(ge=1, le=limits.HOUSE_TARGETS)] | None = None
    area: Annotated[int, Field(ge=0, le=limits.HOUSE_AREA_FEET)] | None = None

    async def run(self, ctx: Context) -> Report:
        if self.delete:
            return self.remove(ctx)
        key, row = self.existing(ctx)
        if not self.model_dump(exclude={"name"}, exclude_defaults=True):
            return _form(key, row)
        if self.only is not None:
            owners = possible_owners(ctx)
            row = row | {"only": owners.pick_many(self.only) if _unless_none(self.only) else []}
        page = self.write(ctx, self.laid_over(row))
        self._refuse_unused(ctx, ctx.play.rulebook.action(key).action)
        return page

    def _refuse_unused(self, ctx: Context, action: Action) -> None:
        if action.test is None:
            unused.refuse(ctx, self, "surcharge", why="with no skill, nothing is rolled")
        if action.wields:
            unused.refuse(ctx, self, "hands", why="it takes the hands that the weapon does")
        if self.maneuver and not action.is_house_maneuver:
            why = "a maneuver costs 2 AP, touches its target, and is opposed by their body"
            unused.refuse(ctx, self, "maneuver", why=why)

    def laid_over(self, row: Row) -> Row:
        plain = {"ap", "tn", "surcharge", "carries", "hands", "posture", "moves", "maneuver"}
        plain |= {"targets", "area"}
        row = row | self.model_dump(include=plain, exclude_none=True)
        for key in ("summary", "skill", "against"):
            if (text := getattr(self, key)) is not None:
                row[key] = _unless_none(text)
        if (self.tn is None) != (not self.against):
            row.pop("tn" if self.tn is None else "against", None)
        if self.condition:
            others = [node for node in row.get("effects", []) if "condition" not in node]
            row["effects"] = others + house_words.effects(self.condition)
        if self.effects is not None:
            row["effects"] = house_words.effects(self.condition) + house_words.effects(self.effects)
        if self.on_failure is not None:
            row["on_failure"] = house_words.effects(self.on_failure)
        return row if self.needs is None else row | {"needs": house_words.needs(self.needs)}


def _form(name: str, row: Row) -> Form:
    against = str(row.get("tn", row.get("against", "")))
    against += f" {row['surcharge']:+}" if row.get("surcharge") else ""
    boxes = (
        ("ap", "AP", str(row.get("ap", 2))),
        ("skill", "Skill. Empty for the weapon's", row.get("skill", "")),
        ("against", "Against: defense +2, Discipline, or a TN", against),
        (
            "needs",
            "Needs: target Prone, item Sand, Archery 2",
            house_words.written(row.get("needs", [])),
        ),
        (
            "effects",
            "Effects: Prone, push 10, minor fire, damage",
            house_words.written(row.get("effects", [])),
        ),
    )
    fields = [FormField(key, label, text, long=False) for key, label, text in boxes]
    return Form(name, fields, Offer.of("Save", SubmitAction(name=name)))


class SubmitAction(FormAnswer, SetAction):
    async def run(self, ctx: Context) -> Report:
        typed = {key: tidy(self.draft.get(key, "")) for key in ("ap", "skill", "against")}
        against, surcharge = house_words.opposition(typed["against"])
        row = self.existing(ctx)[1] | {
            "ap": whole_number(typed["ap"] or "2"),
            "skill": typed["skill"],
            "against": "" if against.isdecimal() else against,
            "tn": whole_number(against) if against.isdecimal() else None,
            "surcharge": surcharge or None,
            "needs": house_words.needs(tidy(self.draft.get("needs", ""))),
            "effects": house_words.effects(tidy(self.draft.get("effects", ""))),
        }
        return self.write(ctx, row)


class SaveImprovised(HouseRow):
    """The button under an Improvise that had a test and an effect."""

    section = "actions"

    action: HouseAction

    async def run(self, ctx: Context) -> Page:
        if self.existing(ctx)[1]:
            raise Refusal(f"There is a house action called {self.name}. See /tables action.")
        return self.write(ctx, self.action.model_dump(mode="json", exclude_defaults=True))


class SetCondition(HouseRow):
    section = "conditions"

    modifier: Rating | None = None
    applies_to: Text = ""
    on: Literal["tn", "total", "attackers"] | None = None
    bans: Text | None = None
    rounds: Annotated[int, Field(ge=1, le=limits.NUMBER)] | None = None
    hours: Annotated[int, Field(ge=1, le=limits.HOURS)] | None = None
    lasts: Literal["scene", "rest", "ended"] | None = None

    async def run(self, ctx: Context) -> Page:
        if self.delete:
            return self.remove(ctx)
        if self.modifier == 0:
            unused.refuse(ctx, self, "applies_to", "on", why="a modifier of 0 removes it")
        row, durations = self.existing(ctx)[1], {"rounds", "hours", "lasts"}
        if duration := self.model_dump(include=durations, exclude_none=True):
            row = {key: value for key, value in row.items() if key not in durations} | duration
        if self.summary is not None:
            row["summary"] = _unless_none(self.summary)
        if self.bans is not None:
            row["bans"] = split_list(_unless_none(self.bans))
        given = {
            "amount": self.modifier,
            "tests": split_list(self.applies_to) or None,
            "on": self.on,
        }
        if given := {key: value for key, value in given.items() if value is not None}:
            first, *rest = row.get("modifiers") or [{}]
            row["modifiers"] = rest if self.modifier == 0 else [first | given, *rest]
        return self.write(ctx, row)
