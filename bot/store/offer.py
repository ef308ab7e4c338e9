"""The one kind of choice: a label, and the request that picking it makes."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

from pydantic import ValidationError

from bot.rules.model.vocabulary import Document
from bot.text.refusal import Refusal

KINDS: dict[str, type["Offerable"]] = {}


class Offerable(Document):
    """Buttons in old messages name these classes and their fields, so neither may be renamed."""

    def __init_subclass__(cls, **options: Any) -> None:  # noqa: ANN401
        super().__init_subclass__(**options)
        if (first := KINDS.setdefault(cls.__name__, cls)) is not cls:
            raise TypeError(f"{first.__module__} already has a request called {cls.__name__}.")


class Tone(StrEnum):
    PLAIN = "plain"
    PRIMARY = "primary"
    DANGER = "danger"


@dataclass
class Offer:
    label: str
    kind: str
    fields: dict[str, Any]
    tone: Tone = Tone.PLAIN
    group: str = ""
    """Pressing one offer of a group uses up the rest."""
    menu: str = ""
    """The placeholder of the select that lists it. With none, it is a button."""
    detail: str = ""
    """A few words under its label in a select."""
    reusable: bool = False
    for_user: int | None = None
    """The player who is called on to use it, so that it can be taken to wherever they are."""

    @classmethod
    def of(cls, label: str, request: Offerable, tone: Tone = Tone.PLAIN, group: str = "") -> Self:
        fields = request.model_dump(mode="json", exclude_defaults=True)
        return cls(label=label, kind=type(request).__name__, fields=fields, tone=tone, group=group)

    def kept(self) -> Self:
        """One that can be pressed any number of times."""
        return replace(self, reusable=True)

    def in_group(self, group: str) -> Self:
        return replace(self, group=group)

    def meant_for(self, user: int | None) -> Self:
        return replace(self, for_user=user)

    def listed_in(self, menu: str, detail: str = "") -> Self:
        return replace(self, menu=menu, detail=detail)

    @property
    def request(self) -> Offerable:
        try:
            return KINDS[self.kind].model_validate(self.fields)
        except (KeyError, ValidationError):
            raise Refusal("That button is from a newer version. Use the command instead.") from None
