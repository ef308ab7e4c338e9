"""A creature as a stat block describes it: its size, its body, its natural weapons and its hide."""

import re
from typing import NamedTuple

from bot.formats import uploads
from bot.rules.model.bodies import BODIES, SIZES, Body, Size
from bot.rules.model.gear import Armor, Weapon
from bot.rules.model.vocabulary import DAMAGE_TYPES, DamageType, Location
from bot.text.names import fold, quoted
from bot.text.refusal import Refusal

_LABELS = re.compile(r"(?i)\b(size|sized|body|creature|beast)\b|[:=.]")
_SEES_IN_DARK = re.compile(
    r"(?i)\s*(senses:?\s*)?((dark|night)[ -]?(vision|sight)|(can see|sees) in (the )?dark(ness)?)"
    r"[\s.]*"
)


def sees_in_dark(clause: str) -> bool:
    return _SEES_IN_DARK.fullmatch(clause) is not None


class Shape(NamedTuple):
    size: Size | None
    body: Body | None


def shape(clause: str) -> Shape | None:
    """None unless the clause says nothing else. A bare "human" may be a people, and is left."""
    text = " ".join(_LABELS.sub(" ", clause).split())
    if not text or clause.strip().lower() == "human":
        return None
    if "body" not in clause.lower() and (sizes := SIZES.exact(text)):
        return Shape(sizes[0], None)
    if bodies := BODIES.exact(text):
        return Shape(None, bodies[0])
    first, _, rest = text.partition(" ")
    sizes, bodies = SIZES.exact(first), BODIES.exact(rest)
    return Shape(sizes[0], bodies[0]) if sizes and bodies else None


_NAME = r"(?P<name>[^\W\d_][^\d,;:=|()\[\]]{0,40}?)"
_GAP = r"\b ?[:=|(\[-]? ?"
_WEAPON = re.compile(
    rf"{_NAME}{_GAP}\b(?P<level>minor|moderate|severe|critical)\b[ ,|/]++"
    r"(?P<type>[^\W\d_]++(?: ?[&/] ?[^\W\d_]++)?)(?: damage)?"
    r"(?:[ ,;|(]++(?:ct|critical threshold)[ :=]*+(?P<ct>[0-9]{1,2})\b)?"
    r"(?:[ ,;|(]++reach[ :=]*+(?P<reach>[0-9]{1,2})\b(?: ?(?:ft|feet))?)?[)\].]*+",
    re.IGNORECASE,
)
_A_RATING = r"(?!armou?r)[^\W\d_]++ [0-9]{1,2}\b"
_HIDE = re.compile(
    rf"{_NAME}{_GAP}(?:(?:ar[ :=]*+)?(?P<all>[0-9]{{1,2}})\b"
    rf"|(?P<each>{_A_RATING}(?:, {_A_RATING}){{0,11}}))",
    re.IGNORECASE,
)
_AGAINST_WEAPONS = (DamageType.CONCUSSIVE, DamageType.PROJECTILES, DamageType.BLADES)


def gear_at(line: str, at: int) -> tuple[Weapon | Armor, int] | None:
    """A weapon or a hide that is spelled out here, with where it ends.

    As in "Bite: Severe Blades, CT 9", "Hide: AR 2" or "Scales: blades 2, fire 3".
    """
    return _weapon_at(line, at) or _hide_at(line, at)


def _weapon_at(line: str, at: int) -> tuple[Weapon, int] | None:
    match = _WEAPON.match(line, at)
    if not (match and (types := DAMAGE_TYPES.exact(match["type"]))):
        return None
    name = _capitalized(match["name"])
    if not match["ct"] and not Weapon(name=name).is_natural:
        return None  # It may be a wound, or a poison.
    if not match["ct"]:
        raise Refusal(
            f"{quoted(name)} needs a Critical Threshold, as in “Bite: Severe Blades, CT 9”."
        )
    stats = {"damage": match["level"].lower(), "type": types[0], "critical_threshold": match["ct"]}
    with uploads.located(quoted(name)):
        return Weapon.model_validate({"name": name, "reach": match["reach"], **stats}), match.end()


def _hide_at(line: str, at: int) -> tuple[Armor, int] | None:
    if not (match := _HIDE.match(line, at)):
        return None
    hide = Armor(name=_capitalized(match["name"]), covers=list(Location))
    is_said_to_be = fold(hide.name) in {"naturalarmor", "naturalarmour"}
    if not (hide.is_natural or is_said_to_be):
        return None
    ratings = dict.fromkeys(_AGAINST_WEAPONS, match["all"]) if match["all"] else {}
    end = match.end()
    for pair in re.finditer(r"(\w+) (\d+)", match["each"] or ""):
        if not (types := DAMAGE_TYPES.exact(pair[1])):  # Ratings may follow on the same line.
            end = match.start("each") + pair.start()
            break
        ratings[types[0]] = pair[2]
    with uploads.located(quoted(hide.name)):
        hide = Armor.model_validate({**dict(hide), "ratings": ratings, "natural": True})
    return (hide, end) if ratings else None


def _capitalized(name: str) -> str:
    return name.strip().title() if name.islower() else name.strip()
