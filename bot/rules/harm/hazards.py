"""Harm that is not an attack: falls, poison, filth, Dark Magic and blasts."""

from functools import cache

from bot.rules.core import contests, flight, moves, states
from bot.rules.core.contests import NO_CIRCUMSTANCES
from bot.rules.core.play import Play
from bot.rules.harm import blows, damage, horror, injuries
from bot.rules.harm.blows import Path, Threat
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.conditions import EXPOSED, RESTRAINED
from bot.rules.model.dice import Check, Term
from bot.rules.model.events import Call, Nudged
from bot.rules.model.order import Circumstances
from bot.rules.model.outcomes import Outcome
from bot.rules.model.sheet import Condition, Edge, Hazard, Timer
from bot.rules.model.tables import data
from bot.rules.model.tags import Tag
from bot.rules.model.vocabulary import CRITICAL, DamageType, Level, Track
from bot.text.names import Index

INTOXICATED = c.INTOXICATED.id


class Substance(Hazard):
    measure: str = ""
    penalties: list[str] = []
    aliases: list[str] = []
    remark: str = ""

    def dosed(self, doses: int | None) -> Hazard:
        counted = max(0, (doses or 0) - (not self.measure))
        tn = None if self.tn is None else self.tn + self.scaling * counted
        return Hazard(**self.model_dump(include=set(Hazard.model_fields)) | {"tn": tn})


@cache
def substances() -> dict[str, Substance]:
    return {name: Substance(name=name, **row) for name, row in data("substances.toml").items()}


@cache
def substance_index() -> Index[str]:
    entries = ((n, name) for name, s in substances().items() for n in (name, *s.aliases))
    return Index("substance", entries, "For one of your own, also give physical and tn.")


def fall(
    play: Play,
    target: Character,
    feet: int,
    given: Circumstances = NO_CIRCUMSTANCES,
    *,
    surface: int = 0,
    helpless: bool = False,
    padded: bool = False,
) -> None:
    """`surface` moves the level by the GM's judgment; `padded` lets armor count."""
    rank, tn = damage.fall(feet)
    threat = Threat(rank, DamageType.CONCUSSIVE, f"Fall of {feet} ft")
    threat.become("surface", max(0, min(CRITICAL, rank + surface)))
    epic_failure = False
    helpless = helpless or target.helpless or target.has(RESTRAINED)
    if tn and threat.rank and not (helpless or target.incorporeal):
        contest = contests.gather(
            play,
            target,
            ("infantry_athletics",),
            [Term(f"{feet} ft", tn)],
            roll_tags={Tag.DEFENSE_TEST},
            given=given,
        )
        check = contests.make(play, contest)
        epic_failure = check.roll.faces[0] == 1
        threat.lower("defense", 0 if epic_failure else damage.fall_defense(check.margin))
    earlier = len(target.physical_trauma)
    blows.strike(play, target, threat, Path(through_armor=padded))
    level = next((wound.level for wound in target.physical_trauma[earlier:]), None)
    if not target.alive or target.incorporeal:
        return
    if rank and tn is None:
        text = f"{target} fell over 80 ft. The result stands, unless it was Certain Death."
        play.emit(Nudged(call=Call.CERTAIN_DEATH, text=text, targets=[target.id]))
    elif epic_failure and level and level.rank < CRITICAL:
        text = f"An Epic Failure: you may worsen {target}'s wound by one level."
        play.emit(Nudged(call=Call.WORSEN, text=text, targets=[target.id], level=level))


def fall_to_the_ground(play: Play, faller: Character, feet: int) -> None:
    """A fall onto their own square, whose water softens it."""
    softer = play.number("water_softens") if moves.is_in_water(play, faller) else 0
    fall(play, faller, feet, surface=-softer)


def come_down(play: Play, faller: Character, *, unhurt_to: int = 0) -> None:
    """Whoever is above their square falls to it. Up to `unhurt_to` feet is only a step down."""
    if not (faller.fighter and faller.fighter.height):
        return
    feet = faller.fighter.height
    faller.fighter.height = 0
    moves.wet_or_dry(play, faller, was_in_water=False)
    is_a_fall = feet > unhurt_to and damage.fall(feet)[0]
    if is_a_fall and flight.flies(play, faller):
        play.note(f"{faller} glides down {feet} ft.")
    elif is_a_fall:
        play.note(f"{faller} goes over the edge, and falls {feet} ft.")
        fall_to_the_ground(play, faller, feet)
    states.tidy(play)


