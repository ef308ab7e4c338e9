"""The one way to say no."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bot.text.mentions import spell_out

if TYPE_CHECKING:
    from bot.rules.model.order import Remedy


class Refusal(Exception):
    """Bad input or a broken rule. The text names the cause and the way forward.

    Attributes:
        text: The message, with mentions.
        forcible: Whether a GM may overrule it.
        remedy: An action that would provide what is missing.
    """

    def __init__(self, text: str, *, forcible: bool = False, remedy: Remedy | None = None) -> None:
        super().__init__(spell_out(text))
        self.text = text
        self.forcible = forcible
        self.remedy = remedy
