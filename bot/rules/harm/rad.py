"""Roll Against Death or Dissolution, and the deaths that need no roll."""

from contextlib import AbstractContextManager
from dataclasses import replace

from bot.rules.core import states, support
from bot.rules.core.play import Play
from bot.rules.model import causes, limits
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.events import Call, Fated, Nudged, Owed
from bot.rules.model.ledger import Death, Rad, Reprieve, Respite
from bot.rules.model.sheet import Condition
from bot.rules.model.vocabulary import Fate, Level, RadTable, Status, Track
from bot.text.refusal import Refusal

_MAY_BE_MARKED = range(1, 5)
_RADS_KEPT = 24
_LASTING = {c.Lasts.CLEARED, c.Lasts.SCENE, c.Lasts.REST}
MARKED_FOR_DEATH = "Marked for Death"


def fall_due(play: Play, character: Character, table: RadTable, key: str | None = None) -> None:
    """Box 12 has filled. A player rolls by button; an NPC's fate does not hold up the game.

    `key` names the R.A.D. in the causes of what follows from it.
    """
    if key and not character.incorporeal:
        due = Rad(key=key, table=table, cause=play.cause(), owed=not character.npc)
        character.ledger.rads = [*character.ledger.rads, due][-_RADS_KEPT:]
    if character.incorporeal:
        _fall(play, character, Status.LOST)
        states.gain(play, character, c.DISPERSED)
    elif character.npc:
        _roll(play, character, table)
    else:
        character.owed.append(table)
        play.emit(Owed(who=str(character), table=table))


def _require_mortal(character: Character) -> None:
    if character.incorporeal:
        raise Refusal(f"{character} is incorporeal: it is Dispersed at box 12, with no R.A.D.")
    if not character.alive:
        raise Refusal(f"{character} is already {character.status}. /undo takes back a mistake.")


def roll(play: Play, character: Character, table: RadTable | None = None) -> None:
    """Roll on `table`, else the oldest one owed, else Death."""
    _require_mortal(character)
    table = table or next(iter(character.owed), RadTable.DEATH)
    # Spell Caster's Fate and Dissolution are two tables for the same Broken.
    alike = [one for one in character.owed if (one is RadTable.DEATH) == (table is RadTable.DEATH)]
    due = _take_owed(play, character, table if table in alike else alike[0]) if alike else None
    play.begin(f"{character}: {table.label}", character)
    with _settling(play, character, due):
        _roll(play, character, table)
        _settle(play, due)
    remind(play, character)


def _take_owed(play: Play, character: Character, table: RadTable) -> Rad | None:
    """Strike off one owed roll: that of the card whose button was pressed, else the oldest."""
    character.owed.remove(table)
    owed = [due for due in character.ledger.rads if due.owed and due.table is table]
    due = next((due for due in owed if _is_from_this_command(play, due)), next(iter(owed), None))
    if due:
        due.owed = False
    return due


def _is_from_this_command(play: Play, due: Rad) -> bool:
    return due.cause is not None and due.cause.includes(play.command)


def _settling(play: Play, character: Character, due: Rad | None) -> AbstractContextManager[None]:
    """A blow's card may carry the button for another blow's R.A.D., and has no part in that."""
    on_a_blows_card = any(_is_from_this_command(play, other) for other in character.ledger.rads)
    return play.following(due.cause if due else None, alone=on_a_blows_card)


def _settle(play: Play, due: Rad | None) -> None:
    if due:
        due.owed = False
        due.settled_by = play.cause()


def _roll(play: Play, character: Character, table: RadTable) -> None:
    face, by_hand = play.face(roller=character)
    play.lean("rad", table, f"{table.label} table", values=(str(face),))
    fate = play.tables.fate(table, face)
    _meet(play, character, Fated(cause=table.label, fate=fate, face=face, by_hand=by_hand), table)


def remind(play: Play, character: Character) -> None:
    """Ask for the next roll that is owed, if any is."""
    if character.owed:
        play.emit(Owed(who=str(character), table=character.owed[0]))


