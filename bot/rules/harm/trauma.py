"""The one way onto a Trauma Chart, so that overflow, Pain and R.A.D. cannot be skipped."""

from bot.rules.core import states, tracks
from bot.rules.core.play import Play
from bot.rules.harm import rad
from bot.rules.model import causes
from bot.rules.model.character import Character
from bot.rules.model.events import Call, Healed, Nudged, Wounded
from bot.rules.model.outcomes import Outcome
from bot.rules.model.sheet import Box, Landing, Wound
from bot.rules.model.vocabulary import CRITICAL, SEVERE, Level, RadTable, Track
from bot.text.refusal import Refusal

_OFF_THE_CHART_KEPT = 12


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
        play.note(f"{target} has no body to wound.", Outcome.NO_EFFECT)
        return None
    lands = tracks.overflow(rank, target.boxes(track))
    if lands != rank and not overflows:
        play.note(
            f"{target} cannot be {wound.level.title()} any further this way.", Outcome.NO_EFFECT
        )
        return None
    level = Level.of(track, lands or CRITICAL)
    scene = target.fighter.scene if target.fighter else None
    filed = wound.model_copy(update={"secret": wound.secret or play.secret, "scene": scene})
    filed.cause = wound.cause or play.cause()
    if filed.cause:
        filed.landing = _landing(target, wound.level, overflows=lands != rank)
    _set_level(play, filed, level)
    if lands:
        target.trauma(track).append(filed)
    elif filed.cause:
        target.ledger.off_the_chart = [*target.ledger.off_the_chart, filed][-_OFF_THE_CHART_KEPT:]
    tracks.lean_on_thresholds(play, target, track)
    play.emit(
        Wounded(
            who=str(target),
            level=level,
            location=wound.location,
            body=target.body,
            overflowed_from=wound.level if level is not wound.level else None,
            standing=tracks.standing(target, track, play.tables),
        )
    )
    if level.rank == CRITICAL and rad_due:
        mental = RadTable.SPELL_CASTERS_FATE if from_casting else RadTable.DISSOLUTION
        table = RadTable.DEATH if track is Track.PHYSICAL else mental
        key = filed.rad_key
        with play.following(causes.both(filed.cause, causes.of(key)), alone=True):
            rad.fall_due(play, target, table, key)
    if target.npc and track is Track.MENTAL and level.rank >= SEVERE:
        text = (
            f"{target} is {level.title()}. Does it still have a reason to fight? If a horror did "
            "this, decide without a Morale Test."
        )
        play.emit(Nudged(call=Call.MORALE, text=text, targets=[] if target.down else [target.id]))
    states.tidy(play)
    return level


def _landing(target: Character, dealt: Level, *, overflows: bool) -> Landing:
    target.ledger.wounds_taken += 1
    landing = Landing(number=target.ledger.wounds_taken, dealt=dealt)
    if not overflows:
        return landing
    for wound in target.trauma(dealt.track):
        number = wound.landing.number if wound.landing else 0
        landing.beside.append(Box(number=number, rank=wound.level.rank, cause=wound.cause))
    for wound in target.ledger.off_the_chart:
        if wound.landing and wound.level.track is dealt.track:
            box = Box(number=wound.landing.number, rank=CRITICAL, cause=wound.cause)
            landing.beside.append(box)
    return landing


def _set_level(play: Play, wound: Wound, level: Level) -> None:
    wound.level, wound.hours = level, wound.hours if wound.recovery else 0
    if wound.permanent and level is Level.MINOR:
        wound.permanent = False
        play.note("A Minor wound is never permanent, so it has no (P).")


def _report_healing(play: Play, target: Character, was: list[Level], text: str) -> None:
    track = was[0].track
    # Only emptying box 12 lifts a R.A.D., since the GM can also call for one without it.
    if any(level.rank == CRITICAL for level in was):
        physical = track is Track.PHYSICAL
        target.owed = [t for t in target.owed if (t is RadTable.DEATH) != physical]
        ledger = target.ledger
        ledger.rads = [due for due in ledger.rads if (due.table is RadTable.DEATH) != physical]
        if physical:
            ledger.respites = []
        ledger.off_the_chart = [w for w in ledger.off_the_chart if w.level.track is not track]
    play.emit(
        Healed(who=str(target), text=text, standing=tracks.standing(target, track, play.tables))
    )


def erase(play: Play, target: Character, wounds: list[Wound], text: str) -> None:
    """Take wounds of one track off the chart. The boxes above close the gap."""
    chart = target.trauma(wounds[0].level.track)
    chart[:] = [kept for kept in chart if all(kept is not wound for wound in wounds)]
    _report_healing(play, target, [wound.level for wound in wounds], text)
    _take_overdue_steps(play, target)


def _take_overdue_steps(play: Play, target: Character) -> None:
    """A recovery step that found its level full is taken once there is room."""
    for wound in sorted(target.mental_trauma, key=lambda wound: wound.level.rank):
        due = wound.recovery[0].level if wound.recovery else wound.level
        room = tracks.overflow(due.rank, target.boxes(Track.MENTAL)) or CRITICAL
        if room < wound.level.rank:
            shift(play, target, wound, due)


def shift(play: Play, target: Character, wound: Wound, to: Level) -> None:
    """Move one wound to another level of its track. Downward, it goes as far as there is room."""
    was = wound.level
    if to.rank > was.rank:
        if not target.alive:
            raise Refusal(f"{target} is {target.status}, and past all harm.")
        erase(play, target, [wound], f"{was.title()} becomes {to.title()}")
        record(play, target, wound.model_copy(update={"level": to, "hours": 0}))
        return
    # Otherwise the passing months would step it back up.
    wound.recovery = [stage for stage in wound.recovery if stage.level.rank <= to.rank]
    rank = tracks.overflow(to.rank, target.boxes(to.track))
    if rank and rank < was.rank:
        _set_level(play, wound, Level.of(to.track, rank))
        _report_healing(play, target, [was], f"{was.title()} becomes {wound.level.title()}")
        _take_overdue_steps(play, target)
    elif to is not was:
        play.note_on_sheet(target, f"{target} has no free box below {was.title()}, so it stays.")
