"""The one way onto a Trauma Chart, so that overflow, Pain and R.A.D. cannot be skipped."""

from bot.rules import rad, states, tracks
from bot.rules.character import Character
from bot.rules.events import Call, Healed, Nudged, Wounded
from bot.rules.play import Play
from bot.rules.sheet import Wound
from bot.rules.vocabulary import CRITICAL, SEVERE, Level, RadTable, Track


def record(
    play: Play,
    target: Character,
    wound: Wound,
    *,
    overflows: bool = True,
    rad_due: bool = True,
    from_casting: bool = False,
) -> Level | None:
    """Fill a box, and return the level that it was filled at, if any."""
    track, rank = wound.level.track, wound.level.rank
    if not target.alive:
        play.note(f"{target} is past all harm.")
        return None
    if target.incorporeal and track is Track.PHYSICAL:
        play.note(f"{target} has no body to wound.", "no effect")
        return None
    lands = tracks.overflow(rank, target.boxes(track))
    if lands != rank and not overflows:
        play.note(f"{target} cannot be {wound.level.title()} any further this way.", "no effect")
        return None
    level = Level.of(track, lands or CRITICAL)
    if lands:
        secret = wound.secret or play.secret
        target.trauma(track).append(wound.model_copy(update={"level": level, "secret": secret}))
    tracks.lean_on_thresholds(play, target, track)
    play.emit(
        Wounded(
            who=str(target),
            level=level,
            location=wound.location,
            overflowed_from=wound.level if level is not wound.level else None,
            standing=tracks.standing(target, track, play.tables),
        )
    )
    if level.rank == CRITICAL and rad_due:
        mental = RadTable.SPELL_CASTERS_FATE if from_casting else RadTable.DISSOLUTION
        rad.fall_due(play, target, RadTable.DEATH if track is Track.PHYSICAL else mental)
    if target.npc and track is Track.MENTAL and level.rank >= SEVERE:
        text = f"{target} is {level.title()}. Does it still have a reason to fight?"
        play.emit(Nudged(call=Call.MORALE, text=text, targets=[] if target.down else [target.id]))
    states.tidy(play)
    return level


def erase(play: Play, target: Character, wounds: list[Wound], text: str) -> None:
    """Take wounds of one track off the chart. The boxes above close the gap."""
    track = wounds[0].level.track
    chart = target.trauma(track)
    chart[:] = [kept for kept in chart if all(kept is not wound for wound in wounds)]
    if not target.boxes(track)[-1]:
        physical = track is Track.PHYSICAL
        target.owed = [t for t in target.owed if (t is RadTable.DEATH) != physical]
    play.emit(
        Healed(who=str(target), text=text, standing=tracks.standing(target, track, play.tables))
    )


def shift(play: Play, target: Character, wound: Wound, to: Level) -> None:
    """Move one wound to another level of its track."""
    erase(play, target, [wound], f"{wound.level.title()} becomes {to.title()}")
    record(play, target, wound.model_copy(update={"level": to}))
