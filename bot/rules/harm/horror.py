"""The Twelve Horrors: the test, exposures, Immunity Badges and fractures."""

from typing import NamedTuple

from bot.rules.core import bolting
from bot.rules.core.play import Play
from bot.rules.harm import blows
from bot.rules.model.character import Character
from bot.rules.model.events import Horrified, Mark
from bot.rules.model.order import Circumstances
from bot.rules.model.sheet import Exposure, HorrorRecord, HorrorState, Sheet
from bot.rules.model.vocabulary import SEVERE, DamageType, Level, Track
from bot.text.names import Index
from bot.text.refusal import Refusal

EXPOSURES_FOR_BADGE = 3
_HISTORY_KEPT = 24


class Horror(NamedTuple):
    number: int
    name: str
    badge: str
    scale: tuple[str, str, str, str]
    """From Shaken to Broken, in brief."""
    supernatural: bool = False


# fmt: off
ALL = (
    Horror(1, "Sorrow of Death", "Bearer of the Last Breath",
           ("a death in battle", "an agonizing one", "mass killing", "a loved one lost")),
    Horror(2, "Death of the Innocent", "Witness Without Tears",
           ("finding the bodies", "watching, powerless", "failing them", "being the cause")),
    Horror(3, "Betrayal, Treachery, and Infiltration", "The Unbetrayable",
           ("the group sold out", "oneself set up",
            "comrades ruined", "a mentor or love turns")),
    Horror(4, "Torture and Mutilation (Witnessed)", "Stone-Eyed Observer",
           ("its traces", "seeing it done", "long exposure", "done to someone dear")),
    Horror(5, "Torture and Mutilation (Endured)", "The Unbroken Will",
           ("rough questioning", "sustained abuse",
            "long torment", "torment meant to erase the self")),
    Horror(6, "The Supernatural and Unnatural", "Gaze-Hardened",
           ("a first glimpse", "a close encounter",
            "repeated dealings", "learning that they rule"),
           True),
    Horror(7, "Madness or Enlightenment", "Mind Beyond the Veil",
           ("heretical writings", "beliefs overturned", "meaning undone", "a hostile cosmos"),
           True),
    Horror(8, "Loss of Faith", "Faithless, Not Fallen",
           ("a shrine defiled", "the holy fail", "faith never shields", "belief gone")),
    Horror(9, "Guilt and Self-Betrayal", "The Self-Judged",
           ("a doubtful killing", "an innocent slain",
            "a code broken often", "the unforgivable")),
    Horror(10, "Contamination and Revulsion", "The Unsullied Flesh",
           ("plague seen", "flesh rotting",
            "immersion in decay", "feeling corrupted for good")),
    Horror(11, "Isolation, Abandonment, and Imprisonment", "Alone and Still Standing",
           ("cut off in danger", "long confinement",
            "solitary darkness", "the self dissolves")),
    Horror(12, "Possession and Mind Invasion", "Mind Fortress",
           ("whispers", "alien thoughts", "partial possession", "overwhelmed by the Gloom"),
           True),
)
# fmt: on
CONTAMINATION = ALL[9]
HORRORS = Index(
    "horror",
    [*((horror.name, horror) for horror in ALL), *((str(h.number), h) for h in ALL)],
    f"Give its name or number: {'; '.join(f'{x.number} {x.name}' for x in ALL)}.",
)


def record_of(sheet: Sheet, horror: Horror) -> HorrorRecord:
    for record in sheet.horrors:
        if record.horror == horror.number:
            return record
    sheet.horrors.append(HorrorRecord(horror=horror.number))
    return sheet.horrors[-1]


def immune(sheet: Sheet, horror: Horror) -> bool:
    return any(record.horror == horror.number and record.badge for record in sheet.horrors)


def face(
    play: Play,
    target: Character,
    horror: Horror,
    rank: int,
    incident: int,
    given: Circumstances,
    *,
    badass_armor: int = 0,
    note: str = "",
) -> None:
    def report(text: str, mark: Mark | None = None) -> None:
        play.emit(
            Horrified(
                who=str(target), horror=horror.number, text=text, milestone=bool(mark), mark=mark
            )
        )

    if immune(target, horror):
        report(f"is immune, as {horror.badge}")
        return
    threat = blows.Threat(rank, DamageType.MENTAL, horror.name, note)
    blows.resist_in_mind(
        play, target, threat, given, supernatural=horror.supernatural, extra_armor=badass_armor
    )
    blows.land(play, target, threat, Track.MENTAL)
    if threat.rank:
        bolting.bolt(play, target)
    record = record_of(target, horror)
    record.known = (record.known or _state_of(record)) if play.secret else None
    counted = record.incident == incident
    _live_through(play, record, Exposure(incident=incident, fractures=threat.rank >= SEVERE))
    if threat.rank >= SEVERE:
        report("fractures: a permanent condition, and no badge from this horror", Mark.FRACTURE)
    elif record.fractured:
        report("holds, but the old fracture rules out a badge")
    elif counted:
        report("has already counted this incident as an exposure")
    elif record.badge:
        report(f"earns the Immunity Badge {horror.badge}", Mark.BADGE)
    else:
        report(f"has {record.exposures} of {EXPOSURES_FOR_BADGE} exposures toward a badge")


