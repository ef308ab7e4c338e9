"""Doing one thing to each of several characters."""

from collections.abc import Callable

from bot.rules.core.play import Play
from bot.rules.model.character import Character
from bot.text.names import series
from bot.text.refusal import Refusal


def to_each(play: Play, characters: list[Character], apply: Callable[[Character], object]) -> None:
    """Skip, and name, those to whom it does not apply. If it applies to nobody, refuse.

    `apply` must refuse before it changes anything.
    """
    skipped: list[tuple[Character, Refusal]] = []
    for character in characters:
        try:
            apply(character)
        except Refusal as refusal:
            skipped.append((character, refusal))
    if len(skipped) == len(characters):
        raise skipped[0][1]
    # The cause could give a closed sheet away.
    if names := [str(character) for character, _ in skipped if not character.offstage]:
        play.note(f"Skipped, since it does not apply: {series(names)}.")
