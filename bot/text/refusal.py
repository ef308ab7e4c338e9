"""The one way to say no."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

from bot.text.mentions import spell_out

_MOST_MISTAKES = 8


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


class Misnamed(Refusal):
    """A name that matches nothing, or several things.

    Attributes:
        typed: The name as it was given.
        meant: The names that it may have stood for, the likeliest first.
    """

    def __init__(
        self,
        text: str,
        typed: str,
        meant: Sequence[str],
        remedy: WayForward | Sequence[WayForward] | None = None,
    ) -> None:
        super().__init__(text, remedy=remedy)
        self.typed = typed
        self.meant = meant


class NameTaken(Refusal):
    """A new name that someone has already. `typed` is the name as it was given."""

    def __init__(self, text: str, typed: str) -> None:
        super().__init__(text)
        self.typed = typed


class TooManyTargets(Refusal):
    """Several were named where there is room for one. `ids` are those who were."""

    def __init__(self, text: str, ids: Sequence[int]) -> None:
        super().__init__(text)
        self.ids = ids


class Mistakes:
    """Gathers refusals, so that someone hears of all their mistakes at once."""

    def __init__(self) -> None:
        self._found: list[Refusal] = []

    def add(self, mistake: Refusal) -> None:
        """Past a few, there is no use in reading on, and those are raised."""
        self._found.append(mistake)
        if len(self._found) >= _MOST_MISTAKES:
            self.refuse()

    @contextmanager
    def noted(self) -> Iterator[None]:
        """Note a refusal from the block, and carry on."""
        try:
            yield
        except Refusal as refusal:
            self.add(refusal)

    def refuse(self) -> None:
        """Raise all that were noted, if any were, a line each."""
        if self._found[1:]:
            raise Refusal("\n".join(dict.fromkeys(refusal.text for refusal in self._found)))
        if self._found:
            raise self._found[0]