def _state_of(record: HorrorRecord) -> HorrorState:
    return HorrorState(exposures=record.exposures, badge=record.badge, fractured=record.fractured)


def _live_through(play: Play, record: HorrorRecord, step: Exposure) -> None:
    step.cause = play.cause()
    step.secret = record.known is not None
    _apply(record, step)
    if step.cause:
        record.history = [*record.history, step][-_HISTORY_KEPT:]


def _apply(record: HorrorRecord, step: Exposure) -> None:
    step.before = _state_of(record)
    step.incident_before = record.incident
    step.resolved_before = record.resolved
    if step.sets_exposures is not None:
        record.exposures = step.sets_exposures
        record.badge = record.exposures == EXPOSURES_FOR_BADGE
        record.fractured &= not record.badge
    elif step.fractures:
        # A test cannot fracture one who has the badge, but the GM can.
        if step.incident is None or not record.badge:
            record.fractured = True
            record.badge = False
            record.resolved = False
    elif not record.fractured and record.incident != step.incident:
        record.incident = step.incident
        record.exposures = min(EXPOSURES_FOR_BADGE, record.exposures + 1)
        record.badge = record.exposures == EXPOSURES_FOR_BADGE


def rewrite(sheet: Sheet, record: HorrorRecord, kept: list[Exposure]) -> None:
    """Make a record what it would be if, of its history, only these steps had happened."""
    first = record.history[0]
    was_resolved = record.resolved or any(
        step.resolved_before and step.fractures for step in record.history[-1:] if step not in kept
    )
    record.exposures = first.before.exposures
    record.badge = first.before.badge
    record.fractured = first.before.fractured
    record.incident = first.incident_before
    record.resolved = first.resolved_before
    record.history = kept
    for step in kept:
        _apply(record, step)
    record.resolved = record.fractured and (record.resolved or was_resolved)
    if not record.fractured:
        record.condition = ""
    if record.known:
        record.known = last_known(record)
    if not (kept or record.exposures or record.fractured):
        sheet.horrors.remove(record)


def last_known(record: HorrorRecord) -> HorrorState | None:
    """How a record stood before the secret tests that its history ends with, if it does."""
    known = None
    for step in record.history:
        known = (known or step.before) if step.secret else None
    return known


def face_together(
    play: Play,
    targets: list[Character],
    horrors: list[Horror],
    rank: int,
    given: Circumstances,
    *,
    new_incident: bool = False,
    badass_armor: int = 0,
    note: str = "",
) -> None:
    """A scene is one incident until the GM says otherwise. Outside one, each call is its own."""
    this_call = play.new_id()
    for scene in map(play.scene_of, targets):
        if scene and new_incident:
            scene.incident = this_call
    for faced in horrors:
        play.begin(f"{faced.name} ({Level.of(Track.MENTAL, rank).title()})", cause=True)
        for target in targets:
            scene = play.scene_of(target)
            incident = scene.incident if scene else this_call
            if target.alive:
                face(
                    play, target, faced, rank, incident, given, badass_armor=badass_armor, note=note
                )


def amend(
    play: Play,
    target: Character,
    horror: Horror,
    *,
    exposures: int | None,
    condition: str | None,
    resolved: bool | None,
) -> None:
    """The GM writes in backstory, names a fracture's condition, or resolves it by story."""
    if exposures is not None and not 0 <= exposures <= EXPOSURES_FOR_BADGE:
        raise Refusal(f"Exposures run from 0 to {EXPOSURES_FOR_BADGE}, which earns the badge.")
    record = record_of(target, horror)
    record.known = None
    play.begin(f"{target}'s history with {horror.name}", target)
    if exposures is not None:
        _live_through(play, record, Exposure(sets_exposures=exposures))
        badge = f", and the badge {horror.badge}" if record.badge else ""
        play.note_on_sheet(target, f"{target} has {exposures} of 3 exposures{badge}.")
    if condition:
        if not record.fractured:
            _live_through(play, record, Exposure(fractures=True))
        record.resolved = False
        record.condition = condition
        play.note_on_sheet(target, f"{target} lives with a permanent condition: {condition}.")
    if resolved is not None:
        if not record.fractured:
            raise Refusal(f"{target} has no permanent condition from {horror.name} to resolve.")
        record.resolved = resolved
        state = "is resolved by the story" if resolved else "returns"
        play.note_on_sheet(target, f"{target}'s condition {state}.")