def expose(
    play: Play, target: Character, hazard: Hazard, given: Circumstances = NO_CIRCUMSTANCES
) -> bool:
    """Body first, then mind, each resisted by itself. Returns whether the body gave way."""
    if target.incorporeal and hazard.physical and hazard.type is DamageType.CHEMICALS:
        play.note(f"{target} has no body to poison.", Outcome.NO_EFFECT)
        return False
    gave_way = False
    if hazard.physical and target.alive:
        threat = Threat(hazard.physical.rank, hazard.type, hazard.name)
        if hazard.tn is not None and not target.incorporeal:
            roll_tags = {Tag.POISON} if hazard.type is DamageType.CHEMICALS else set()
            tn = [Term("exposure", hazard.tn)]
            contest = contests.gather(
                play, target, ("stamina",), tn, roll_tags=roll_tags, given=given
            )
            threat.lower("resisted", damage.resisted(contests.make(play, contest).margin))
            gave_way = threat.rank == threat.base
        else:
            gave_way = not target.incorporeal
        blows.strike(play, target, threat, _path(target, hazard))
        if hazard.type is DamageType.CHEMICALS:
            injuries.flare(play, target, frozenset({Tag.POISON}))
    if hazard.mental and target.alive:
        _reach_the_mind(play, target, hazard, hazard.mental.rank, given)
    return gave_way


def _path(target: Character, hazard: Hazard) -> Path:
    locations = (hazard.location, *hazard.also) if hazard.location else ()
    armor = bool(locations) if hazard.armor is None else hazard.armor
    shield = target.shield if hazard.shield else None
    return Path(locations, hazard.split, shield, through_armor=armor)


def _reach_the_mind(
    play: Play, target: Character, hazard: Hazard, rank: int, given: Circumstances
) -> None:
    if hazard.horror:
        scene = play.scene_of(target)
        incident = scene.incident if scene else play.new_id()
        horror.face(play, target, horror.ALL[hazard.horror - 1], rank, incident, given)
        return
    threat = Threat(rank, DamageType.MENTAL, hazard.name)
    if hazard.resisted:
        dark = hazard.type is DamageType.DARKNESS
        blows.resist_in_mind(play, target, threat, given, supernatural=dark)
    elif hazard.armor:
        blows.shrug_off(play, target, threat)
    blows.land(play, target, threat, Track.MENTAL)


def poison(
    play: Play,
    target: Character,
    substance: Substance,
    doses: int | None = None,
    given: Circumstances = NO_CIRCUMSTANCES,
) -> None:
    gave_way = expose(play, target, substance.dosed(doses), given)
    if gave_way and substance.penalties and target.alive:
        # A weaker drink on top of a stronger one must not sober anyone up.
        earlier = [old for old in target.conditions if old.name == INTOXICATED]
        dulled = sorted({*substance.penalties, *(key for old in earlier for key in old.applies_to)})
        drunk = Condition(
            name=INTOXICATED, amount=-1, applies_to=dulled, on_total=True, secret=play.secret
        )
        drunk.timer = Timer(edge=Edge.HOUR, count=play.number("intoxicated_hours"))
        states.add(play, target, drunk, replacing=earlier.__contains__)


def keep_exposed(play: Play, target: Character, hazard: Hazard) -> None:
    """Make a hazard come due again at the end of each round."""
    if target.alive:
        earlier = [x for x in target.conditions if x.hazard and x.hazard.name == hazard.name]
        condition = Condition(
            name=EXPOSED.name,
            note=hazard.name,
            hazard=hazard,
            timer=Timer(edge=Edge.ROUND_END),
            secret=play.secret,
        )
        states.add(play, target, condition, replacing=earlier.__contains__)


def defend_at_range(play: Play, contest: contests.Contest, threat: Threat) -> Check:
    """The Defense Roll against a missile or a blast, which lessens the damage."""
    check = contests.make(play, contest)
    threat.lower("defense", damage.resisted(check.margin, play.number("ranged_defense")))
    return check


def blast_defense(
    play: Play, target: Character, blast_value: int, given: Circumstances = NO_CIRCUMSTANCES
) -> contests.Contest | None:
    if target.helpless or target.unaware or target.incorporeal:
        return None
    tn, roll_tags = [Term("Blast Value", blast_value)], {Tag.DEFENSE_TEST}
    pool = ("infantry_athletics",)
    return contests.gather(play, target, pool, tn, roll_tags=roll_tags, given=given)


def blast(
    play: Play,
    target: Character,
    threat: Threat,
    blast_value: int,
    path: Path = blows.ANYWHERE,
    given: Circumstances = NO_CIRCUMSTANCES,
) -> None:
    if contest := blast_defense(play, target, blast_value, given):
        defend_at_range(play, contest, threat)
    blows.strike(play, target, threat, path)


def level_on(track: Track, level: Level | None) -> Level | None:
    """The same rank on `track`, so that "moderate" and "impaired" can stand for each other."""
    return level and Level.of(track, level.rank)
