"""/tables: a campaign replaces stand-ins with the values from its own book."""

import json
from collections.abc import Iterable
from functools import partial
from typing import Any

from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import Reading, Request, Sender, Text, Upload, UseCase, Voice
from bot.context.unit_of_work import UnitOfWork
from bot.formats import tables_toml
from bot.rules.model.events import Noted
from bot.rules.model.gear import Weapon, WeaponStats
from bot.rules.model.stats import PRISMS, Group
from bot.rules.model.table_values import WHOLE, faces_in
from bot.rules.model.tables import Replacements
from bot.rules.model.vocabulary import RAD_TABLES, Fate, Name, Rating, Track
from bot.store.offer import Offer, Tone
from bot.text.names import Index, first_few, fold, index_of, series
from bot.text.refusal import Refusal
from bot.usecases.gear_options import ArmorOptions, WeaponOptions, assumptions, with_a_skill
from bot.usecases.sheet_edit import read_thresholds
from bot.views.reports import File, Page

_SHOWN = 60
_NAMED = 8
_HOUSE_SECTIONS = ("conditions", "actions")
"""An action may use a condition, and never the other way round."""
FATES = Index("outcome", [*((fate.value, fate) for fate in Fate), ("stable", Fate.UNCONSCIOUS)])


def _changes_page(title: str, before: Replacements, after: Replacements) -> Page:
    lines = tables_toml.differences(before, after)
    return Page(title, first_few(lines, _SHOWN) or ["Nothing differs from what is in use."])


def _require_unchanged(ctx: Context, before: Replacements) -> None:
    if ctx.work.replacements != before:
        raise Refusal("The tables have changed since that was sent. Send it again.")


def require_unneeded(ctx: Context, after: Replacements) -> None:
    """Refuse to take away what a house action or condition uses, and name those that do."""
    if _holds_together(after):
        return
    kept = {section: rows for section, rows in after.items() if section not in _HOUSE_SECTIONS}
    needy = []
    for section in _HOUSE_SECTIONS if _holds_together(kept) else ():
        rows = after.get(section, {})
        sound = {k: row for k, row in rows.items() if _holds_together(kept | {section: {k: row}})}
        needy += [f"the {section.removesuffix('s')} {key}" for key in rows if key not in sound]
        kept |= {section: sound} if sound else {}
    if not needy:
        tables_toml.checked(after)
    too = ConfirmTables(before=json.dumps(ctx.work.replacements), after=kept)
    raise Refusal(
        f"That is used by {series(first_few(needy, _NAMED))}. Change or delete "
        f"{'those' if needy[1:] else 'it'} first.",
        remedy=Offer.of("Delete them all" if needy[1:] else "Delete both", too, Tone.DANGER),
    )


def _holds_together(replacements: Replacements) -> bool:
    try:
        tables_toml.checked(replacements)
    except Refusal:
        return False
    return True


class Retabling(Request):
    sender = Sender.GM
    voice = Voice.GM
    offers_undo = True

    def propose(self, ctx: Context, after: Replacements, label: str) -> Post:
        """Show what would change, with a button that makes it so."""
        page = _changes_page("These would change", ctx.work.replacements, after)
        if after == ctx.work.replacements:
            return reply(page)
        confirm = ConfirmTables(before=json.dumps(ctx.work.replacements), after=after)
        page.footer = "Nothing is applied until you confirm. What is unchanged keeps its †."
        return reply(page, Offer.of(label, confirm, Tone.PRIMARY))

    def set_row(
        self, ctx: Context, section: str, key: str, row: object, typed: Iterable[str] = (WHOLE,)
    ) -> Page:
        """`typed` names the values of the row that the GM gave."""
        after = tables_toml.with_row(ctx.work.replacements, section, key, row, typed)
        return self.apply(ctx, after)

    def apply(self, ctx: Context, after: Replacements) -> Page:
        page = _changes_page("The tables are changed", ctx.work.replacements, after)
        ctx.play.begin("The tables are changed")
        ctx.play.events += [Noted(text=line, gm_only=True) for line in page.lines]
        ctx.work.replace_tables(after)
        return page


