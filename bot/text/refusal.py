"""The one way to say no."""

from collections.abc import Sequence
from typing import Protocol

from bot.text.mentions import spell_out


class WayForward(Protocol):
    """Something that the caller can be offered as a button."""

    @property
    def label(self) -> str: ...


class Refusal(Exception):
    """Bad input or a broken rule. The text names the cause and the way forward.

    Attributes:
        text: The message, with mentions.
        cause: The message without its `advice`, for where that no longer applies.
        forcible: Whether a GM may overrule it.
        remedy: What would put it right, or several things that each would.
    """

    def __init__(
        self,
        text: str,
        *,
        advice: str = "",
        forcible: bool = False,
        remedy: WayForward | Sequence[WayForward] | None = None,
    ) -> None:
        self.cause = text
        self.text = f"{text} {advice}" if advice else text
        self.forcible = forcible
        self.remedy = remedy
        super().__init__(spell_out(self.text))
