"""Roll Against Death or Dissolution, and the deaths that need no roll."""

from dataclasses import replace

from bot.rules.core import states
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model import limits
from bot.rules.model.character import Character
from bot.rules.model.events import Call, Fated, Nudged, Owed
from bot.rules.model.vocabulary import Fate, Level, RadTable, Status, Track
from bot.text.refusal import Refusal

_MAY_BE_MARKED = range(1, 5)


def fall_due(play: Play, character: Character, table: RadTable) -> None:
    """Box 12 has filled. A player rolls by button; an NPC's fate does not hold up the game."""
    if character.incorporeal:
        character.status = Status.LOST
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
    if alike:
        character.owed.remove(table if table in alike else alike[0])
    play.begin(f"{character}: {table.label}", character)
    _roll(play, character, table)
    _remind(play, character)


def _roll(play: Play, character: Character, table: RadTable) -> None:
    face, by_hand = play.face(roller=character)
    play.lean("rad", table, f"{table.label} table", values=(str(face),))
    fate = play.tables.fate(table, face)
    _meet(play, character, Fated(cause=table.label, fate=fate, face=face, by_hand=by_hand), table)


def _remind(play: Play, character: Character) -> None:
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
        replace(fated, who=str(character), may_be_marked=may_be_marked, may_be_waived=waivable)
    )
    if fated.fate in {Fate.DEAD, Fate.LOST}:
        character.status = Status(fated.fate)
        character.owed.clear()
        character.marked_for_death = False
        character.epitaph = character.epitaph or _epitaph(play, character, fated.cause)
        if fated.fate is Fate.DEAD:
            _nudge_witnesses(play, character)
    elif fated.fate is not Fate.STANDING:
        state = c.COLLAPSED if fated.fate is Fate.COLLAPSE else c.UNCONSCIOUS
        states.gain(play, character, state, quietly=True)
        if fated.fate is Fate.BLEEDING and not character.has(c.BLEEDING):
            states.gain(play, character, c.BLEEDING, quietly=True)
        elif fated.fate is Fate.UNCONSCIOUS and of_the_body:
            states.remove(play, character, lambda x: x.is_a(c.BLEEDING) or x.until_treated)
    if of_the_body and character.alive:
        _leave_a_mark(play, character)
    states.tidy(play)


def _may_be_spared(character: Character) -> bool:
    """An NPC's roll does not wait for the GM, who can waive it afterward."""
    return character.npc and bool(character.boxes(Track.PHYSICAL)[-1])


def _leave_a_mark(play: Play, survivor: Character) -> None:
    for wound in survivor.physical_trauma:
        if wound.level is Level.CRITICAL and not wound.permanent:
            wound.permanent = True
            if not survivor.extra:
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
        character.owed.remove(RadTable.DEATH)
    elif _may_be_spared(character) and character.down:
        character.status, character.epitaph = Status.ALIVE, ""
    else:
        raise Refusal(
            f"{character} owes no Roll Against Death, which is the only R.A.D. that can be waived."
        )
    play.begin(f"The GM waives {character}'s Roll Against Death", character)
    _meet(play, character, Fated(cause="Waived", fate=Fate.UNCONSCIOUS), RadTable.DEATH)
    _remind(play, character)


def mark_for_death(play: Play, character: Character) -> None:
    if character.alive or not character.reprieve_open:
        raise Refusal(
            f"Marked for Death follows a Roll Against Death of 1 to 4, and {character} has "
            "not just died of one, or has had that reprieve already."
        )
    character.status = Status.ALIVE
    character.reprieve_open = False
    character.marked_for_death = True
    character.epitaph = ""
    play.begin(f"{character} is Marked for Death", character)
    states.gain(play, character, c.UNCONSCIOUS)
    play.note(
        f"{character} clings to life, and will die this session or the next, when the GM says. "
        "Have a new character ready."
    )


def die(play: Play, character: Character, cause: str) -> None:
    """Certain Death, Fatal Bleeding run out, or the end of a reprieve."""
    _require_mortal(character)
    _meet(play, character, Fated(cause=cause, fate=Fate.DEAD))


def set_status(play: Play, character: Character, status: Status) -> None:
    """The GM's ruling, which settles any roll that was owed."""
    if status is Status.DEAD and character.alive and not character.incorporeal:
        die(play, character, "The GM's ruling")
    else:
        character.status, character.owed, character.epitaph = status, [], ""
        play.note(f"{character} is {status}.")
