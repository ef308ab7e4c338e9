"""/tables: a server replaces stand-ins with the values from its own book."""

import json
from typing import Any

from bot.context.desk import Desk
from bot.context.journal_entry import Offer, Tone
from bot.context.request import Reading, Request, Text, Voice
from bot.context.views.reports import File, Page
from bot.formats import tables_toml
from bot.rules.model.stats import PRISMS, Group
from bot.rules.model.tables import Replacements
from bot.rules.model.vocabulary import RAD_TABLES, Fate, Name, Rating, Track
from bot.text.names import Index, fold, index_of
from bot.text.refusal import Refusal
from bot.usecases.sheet_edit import read_thresholds
from bot.usecases.sheet_gear import ArmorOptions, WeaponOptions

_SHOWN = 60
FATES = Index("outcome", [*((fate.value, fate) for fate in Fate), ("stable", Fate.UNCONSCIOUS)])


def _changes_page(title: str, before: Replacements, after: Replacements) -> Page:
    lines = tables_toml.differences(before, after)
    more = [f"…and {len(lines) - _SHOWN} more."] if len(lines) > _SHOWN else []
    return Page(title, lines[:_SHOWN] + more or ["Nothing differs from what is in use."])


class Retabling(Request):
    gm_only = True
    voice = Voice.GM

    def propose(self, desk: Desk, after: Replacements, label: str) -> Page:
        """Show what would change, with a button that makes it so."""
        page = _changes_page("These would change", desk.replacements, after)
        if after != desk.replacements:
            confirm = ConfirmTables(before=json.dumps(desk.replacements), after=after)
            desk.intent.private_offers.append(Offer.of(label, confirm, Tone.PRIMARY))
            page.footer = "Nothing is applied until you confirm. A row left as it was keeps its †."
        return page

    def set_row(self, desk: Desk, section: str, row: str, value: object) -> Page:
        changes = {section: {row: json.loads(json.dumps(value))}}
        return self.apply(desk, tables_toml.amended(desk.replacements, changes, only_if_new=False))

    def apply(self, desk: Desk, after: Replacements) -> Page:
        page = _changes_page("The tables are changed", desk.replacements, after)
        desk.replace_tables(after)
        desk.intent.trackers.update(desk.running)  # They show Pain, AP and the †.
        return page


class DownloadTables(Reading):
    gm_only = True

    async def run(self, desk: Desk) -> Page:
        return Page(
            "This server's tables",
            ["Edit the file, whole or in part, and send it back with /tables upload."],
            files=[File("kingsmark-tables.toml", tables_toml.write(desk.replacements))],
        )


class UploadTables(Retabling):
    content: bytes

    async def run(self, desk: Desk) -> Page:
        changes = tables_toml.read(self.content)
        return self.propose(
            desk, tables_toml.amended(desk.replacements, changes, only_if_new=True), "Apply"
        )


class ResetTables(Retabling):
    section: Text = ""

    async def run(self, desk: Desk) -> Page:
        current = desk.replacements
        if not current:
            raise Refusal("This server has replaced nothing, so there is nothing to reset.")
        gone = index_of("replaced section", current).pick(self.section) if self.section else None
        after = {name: rows for name, rows in current.items() if gone not in {None, name}}
        tables_toml.checked(after)
        return self.propose(desk, after, "Reset")


class ConfirmTables(Retabling):
    before: str
    after: dict[str, dict[str, Any]]

    async def run(self, desk: Desk) -> Page:
        if desk.replacements != json.loads(self.before):
            raise Refusal("The tables have changed since that was shown. Send it again.")
        return self.apply(desk, self.after)


class SetThresholds(Retabling):
    track: Track
    prism: Rating
    boxes: Text

    async def run(self, desk: Desk) -> Page:
        return self.set_row(
            desk, f"{self.track}_thresholds", str(self.prism), read_thresholds(self.boxes)
        )


class SetRadRow(Retabling):
    table: Text
    faces: Text
    outcome: Text

    async def run(self, desk: Desk) -> Page:
        table = RAD_TABLES.pick(self.table).value
        rows = tables_toml.rows_of("rad", desk.replacements)[table]
        return self.set_row(
            desk, "rad", table, tables_toml.with_faces(rows, self.faces, FATES.pick(self.outcome))
        )


class SetWeaponRow(WeaponOptions, Retabling):
    async def run(self, desk: Desk) -> Page:
        stats = self.stats(desk)
        is_new = all(fold(name) != fold(self.name) for name in desk.tables.weapons)
        if is_new and not {"damage", "type"} <= stats.keys():
            raise Refusal("A new weapon needs damage and type.")
        return self.set_row(desk, "weapons", self.name, stats)


class SetArmorRow(ArmorOptions, Retabling):
    async def run(self, desk: Desk) -> Page:
        is_new = all(fold(name) != fold(self.name) for name in desk.tables.armor)
        return self.set_row(desk, "armor", self.name, self.stats(is_new=is_new))


class SetSkill(Retabling):
    name: Name
    prism: Text

    async def run(self, desk: Desk) -> Page:
        if fold(self.prism) == "attribute":
            return self.set_row(desk, Group.ATTRIBUTES, self.name, "")
        prisms = Index("PRISM", ((name, key) for key, names in PRISMS.items() for name in names))
        return self.set_row(desk, Group.SKILLS, self.name, prisms.pick(self.prism))
