"""Named circumstances, given for one roll or left set on a scene or a target."""

from typing import NamedTuple

from bot.rules.model.light import Light
from bot.rules.model.tags import Tag, Tags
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
    light: Light | None = None
    """The light that it stands for. What that does depends on the roll."""


_STEALTH = "cloak_and_dagger"
PARTIAL_COVER = Situation("partial cover", 2, "cover")
RUNNING_TARGET = Situation("running target", 2, "target")
CLOSE_RANGE, EFFECTIVE_RANGE, LONG_RANGE = "close range", "effective range", "long range"
_POOR_LIGHT = Situation("poor light", 2, "light", light=Light.DIM)
_GOOD_LIGHT = Situation("good light", 0, "light", light=Light.GOOD)
_DIM_LIGHT = Situation("dim light", -1, "concealment", _STEALTH, light=Light.DIM)
_DEEP_SHADOWS = Situation("deep shadows", -2, "concealment", _STEALTH, light=Light.DIM)
_TOTAL_DARKNESS = Situation("total darkness", -3, "concealment", _STEALTH, light=Light.DARK)
HINDRANCES = {
    Light.GOOD: _GOOD_LIGHT,
    Light.DIM: _POOR_LIGHT,
    Light.DARK: Situation(_TOTAL_DARKNESS.name, "darkness", "light"),
}
"""What each light does to someone who must see."""
HIDING = "Disappear from Sight"
SLIPPING_BONDS = "Escape Restraints / Slipped Grip"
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
    _POOR_LIGHT,
    _GOOD_LIGHT,
    Situation("imminent threat", 1, "threat"),
    Situation("open ground", 3, "concealment", _STEALTH),
    Situation("alert enemies", 2, "concealment", _STEALTH),
    Situation("few distractions", 1, "concealment", _STEALTH),
    _DIM_LIGHT,
    _DEEP_SHADOWS,
    _TOTAL_DARKNESS,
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
    [
        *((name, name) for name in BY_NAME),
        ("crosswind", "wind"),
        ("cover", "partial cover"),
        ("daylight", _GOOD_LIGHT.name),
        ("dark", _TOTAL_DARKNESS.name),
    ],
    "/rules topic:situations lists them; advantage and disadvantage take any number.",
)


def light_among(names: list[str]) -> Light | None:
    """The last light that is named, if any."""
    lights = (BY_NAME[name].light for name in reversed(names))
    return next((light for light in lights if light is not None), None)


def is_stealthy(roll_tags: Tags) -> bool:
    """Whether the roll is to go unnoticed. A search uses the same skill, to the opposite end."""
    has_another_end = roll_tags & {Tag.SIGHT, Tag.ATTACK, Tag.RANGED, SLIPPING_BONDS}
    return bool(roll_tags & {_STEALTH, HIDING}) and not has_another_end


def for_a_hider(light: Light, named: list[str]) -> Situation | None:
    """What a light is worth to someone who hides. Dim light may have been `named` as deeper."""
    if light is Light.DIM:
        return _DEEP_SHADOWS if _DEEP_SHADOWS.name in named else _DIM_LIGHT
    return _TOTAL_DARKNESS if light is Light.DARK else None


def in_force(
    lasting: list[str], given: list[str], roll_tags: Tags, light: Situation | None
) -> list[Situation]:
    """Later names replace earlier ones of the same group. `light` stands in for any named light."""
    reached = roll_tags | {_STEALTH} if is_stealthy(roll_tags) else roll_tags - {_STEALTH}
    left_set = [BY_NAME[name] for name in lasting if BY_NAME[name].stays_for in reached]
    found = [x for x in (*left_set, *(BY_NAME[name] for name in given)) if x.light is None]
    if light:
        # The light of the place gives way to the rest of its group, and one that is given does not.
        found.insert(0 if light_among(given) is None else len(found), light)
    return list({situation.group or situation.name: situation for situation in found}.values())


def added(lasting: list[str], names: list[str]) -> list[str]:
    """What is left set once these are, each in place of any other light, or other of its group."""
    kept: list[Situation] = []
    for new in (BY_NAME[name] for name in (*lasting, *names)):
        kept = [*(old for old in kept if _slot(old) != _slot(new)), new]
    return [situation.name for situation in kept]


def _slot(situation: Situation) -> str:
    return "light" if situation.light is not None else situation.group or situation.name
