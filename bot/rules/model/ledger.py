"""The causes of harm that has no record of its own on a sheet. Only a void acts on them."""

from bot.rules.model.causes import Caused
from bot.rules.model.sheet import Condition, Sheet, Wound
from bot.rules.model.vocabulary import Document, Note, RadTable


class Rad(Document):
    """A R.A.D. that fell due. It is kept until box 12 is emptied."""

    key: str
    table: RadTable
    cause: Caused = None
    owed: bool = True
    settled_by: Caused = None


class Death(Document):
    """A death or a loss, with what it put an end to."""

    cause: Caused = None
    epitaph: Note = ""
    conditions: list[Condition] = []


class Respite(Document):
    """Conditions that a survived Roll Against Death ended, such as Bleeding."""

    cause: Caused = None
    conditions: list[Condition]


class Reprieve(Document):
    """Marked for Death, with the death that it put off."""

    cause: Caused = None
    death: Death | None = None


class Ledger(Document):
    wounds_taken: int = 0
    """The number of the latest wound."""
    off_the_chart: list[Wound] = []
    """Wounds that found even box 12 full."""
    rads: list[Rad] = []
    respites: list[Respite] = []
    death: Death | None = None
    reprieve: Reprieve | None = None
    disarms: dict[str, Caused] = {}
    """By the name of the weapon."""

    def is_blank(self) -> bool:
        return not any(vars(self).values())


def forget_causes(sheet: Sheet) -> None:
    """Take every cause off a sheet that is leaving its journal, or arriving without one."""
    for wound in (*sheet.physical_trauma, *sheet.mental_trauma):
        wound.cause = None
        wound.marked_by = None
        wound.landing = None
    for condition in sheet.conditions:
        condition.cause = None
        condition.replaced = []
    for injury in sheet.injuries:
        injury.cause = None
    for record in sheet.horrors:
        record.history = []
