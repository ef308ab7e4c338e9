"""Exact chances, by summing the rules' own pure functions over every way the dice can fall.

Each stage maps one distribution to the next, so that nothing is replayed whole.
"""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import accumulate

from bot.rules.actions.parts import wounding
from bot.rules.actions.parts.action import Act
from bot.rules.actions.parts.wounding import Blow
from bot.rules.core import tracks
from bot.rules.core.contests import NO_CIRCUMSTANCES, Contest, final_tn
from bot.rules.core.play import Play
from bot.rules.harm import blows, damage
from bot.rules.model.character import Character
from bot.rules.model.dice import D12, margin, total
from bot.rules.model.order import Circumstances
from bot.rules.model.tags import Tag
from bot.rules.model.vocabulary import CRITICAL, Location, Split, Track

# A die is followed through this many 12s. What lies beyond is under one chance in a billion.
EXPLOSIONS = 8
Chances = dict[int, float]


@dataclass
class Odds:
    success: float
    ranks: Chances = field(default_factory=dict)
    """The chance of each level of harm, before overflow. 0 is none."""
    rad: float = 0
    track: Track = Track.PHYSICAL


@cache
def _die(*, exploding: bool) -> tuple[tuple[int, float], ...]:
    depth = EXPLOSIONS if exploding else 0
    faces = [(D12 * n + face, D12 ** -(n + 1)) for n in range(depth + 1) for face in range(1, D12)]
    return (*faces, (D12 * (depth + 1), D12 ** -(depth + 1)))


def margins(
    play: Play, contest: Contest, most: int, shift: int = 0
) -> dict[tuple[int, int], float]:
    """The chance of each passing (total, margin), with margins past `most` counted as `most`."""
    switches = play.tables.switches
    die = _die(exploding=switches.exploding_die)
    bonus, modifiers = total(contest.actor.bonuses), total(contest.tn or ()) + shift
    opposing = total(contest.opponent.bonuses) if contest.opponent else 0
    against = die if contest.opponent else ((0, 1.0),)
    tns = [final_tn(face + opposing, modifiers, contest.floor) for face, _ in against]
    up_to = list(accumulate(chance for _, chance in against))
    found: dict[tuple[int, int], float] = defaultdict(float)
    for face, chance in die:
        epic_failure = face == 1 and switches.natural_one_fails
        # The TNs rise, so one step covers all that are beaten by `most` or more.
        first = max(0, bisect_right(tns, face + bonus - most) - 1)
        for n in range(first, len(tns)):
            over = margin(face + bonus, tns[n], epic_failure=epic_failure)
            if over is None:
                break
            share = up_to[n] if n == first else against[n][1]
            found[face + bonus, min(over, most)] += chance * share
    return found


def of_test(play: Play, contest: Contest | None) -> Odds:
    if contest is None or contest.tn is None:
        return Odds(1)
    return Odds(sum(margins(play, contest, 0).values()))


def _lessened(
    play: Play,
    ranks: Chances,
    contest: Contest,
    step: int = 1,
    shift: int = 0,
    *,
    on_12: bool = False,
) -> Chances:
    """Ranks after a test that takes levels off. With `on_12`, a passing natural 12 takes all."""
    most = max(ranks)
    natural_12 = D12 + total(contest.actor.bonuses)
    levels: Chances = defaultdict(float)
    for (rolled, over), chance in margins(play, contest, most * step, shift).items():
        levels[most if on_12 and rolled >= natural_12 else damage.resisted(over, step)] += chance
    levels[0] = max(0, 1 - sum(levels.values()))
    after: Chances = defaultdict(float)
    for rank, chance in ranks.items():
        for off, off_chance in levels.items():
            after[damage.reduce(rank, off)] += chance * off_chance
    return after


def _evaded(act: Act, ranks: Chances, blow: Blow, contest: Contest, rolled: int) -> Chances:
    """`contest` is the defense against a shot of 0, so a shot's total is added to its TN."""
    step, shift = act.play.number("ranged_defense"), rolled if blow.missile_defense else 0
    return _lessened(act.play, ranks, contest, step, shift, on_12=blow.meets_a_flourish)


def _armored(target: Character, ranks: Chances, blow: Blow) -> Chances:
    """Ranks after the armor at each Hit Location that the blow could strike."""
    path, damage_type = blow.path, blow.threat.type
    if not (path.through_armor and damage_type):
        return ranks
    locations = path.locations[:1] or tuple(Location)
    ratings: Chances = defaultdict(float)
    for location in locations:
        layers = damage.protection(target.armor, path.shield, location, damage_type, path.precision)
        ratings[sum(rating for _, rating in layers)] += 1 / len(locations)
    after: Chances = defaultdict(float)
    for rank, chance in ranks.items():
        for rating, share in ratings.items():
            after[min(CRITICAL, damage.reduce(rank, rating))] += chance * share
    return after