def _meet(play: Play, character: Character, fated: Fated, table: RadTable | None = None) -> None:
    of_the_body = table is RadTable.DEATH
    character.reprieve_open = (
        of_the_body
        and fated.fate is Fate.DEAD
        and fated.face in _MAY_BE_MARKED
        and not character.marked_for_death
    )
    may_be_marked = character.reprieve_open and not character.npc
    waivable = of_the_body and fated.fate is not Fate.UNCONSCIOUS and _may_be_spared(character)
    play.emit(
        replace(
            fated,
            who=str(character),
            may_be_marked=may_be_marked,
            may_be_waived=waivable,
            of_a_hero=not character.npc,
        )
    )
    if fated.fate in {Fate.DEAD, Fate.LOST}:
        character.epitaph = character.epitaph or _epitaph(play, character, fated.cause)
        _fall(play, character, Status(fated.fate))
        character.marked_for_death = False
        if fated.fate is Fate.DEAD:
            _nudge_witnesses(play, character)
    elif fated.fate is not Fate.STANDING:
        state = c.COLLAPSED if fated.fate is Fate.COLLAPSE else c.UNCONSCIOUS
        states.gain(play, character, state, quietly=True)
        if fated.fate is Fate.BLEEDING:
            states.sustain(play, character, c.BLEEDING, quietly=True)
        elif fated.fate is Fate.UNCONSCIOUS and of_the_body:
            _stabilize(play, character)
    if of_the_body and character.alive:
        _leave_a_mark(play, character)
    states.tidy(play)


def _stabilize(play: Play, character: Character) -> None:
    ledger = character.ledger
    for earlier in ledger.respites:
        earlier.cause = causes.either(earlier.cause, play.cause())
    ended = states.remove(play, character, lambda x: x.is_a(c.BLEEDING) or x.until_treated)
    if ended and (cause := play.cause()):
        ledger.respites = [*ledger.respites, Respite(cause=cause, conditions=ended)][-_RADS_KEPT:]


def _fall(play: Play, character: Character, status: Status) -> None:
    """The one way to die or be lost, so that the cause is recorded with what it ends."""
    was_alive = character.alive
    character.status = status
    character.owed.clear()
    if not was_alive:
        if death := character.ledger.death:
            death.cause = causes.either(death.cause, play.cause())
        return
    for due in character.ledger.rads:
        if due.owed:
            _settle(play, due)
    character.ledger.death = None
    if cause := play.cause():
        ended = [x.model_copy(deep=True) for x in character.conditions if _ends_at_death(play, x)]
        character.ledger.death = Death(cause=cause, epitaph=character.epitaph, conditions=ended)


def _ends_at_death(play: Play, condition: Condition) -> bool:
    """Whether it is one that death ends, and that would not soon have lapsed anyway."""
    kind = play.kind(condition)
    return kind is not None and kind.lasts in _LASTING and kind not in support.OUTLAST_DEATH


def revive(character: Character) -> None:
    character.status = Status.ALIVE
    character.epitaph = ""
    character.reprieve_open = False
    character.ledger.death = None


def _may_be_spared(character: Character) -> bool:
    """An NPC's roll does not wait for the GM, who can waive it afterward."""
    return character.npc and bool(character.boxes(Track.PHYSICAL)[-1])


def _leave_a_mark(play: Play, survivor: Character) -> None:
    for wound in (*survivor.physical_trauma, *survivor.ledger.off_the_chart):
        # The mark needs this wound to be in box 12, whichever wound the roll was for.
        cause = causes.both(play.cause(), causes.of(wound.rad_key))
        if wound.level is Level.CRITICAL and wound.permanent:
            wound.marked_by = causes.either(wound.marked_by, cause)
        elif wound.level is Level.CRITICAL:
            wound.permanent = True
            wound.marked_by = cause
            if not survivor.extra and wound in survivor.physical_trauma:
                text = f"{survivor} lives through a Critical wound, now (P). What does it leave?"
                play.emit(
                    Nudged(
                        call=Call.INJURY,
                        text=text,
                        targets=[survivor.id],
                        location=wound.location,
                        type=wound.type,
                    )
                )


