"""Named circumstances, given for one roll or left set on a scene or a target."""

from typing import NamedTuple

from bot.rules.model.tags import Tag
from bot.text.names import Index


class Situation(NamedTuple):
    name: str
    amount: int | str = 0
    """On the TN: a number, or the name of a stand-in."""
    group: str = ""
    """Only one of a group counts: the roll's own, else the target's, else the scene's."""
    stays_for: str = Tag.RANGED
    """The rolls that it reaches when it is left set."""
    tag: Tag | None = None
    """Marks the roll, for a condition or an injury to act on."""


_STEALTH = "cloak_and_dagger"
PARTIAL_COVER = Situation("partial cover", 2, "cover")
RUNNING_TARGET = Situation("running target", 2, "target")
CLOSE_RANGE, EFFECTIVE_RANGE, LONG_RANGE = "close range", "effective range", "long range"
_ALL = (
    Situation(CLOSE_RANGE, "close_range", "range"),
    Situation(EFFECTIVE_RANGE, 1, "range"),
    Situation(LONG_RANGE, "long_range", "range"),
    PARTIAL_COVER,
    Situation("heavy cover", 4, "cover"),
    Situation("no cover", 0, "cover"),
    RUNNING_TARGET,
    Situation("wind", 1, "wind"),
    Situation("no wind", 0, "wind"),
    Situation("poor light", 2, "light"),
    Situation("good light", 0, "light"),
    Situation("imminent threat", 1, "threat"),
    Situation("open ground", 3, "concealment", _STEALTH),
    Situation("alert enemies", 2, "concealment", _STEALTH),
    Situation("few distractions", 1, "concealment", _STEALTH),
    Situation("dim light", -1, "concealment", _STEALTH),
    Situation("deep shadows", -2, "concealment", _STEALTH),
    Situation("total darkness", -3, "concealment", _STEALTH),
    Situation("aiding the caller", stays_for="", tag=Tag.AIDING),
    Situation("interrupting", stays_for="", tag=Tag.INTERRUPTING),
    Situation("smoke or fog", stays_for=Tag.EXERTION, tag=Tag.SMOKE),
    *(
        Situation(tag.value, stays_for="", tag=tag)
        for tag in (
            Tag.EXERTION,
            Tag.RUNNING,
            Tag.CLIMBING,
            Tag.JUMPING,
            Tag.BALANCE,
            Tag.SIGHT,
            Tag.DEPTH,
            Tag.HEARING,
            Tag.SPEECH,
            Tag.UNRESTED,
            Tag.ILL_INTENT,
            Tag.SUPERNATURAL,
        )
    ),
)
BY_NAME = {situation.name: situation for situation in _ALL}
SITUATIONS = Index(
    "situation",
    [*((name, name) for name in BY_NAME), ("crosswind", "wind"), ("cover", "partial cover")],
    "/rules topic:situations lists them; advantage and disadvantage take any number.",
)


def in_force(lasting: list[str], given: list[str], roll_tags: frozenset[str]) -> list[Situation]:
    """Later names replace earlier ones of the same group."""
    names = [name for name in lasting if BY_NAME[name].stays_for in roll_tags] + given
    return list({BY_NAME[n].group or n: BY_NAME[n] for n in names}.values())


def added(lasting: list[str], names: list[str]) -> list[str]:
    """What is left set once these are, each in place of any other of its group."""
    return list({BY_NAME[name].group or name: name for name in (*lasting, *names)}.values())