def _split(success: float, ranks: Chances, target: Character, blow: Blow) -> Odds:
    """A blow that is shared among several locations. The worst of its wounds stands for it."""
    path, worst, rad = blow.path, defaultdict[int, float](float), 0.0
    for rank, chance in ranks.items():
        points, boxes, wounds = min(CRITICAL, rank), list(target.boxes(Track.PHYSICAL)), [0]
        count = min(points, len(path.locations))
        shares = damage.split(points, count, even=path.split is Split.EVEN) if points else []
        for location, share in zip(path.locations, shares, strict=False):
            there = blow._replace(path=path._replace(locations=(location,)))
            [left] = _armored(target, {share: 1}, there)
            if not left and path.split is Split.PASS_THROUGH:
                break
            wounds.append(left)
        filled = [_fill(boxes, wound) for wound in wounds if wound]
        worst[max(wounds)] += chance
        rad += chance if CRITICAL in filled else 0
    return replace(_conclude(success, worst, target, Track.PHYSICAL), rad=rad)


def _fill(boxes: list[int], rank: int) -> int:
    lands = tracks.overflow(rank, boxes) or CRITICAL
    boxes[lands - 1] += 1
    return lands


def _withstood(act: Act, ranks: Chances) -> Chances:
    """Ranks after the mind's defense against a blow that strikes at it."""
    after: Chances = defaultdict(float)
    for rank, chance in ranks.items():
        left = _in_mind(act.play, act.target, rank, NO_CIRCUMSTANCES, supernatural=True)
        for final, share in left.items():
            after[final] += chance * share
    return after


def _conclude(success: float, ranks: Chances, target: Character, track: Track) -> Odds:
    harm = {rank: chance for rank, chance in ranks.items() if rank}
    if target.incorporeal and track is Track.PHYSICAL:
        harm = {}
    boxes = target.boxes(track)
    rad = sum(p for rank, p in harm.items() if tracks.overflow(rank, boxes) in {CRITICAL, None})
    return Odds(
        success,
        {0: max(0, 1 - sum(harm.values())), **harm},
        0 if target.incorporeal else rad,
        track,
    )


def _in_mind(
    play: Play,
    target: Character,
    rank: int,
    given: Circumstances,
    *,
    supernatural: bool,
    extra_armor: int = 0,
) -> Chances:
    rank = damage.reduce(rank, max(abs(extra_armor), blows.badass_armor(target, rank)[1]))
    if not rank:
        return {0: 1}
    roll_tags = frozenset({Tag.SUPERNATURAL} if supernatural else ())
    return _lessened(play, {rank: 1}, blows.mental_test(play, target, rank, given, roll_tags))


def of_horror(
    play: Play,
    target: Character,
    rank: int,
    given: Circumstances,
    *,
    supernatural: bool,
    badass_armor: int = 0,
    immune: bool = False,
) -> Odds:
    """Success is coming through with less than was threatened."""
    armor = CRITICAL if immune else badass_armor
    ranks = _in_mind(play, target, rank, given, supernatural=supernatural, extra_armor=armor)
    return _conclude(1 - ranks.get(rank, 0), ranks, target, Track.MENTAL)


def _threatened(play: Play, contest: Contest, blow: Blow) -> dict[int, Chances]:
    """The chance of each rank that a hit threatens, by the attack's total."""
    past, threshold = play.margin_beats_armor, blow.critical_threshold
    by_total: dict[int, Chances] = defaultdict(lambda: defaultdict(float))
    for (rolled, over), chance in margins(play, contest, 1000 if past else CRITICAL).items():
        rank = blow.threat.rank
        if threshold is not None:
            rank = damage.gate(damage.escalate(rank, over, past_critical=past), rolled, threshold)
        by_total[rolled][rank] += chance
    return by_total


def of_action(act: Act, *, resisted: bool = True) -> Odds:
    """For an action of several shots or targets, the first. A potion that misses hurts nobody.

    Without `resisted`, the wounds are those before any roll of the target's to lessen them.
    """
    play, test = act.play, act.action.test
    if act.maybe_target and wounding.passes_through(act):
        return Odds(0, {0: 1})
    contest = test.contest(act) if test else None
    if contest is None or (blow := wounding.blow_of(act)) is None:
        return of_test(play, contest)
    by_total = _threatened(play, contest, blow)
    success = sum(sum(ranks.values()) for ranks in by_total.values())
    defense = blow.defense(play, act.target, 0) if resisted else None
    ranks: Chances = defaultdict(float)
    for rolled, threatened in by_total.items():
        after = _evaded(act, threatened, blow, defense, rolled) if defense else threatened
        for rank, chance in after.items():
            ranks[rank if blow.track is Track.PHYSICAL else min(CRITICAL, rank)] += chance
    if blow.track is Track.PHYSICAL and blow.path.locations[1:] and not act.target.incorporeal:
        return _split(success, ranks, act.target, blow)
    if blow.track is Track.PHYSICAL:
        ranks = _armored(act.target, ranks, blow)
    elif resisted:
        ranks = _withstood(act, ranks)
    return _conclude(success, ranks, act.target, blow.track)
