"""From a threatened level to a recorded wound: location, shield, armor, or the mind's defense."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.core import contests
from bot.rules.core.contests import NO_CIRCUMSTANCES, Contest
from bot.rules.core.play import Play
from bot.rules.harm import damage, trauma
from bot.rules.model.character import Character
from bot.rules.model.dice import Term
from bot.rules.model.events import Call, Change, Damaged, Nudged
from bot.rules.model.gear import Armor, BadassItem
from bot.rules.model.order import Circumstances
from bot.rules.model.sheet import Wound
from bot.rules.model.tags import Tag, Tags
from bot.rules.model.vocabulary import (
    CRITICAL,
    DamageType,
    Level,
    Location,
    Precision,
    Split,
    Track,
)
from bot.text.refusal import Refusal


@dataclass
class Threat:
    """A level on its way to a track, with each change that it has met so far."""

    base: int
    type: DamageType | None
    source: str = ""
    note: str = ""
    secret: bool = False
    permanent: bool = False
    changes: list[Change] = field(default_factory=list)

    @property
    def rank(self) -> int:
        return self.changes[-1].to if self.changes else self.base

    def become(
        self, label: str, rank: int, by: int | None = None, owner: int | None = None
    ) -> None:
        if rank != self.rank or by:
            self.changes.append(Change(label, rank - self.rank if by is None else by, rank, owner))

    def lower(self, label: str, levels: int, owner: int | None = None) -> None:
        if self.rank and levels:
            self.become(label, damage.reduce(self.rank, levels), -levels, owner)


def land(
    play: Play, target: Character, threat: Threat, track: Track, location: Location | None = None
) -> Level | None:
    """Report what is left of a threat, and record it."""
    if threat.rank > CRITICAL:
        threat.become("at most", CRITICAL, 0)
    play.emit(
        Damaged(
            who=str(target),
            track=track,
            base=threat.base,
            changes=list(threat.changes),
            location=location,
            body=target.body,
            type=threat.type,
        )
    )
    if not threat.rank:
        return None
    wound = Wound(
        level=Level.of(track, threat.rank),
        location=location,
        type=threat.type,
        source=threat.source,
        note=threat.note,
        permanent=threat.permanent,
        secret=threat.secret,
    )
    return trauma.record(play, target, wound)


class Path(NamedTuple):
    """Where a blow goes and what stands in its way."""

    locations: tuple[Location, ...] = ()
    """Rolled if empty. With several, the primary comes first."""
    split: Split = Split.PRIMARY
    shield: Armor | None = None
    precision: Precision | None = None
    through_armor: bool = True


ANYWHERE = Path()
UNEARTHLY = {DamageType.MENTAL, DamageType.LIGHT, DamageType.DARKNESS, DamageType.ARCANE}
"""What may touch an incorporeal entity."""


def strike(play: Play, target: Character, threat: Threat, path: Path = ANYWHERE) -> bool:
    """Finish the Attack Sequence for one physical threat. Returns whether it wounded."""
    if target.incorporeal and threat.rank and threat.type in UNEARTHLY:
        mental = Level.of(Track.MENTAL, min(CRITICAL, threat.rank))
        text = f"{target} has no body. If that was holy or magical, it may take Mental Trauma."
        play.emit(Nudged(call=Call.MENTAL_TRAUMA, text=text, targets=[target.id], level=mental))
    if target.incorporeal or not threat.rank or not (path.locations or path.through_armor):
        return land(play, target, threat, Track.PHYSICAL) is not None
    locations = path.locations or (Location(play.face()[0]),)
    if len(locations) == 1:
        return _strike_at(play, target, threat, locations[0], path)
    points = min(CRITICAL, threat.rank)
    if len(locations) > points:
        level = Level.of(Track.PHYSICAL, points).title()
        reach = "one location" if points == 1 else f"{points} locations"
        play.note(f"{level} damage reaches {reach} at most, so the rest are spared.")
    shares = damage.split(points, min(points, len(locations)), even=path.split is Split.EVEN)
    wounded = False
    for location, share in zip(locations, shares, strict=False):
        part = Threat(**{**vars(threat), "changes": list(threat.changes)})
        part.become("split", share)
        wounded |= _strike_at(play, target, part, location, path)
        if not part.rank and path.split is Split.PASS_THROUGH:
            play.note("The armor stops it from passing through.")
            break
    return wounded


def _strike_at(
    play: Play, target: Character, threat: Threat, location: Location, path: Path
) -> bool:
    if path.through_armor and threat.type:
        was_critical = threat.rank >= CRITICAL
        layers = damage.protection(target.armor, path.shield, location, threat.type, path.precision)
        for piece, rating in layers:
            if piece.stock and threat.rank:
                play.lean("armor", piece.stock, piece.name, target, ("covers", threat.type))
            threat.lower(piece.name, rating, target.id)
        if was_critical and layers:
            outermost = layers[0][0].name
            play.emit(
                Nudged(
                    call=Call.COMPROMISE,
                    text=f"{target}'s {outermost} took a Critical blow. Is it Compromised?",
                    targets=[target.id],
                    piece=outermost,
                    shield=layers[0][0].is_shield,
                    location=location,
                    type=threat.type,
                )
            )
    return land(play, target, threat, Track.PHYSICAL, location) is not None


def badass_armor(target: Character, rank: int) -> tuple[BadassItem | None, int]:
    """The best item worn, and the levels that it would take off."""

    def blocks(item: BadassItem) -> int:
        return min(rank, item.rating, rank if item.points is None else item.points)

    enchanted = [
        BadassItem(name=piece.name, rating=min(CRITICAL, rating))
        for piece in target.armor
        if (rating := piece.ratings.get(DamageType.MENTAL))
        and (piece is target.shield if piece.is_shield else not piece.whole_broken)
    ]
    # Between equals, spare the one that can break.
    best = max(
        [*target.badass_armor, *enchanted],
        key=lambda item: (blocks(item), item.points is None),
        default=None,
    )
    return best, blocks(best) if best else 0


def mental_test(
    play: Play,
    target: Character,
    rank: int,
    given: Circumstances = NO_CIRCUMSTANCES,
    roll_tags: Tags = frozenset(),
    tn: int | None = None,
) -> Contest:
    label = Level.of(Track.MENTAL, rank).title()
    base = Term(label, damage.MENTAL_TN[rank]) if tn is None else Term("set", tn)
    return contests.gather(play, target, ("mental",), [base], roll_tags=roll_tags, given=given)


def shrug_off(play: Play, target: Character, threat: Threat, extra_armor: int = 0) -> None:
    """Lower a mental threat by the best Badass Armor, worn or granted for the occasion."""
    item, levels = badass_armor(target, threat.rank)
    if abs(extra_armor) >= levels:
        threat.lower("Badass Armor", abs(extra_armor))
    elif item:
        threat.lower(item.name, levels, target.id)
        if item.points is not None:
            item.points -= levels
            left = f"has {item.points} left" if item.points else "breaks"
            play.note_on_sheet(target, f"{target}'s {item.name} spends {levels} and {left}.")


def resist_in_mind(
    play: Play,
    target: Character,
    threat: Threat,
    given: Circumstances = NO_CIRCUMSTANCES,
    *,
    supernatural: bool = False,
    extra_armor: int = 0,
    tn: int | None = None,
) -> None:
    """Lower a mental threat by Badass Armor, and then by the Mental Trauma Test."""
    if not target.alive:
        raise Refusal(f"{target} is {target.status}, and beyond fear.")
    shrug_off(play, target, threat, extra_armor)
    if threat.rank:
        roll_tags = frozenset({Tag.SUPERNATURAL} if supernatural else ())
        check = contests.make(play, mental_test(play, target, threat.rank, given, roll_tags, tn))
        threat.lower("resisted", damage.resisted(check.margin))