class DownloadTables(Reading):
    sender = Sender.GM

    async def run(self, ctx: Context) -> Page:
        return Page(
            "This campaign's tables",
            ["Edit the file, whole or in part, and send it back with /tables upload."],
            files=[File("kingsmark-tables.toml", tables_toml.write(ctx.work.replacements))],
        )


class UploadTables(Upload, Retabling):
    def read(self, work: UnitOfWork) -> UseCase:
        before = work.replacements
        after = tables_toml.amended(before, tables_toml.read(self.content), only_if_new=True)
        return partial(self._propose, before, after)

    async def _propose(self, before: Replacements, after: Replacements, ctx: Context) -> Post:
        _require_unchanged(ctx, before)
        return self.propose(ctx, after, "Apply")


class ResetTables(Retabling):
    section: Text = ""

    async def run(self, ctx: Context) -> Post:
        current = ctx.work.replacements
        if not current:
            raise Refusal("This campaign has replaced nothing, so there is nothing to reset.")
        after: Replacements = {}
        if self.section:
            sections = index_of("replaced section", tables_toml.replaced_sections(current))
            after = tables_toml.without_section(current, sections.pick(self.section))
        require_unneeded(ctx, after)
        return self.propose(ctx, after, "Reset")


class ConfirmTables(Retabling):
    before: str
    after: dict[str, dict[str, Any]]

    async def run(self, ctx: Context) -> Page:
        _require_unchanged(ctx, json.loads(self.before))
        return self.apply(ctx, self.after)


class SetThresholds(Retabling):
    track: Track
    prism: Rating
    boxes: Text

    async def run(self, ctx: Context) -> Page:
        return self.set_row(
            ctx, f"{self.track}_thresholds", str(self.prism), read_thresholds(self.boxes)
        )


class SetRadRow(Retabling):
    table: Text
    faces: Text
    outcome: Text

    async def run(self, ctx: Context) -> Page:
        table = RAD_TABLES.pick(self.table).value
        rows = tables_toml.rows_of("rad", ctx.work.replacements)[table]
        rows = tables_toml.with_faces(rows, self.faces, FATES.pick(self.outcome))
        return self.set_row(ctx, "rad", table, rows, map(str, faces_in(self.faces)))


class SetWeaponRow(WeaponOptions, Retabling):
    async def run(self, ctx: Context) -> Page:
        stats = self.stats(ctx)
        if known := index_of("weapon", ctx.tables.weapons).folded().get(fold(self.name)):
            page = self.set_row(ctx, "weapons", known, stats, stats.keys())
            self.refuse_unused(ctx, ctx.tables.weapons[known])
            return page
        if not {"damage", "type"} <= stats.keys():
            raise Refusal("A new weapon needs damage and type.")
        weapon = Weapon(name=self.name, **with_a_skill(self.name, stats))
        self.refuse_unused(ctx, weapon)
        row = weapon.model_dump(include=set(WeaponStats.model_fields), exclude_defaults=True)
        page = self.set_row(ctx, "weapons", self.name, row | stats)
        page.lines += assumptions(ctx, weapon, stats)
        return page


class SetArmorRow(ArmorOptions, Retabling):
    async def run(self, ctx: Context) -> Page:
        rows = (row for name, row in ctx.tables.armor.items() if fold(name) == fold(self.name))
        stats, remarks = self.laid_over(next(rows, None))
        page = self.set_row(ctx, "armor", self.name, stats, [*stats, *self.rated])
        page.lines += remarks
        return page


class SetSkill(Retabling):
    name: Name
    prism: Text

    async def run(self, ctx: Context) -> Page:
        if fold(self.prism) == "attribute":
            return self.set_row(ctx, Group.ATTRIBUTES, self.name, "")
        prisms = Index("PRISM", ((name, key) for key, names in PRISMS.items() for name in names))
        return self.set_row(ctx, Group.SKILLS, self.name, prisms.pick(self.prism))
