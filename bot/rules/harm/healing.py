"""Mending wounds and armor, and the wear that armor takes."""

from bot.rules.core import states
from bot.rules.core.play import Play
from bot.rules.harm import rad, trauma
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.gear import Armor, Compromise
from bot.rules.model.outcomes import Outcome
from bot.rules.model.sheet import Condition, Sheet, Wound
from bot.rules.model.vocabulary import BOXES, DamageType, Level, Location, Track
from bot.text.names import Index, index_of
from bot.text.refusal import Refusal


def wound_label(wound: Wound, bearer: Sheet) -> str:
    where = f", {bearer.body.name_of(wound.location)}" if wound.location else ""
    return f"{wound.level.title()}{where}{' (P)' if wound.permanent else ''}"


def wounds_of(character: Character) -> Index[int]:
    """Wounds by description, each standing for its place among all of them. The latest is first."""
    wounds = [*character.physical_trauma, *character.mental_trauma]
    seen: dict[str, int] = {}
    for place, wound in reversed(list(enumerate(wounds))):
        detail = "" if wound.secret else wound.note or wound.source
        seen.setdefault(
            wound_label(wound, character) + (f": {detail[:50]}" if detail else ""), place
        )
    for place, wound in reversed(list(enumerate(wounds))):
        seen.setdefault(wound.level.title(), place)
    return Index("wound on that sheet", seen.items())


def _wound_named(target: Character, text: str | None) -> Wound:
    wounds = [*target.physical_trauma, *target.mental_trauma]
    if not wounds:
        raise Refusal(f"{target} has no wounds.")
    if text:
        return wounds[wounds_of(target).pick(text)]
    return max(wounds, key=lambda wound: (not wound.permanent, wound.level.rank))


def annotate(play: Play, target: Character, text: str, permanent: bool | None, note: str) -> None:
    """Give a recorded wound (by default the worst without one) its (P) mark, or a note."""
    wound = _wound_named(target, text)
    if permanent and wound.level is Level.MINOR:
        raise Refusal("A Minor wound is never permanent. Name a worse one.")
    if permanent is not None:
        wound.permanent = permanent
        wound.marked_by = None
    wound.note = note or wound.note
    play.note_on_sheet(target, f"{target}'s record now reads: {wound_label(wound, target)}.")


def mend(play: Play, target: Character, text: str | None, levels: int | None) -> None:
    """Remove one wound (by default the worst that is not permanent), or lower it by `levels`."""
    wound = _wound_named(target, text)
    rank = wound.level.rank - abs(levels) if levels else 0
    if rank <= 0:
        trauma.erase(play, target, [wound], f"{wound_label(wound, target)} is healed")
        return
    lower = Level.of(wound.level.track, rank)
    if target.boxes(lower.track)[rank - 1] >= BOXES[rank - 1]:
        raise Refusal(f"{target}'s {lower.title()} boxes are full. Heal one of those first.")
    trauma.shift(play, target, wound, lower)


def cure(play: Play, target: Character, up_to: Level) -> None:
    """A healer's spell takes the worst wound that is within its power."""
    wounds = [
        wound
        for wound in target.trauma(up_to.track)
        if wound.level.rank <= up_to.rank and not (wound.permanent or wound.recovery)
    ]
    if wounds and target.alive and not target.marked_for_death:
        worst = max(wounds, key=lambda wound: wound.level.rank)
        trauma.erase(play, target, [worst], f"{wound_label(worst, target)} is healed")
    else:
        play.note(f"{target} has no wound that it can heal.", Outcome.NO_EFFECT)


def clear(play: Play, target: Character, level: Level | None) -> None:
    """Heal every wound of a level, or of both tracks, except what a rest would not touch."""
    for track in Track:
        named = [wound for wound in target.trauma(track) if level in {None, wound.level}]
        wounds = [wound for wound in named if not (wound.permanent or wound.recovery)]
        what = level.title() if level else f"{track} Trauma"
        if wounds:
            trauma.erase(play, target, wounds, f"{len(wounds)} {what} cleared")
        if kept := len(named) - len(wounds):
            text = f"{target} keeps {kept} {what}: what is (P) or from an injury heals by name."
            play.note_on_sheet(target, text)


def conditions_of(character: Character) -> Index[str]:
    shown = [x for x in character.conditions if not x.bookkeeping]
    return Index("condition on that sheet", ((x.label, x.name) for x in shown))


def end_conditions(play: Play, target: Character, *names: str) -> list[Condition]:
    treated = c.BLEEDING.name in names
    ended = states.remove(play, target, lambda x: x.name in names or (treated and x.until_treated))
    if c.UNCONSCIOUS.name in names and not target.helpless:
        states.lose(play, target, c.HOSTAGE)
    if any(condition.is_a(c.DISPERSED) for condition in ended):
        rad.revive(target)
    states.tidy(play)
    return ended


def piece_of(character: Character, text: str) -> Armor:
    name = index_of("armor on that sheet", (piece.name for piece in character.armor)).pick(text)
    return next(piece for piece in character.armor if piece.name == name)


def _places(piece: Armor, locations: list[Location]) -> list[Location]:
    if outside := [place.label for place in locations if place not in piece.coverage]:
        covered = ", ".join(place.label for place in piece.coverage)
        raise Refusal(f"The {piece.name} does not cover the {outside[0]}. It covers: {covered}.")
    return locations or piece.coverage


def compromise(
    play: Play, owner: Character, piece: Armor, locations: list[Location], types: list[DamageType]
) -> None:
    """Take a point off a piece, where and against what it was damaged. Empty lists mean all."""
    for location in _places(piece, locations):
        for damage_type in types or piece.ratings:
            flaws = (
                f for f in piece.compromised if (f.location, f.type) == (location, damage_type)
            )
            if flaw := next(flaws, None):
                flaw.points = min(20, flaw.points + 1)
            else:
                piece.compromised.append(Compromise(location=location, type=damage_type))
    play.note(f"{owner}'s {piece.name} is Compromised.", Outcome.COMPROMISED)
    if len(locations) == len(types) == 1:
        rating = piece.rating(locations[0], types[0])
        text = f"It now gives AR {rating} against {types[0].label} at the {locations[0].label}."
        play.note_on_sheet(owner, text)


def break_armor(play: Play, owner: Character, piece: Armor, locations: list[Location]) -> None:
    piece.broken = sorted({*piece.broken, *_places(piece, locations)})
    where = "" if piece.whole_broken else f" at the {', '.join(p.label for p in piece.broken)}"
    play.note(f"{owner}'s {piece.name} is Broken{where}.", Outcome.BROKEN)


def repair(play: Play, owner: Character, pieces: list[Armor]) -> None:
    for piece in pieces:
        if piece.compromised or piece.broken:
            piece.compromised, piece.broken = [], []
            play.note(f"{owner}'s {piece.name} is repaired.", Outcome.REPAIRED)
