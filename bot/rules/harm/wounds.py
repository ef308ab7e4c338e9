"""A wound that the table declares, with no attack behind it."""

from bot.rules.core.play import Play
from bot.rules.harm import blows, hazards, trauma
from bot.rules.harm.blows import Path, Threat
from bot.rules.model import limits
from bot.rules.model.character import Character
from bot.rules.model.order import Circumstances
from bot.rules.model.sheet import Hazard
from bot.rules.model.vocabulary import MINOR, DamageType, Level, Track
from bot.text.refusal import Refusal


def inflict(
    play: Play,
    target: Character,
    track: Track,
    threat: Threat,
    path: Path,
    given: Circumstances,
    *,
    resisted: bool = False,
    continuing: bool = False,
) -> None:
    """Mental damage goes to the mind, whichever track its level was named for."""
    if threat.type is DamageType.MENTAL:
        track = Track.MENTAL
    if track is Track.PHYSICAL:
        _check_for_the_body(threat, path, resisted=resisted)
        blows.strike(play, target, threat, path)
    else:
        threat.type = DamageType.MENTAL
        if resisted:
            blows.resist_in_mind(play, target, threat, given)
        elif path.through_armor:
            blows.shrug_off(play, target, threat)
        blows.land(play, target, threat, track)
    if continuing:
        hazards.keep_exposed(play, target, _each_round(track, threat, path, resisted=resisted))


def _check_for_the_body(threat: Threat, path: Path, *, resisted: bool) -> None:
    if threat.permanent and threat.base == MINOR:
        raise Refusal("A Minor wound is never permanent. Raise the level, or drop permanent.")
    if resisted:
        raise Refusal("resist is for Mental Trauma. A body resists with /harm poison or blast.")
    if path.through_armor and threat.type is None:
        raise Refusal("Armor depends on the kind of damage. Add the type option.")


def _each_round(track: Track, threat: Threat, path: Path, *, resisted: bool) -> Hazard:
    level = Level.of(track, threat.base)
    return Hazard(
        name=threat.source[: limits.NAME] or (threat.type.label if threat.type else "harm"),
        type=threat.type or DamageType.CONCUSSIVE,
        location=path.locations[0] if path.locations else None,
        also=list(path.locations[1:]),
        split=path.split,
        armor=path.through_armor,
        resisted=resisted,
        physical=level if track is Track.PHYSICAL else None,
        mental=level if track is Track.MENTAL else None,
    )


def worsen(play: Play, target: Character, level: Level) -> None:
    """Raise the latest wound of a level by one, as an Epic Failure on a fall allows."""
    wound = next((one for one in reversed(target.physical_trauma) if one.level is level), None)
    if wound is None:
        raise Refusal(f"{target} no longer has that wound.")
    trauma.shift(play, target, wound, Level.of(Track.PHYSICAL, level.rank + 1))
