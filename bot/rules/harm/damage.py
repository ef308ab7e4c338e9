"""The arithmetic of harm, from integers to integers. Play and the odds both call these."""

from collections.abc import Iterable

from bot.rules.model.gear import LOWEST_CRITICAL_THRESHOLD, Armor
from bot.rules.model.vocabulary import CRITICAL, SEVERE, DamageType, Location, Precision

MENTAL_TN = {1: 6, 2: 8, 3: 10, 4: 12}
_FALLS = ((80, 4, None), (40, 4, 12), (20, 3, 10), (10, 2, 8), (4, 1, 6))


def escalate(base: int, margin: int, *, past_critical: bool = False) -> int:
    """One level a point. `past_critical` keeps the excess, to be spent against armor."""
    return base + margin if past_critical else min(CRITICAL, base + margin)


def gate(rank: int, rolled: int, critical_threshold: int) -> int:
    """Cap at Severe a total that misses the Critical Threshold."""
    reached = rolled >= max(LOWEST_CRITICAL_THRESHOLD, critical_threshold)
    return rank if reached else min(rank, SEVERE)


def resisted(margin: int | None, points_per_level: int = 1) -> int:
    """Levels taken off by a resistance test: one for meeting the TN, more for beating it."""
    return 0 if margin is None else 1 + margin // points_per_level


def reduce(rank: int, levels: int) -> int:
    return max(0, rank - levels)


def fall(feet: int) -> tuple[int, int | None]:
    """The rank that a fall threatens, and the TN of its defense if it allows one."""
    return next(((rank, tn) for above, rank, tn in _FALLS if feet > above), (0, None))


def fall_defense(margin: int | None) -> int:
    return 0 if margin is None else 1 + (margin >= 3)


def split(points: int, locations: int, *, even: bool) -> list[int]:
    """Share Damage Points among locations, the primary first. Each takes at least one."""
    if even:
        share, spare = divmod(points, locations)
        return [share + (n < spare) for n in range(locations)]
    return [points - (locations - 1), *[1] * (locations - 1)]


def worn_protection(
    armor: Iterable[Armor],
    location: Location,
    damage_type: DamageType,
    precision: Precision | None = None,
) -> list[tuple[Armor, int]]:
    """The pieces that count at a location, outermost first, each with its Armor Rating."""
    if precision is Precision.ARMOR_GAP:
        return []
    best: dict[str, tuple[Armor, int]] = {}
    for piece in armor:
        if piece.is_shield or (piece.partial and precision is Precision.UNCOVERED_PART):
            continue
        # Against chemicals the worn layers make one barrier, so only the best counts.
        layer = "worn" if damage_type is DamageType.CHEMICALS else piece.layer
        rating = piece.rating(location, damage_type)
        if rating > (best[layer][1] if layer in best else 0):
            best[layer] = (piece, rating)
    return [best[layer] for layer in ("additional", "main", "foundation", "worn") if layer in best]


def protection(
    armor: Iterable[Armor],
    shield: Armor | None,
    location: Location,
    damage_type: DamageType,
    precision: Precision | None = None,
) -> list[tuple[Armor, int]]:
    """The interposed shield, if any, then worn armor."""
    worn = worn_protection(armor, location, damage_type, precision)
    rating = shield.rating(location, damage_type) if shield else 0
    return [(shield, rating), *worn] if shield and rating else worn