def cause_of_mark(character: Character) -> causes.Cause | None:
    """Where the (P) of a survived Critical wound came from."""
    critical = (wound for wound in character.physical_trauma if wound.level is Level.CRITICAL)
    return next((wound.marked_by for wound in critical), None)


def _epitaph(play: Play, character: Character, cause: str) -> str:
    scene = play.scene_of(character)
    return (f"{cause}, in {scene.name}" if scene else cause)[: limits.NOTE]


def _nudge_witnesses(play: Play, fallen: Character) -> None:
    if fallen.npc and not fallen.leader:
        return
    witnesses = play.allies_of(fallen)
    if witnesses or not fallen.fighter:
        text = f"{fallen} is dead. Those who saw it may face the Sorrow of Death."
        side = "" if fallen.fighter else fallen.team
        play.emit(Nudged(call=Call.SORROW, text=text, targets=[w.id for w in witnesses], side=side))


def waive(play: Play, character: Character) -> None:
    """The GM rules that the wound does not put survival in doubt."""
    if RadTable.DEATH in character.owed:
        due = _take_owed(play, character, RadTable.DEATH)
    elif _may_be_spared(character) and character.down:
        rolled = (due for due in reversed(character.ledger.rads) if due.table is RadTable.DEATH)
        due = next(rolled, None)
        revive(character)
    else:
        raise Refusal(
            f"{character} owes no Roll Against Death, which is the only R.A.D. that can be waived."
        )
    play.begin(f"The GM waives {character}'s Roll Against Death", character)
    with _settling(play, character, due):
        _meet(play, character, Fated(cause="Waived", fate=Fate.UNCONSCIOUS), RadTable.DEATH)
        _settle(play, due)
    remind(play, character)


def mark_for_death(play: Play, character: Character) -> None:
    if character.alive or not character.reprieve_open:
        raise Refusal(
            f"Marked for Death follows a Roll Against Death of 1 to 4, and {character} has "
            "not just died of one, or has had that reprieve already."
        )
    death = character.ledger.death
    revive(character)
    play.begin(f"{character} is Marked for Death", character)
    with play.following(death.cause if death else None):
        set_mark(play, character, marked=True, death=death)
        states.gain(play, character, c.UNCONSCIOUS)
    play.note(
        f"{character} clings to life, and will die this session or the next, when the GM says. "
        "Have a new character ready."
    )


def set_mark(play: Play, character: Character, *, marked: bool, death: Death | None = None) -> None:
    """Set or lift Marked for Death. `death` is the one that it puts off."""
    if marked == character.marked_for_death:
        return
    character.marked_for_death = marked
    cause = play.cause()
    character.ledger.reprieve = Reprieve(cause=cause, death=death) if marked and cause else None


def die(play: Play, character: Character, cause: str) -> None:
    """Certain Death, Fatal Bleeding run out, or the end of a reprieve."""
    _require_mortal(character)
    reprieve = character.ledger.reprieve if cause == MARKED_FOR_DEATH else None
    with play.following(reprieve.cause if reprieve else None):
        _meet(play, character, Fated(cause=cause, fate=Fate.DEAD))


def set_status(play: Play, character: Character, status: Status) -> None:
    """The GM's ruling, which settles any roll that was owed."""
    if status is Status.DEAD and character.alive and not character.incorporeal:
        die(play, character, "The GM's ruling")
        return
    character.epitaph = ""
    if status is Status.ALIVE:
        revive(character)
        character.owed.clear()
        character.ledger.rads.clear()
        if not character.marked_for_death:
            character.ledger.reprieve = None
    else:
        _fall(play, character, status)
    play.note(f"{character} is {status}.")
