"""Taking back one command's harm and what followed from it, while all other play stands."""

from copy import deepcopy
from dataclasses import replace

from bot.rules.core import litter, riding, states, tracks
from bot.rules.core.play import Play
from bot.rules.harm import healing, horror, rad
from bot.rules.model import causes
from bot.rules.model import events as ev
from bot.rules.model.causes import Cause, Source
from bot.rules.model.character import Character, Scene
from bot.rules.model.ledger import Death
from bot.rules.model.outcomes import Outcome
from bot.rules.model.sheet import Condition, Wound
from bot.rules.model.vocabulary import CRITICAL, Level, Status, Track

_LASTING = {Outcome.DISARMED, Outcome.LEAVES_FIRE, Outcome.LEAVES_SMOKE}


def is_harm(event: ev.Event) -> bool:
    """Whether an event tells of something that a void would take back, had it lasted."""
    match event:
        case ev.Wounded() | ev.Fated() | ev.Horrified() | ev.Changed(gained=True):
            return True
        case ev.Noted():
            return bool(event.injury) or event.outcome in _LASTING
    return False


def preview(play: Play, command: int) -> list[str]:
    """What `void` would return, with nothing changed."""
    characters, scenes = deepcopy((play.characters, play.scenes))
    return void(replace(play.unheard(), characters=characters, scenes=scenes), command)


def void(play: Play, command: int) -> list[str]:
    """Void a command for everyone in play. Returns a line for each change, for the GM alone."""
    lines = []
    for character in play.characters.values():
        lines += _Voiding(play, character, command).run()
    for scene in play.scenes.values():
        lines += _clear_the_air(scene, command)
    states.tidy(play)
    return lines


def _clear_the_air(scene: Scene, command: int) -> list[str]:
    voided = [patch for patch in scene.patches if causes.strike_out(patch.cause, {command})]
    scene.patches = [patch for patch in scene.patches if all(patch is not x for x in voided)]
    return [f"The {patch.kind} around {patch.squares[0].name} is gone" for patch in voided]


class _Voiding:
    """One command, taken back from one character."""

    def __init__(self, play: Play, character: Character, command: int) -> None:
        self.play = play
        self.character = character
        self.ledger = character.ledger
        self.voided: set[Source] = {command}
        self.lines: list[str] = []

    def run(self) -> list[str]:
        # Wounds come first, since one that leaves box 12 voids its R.A.D. too.
        for track in Track:
            self._wounds(track)
        self._permanent_marks()
        self._death()
        self._conditions()
        self._respites()
        self._rads()
        self._injuries()
        self._horrors()
        self._disarms()
        return self.lines

    def _goes(self, cause: Cause | None) -> bool:
        return causes.strike_out(cause, self.voided)

    def _list(self, text: str) -> None:
        self.lines.append(f"{self.character}: {text}")

    def _tell(self, text: str, *, from_sheet: bool = False) -> None:
        self._list(text)
        if from_sheet:
            self.play.note_on_sheet(self.character, f"{self.character}: {text}.")
        else:
            self.play.note(f"{self.character}: {text}.")

    def _tell_of_track(self, track: Track, text: str) -> None:
        self._list(text)
        standing = tracks.standing(self.character, track, self.play.tables)
        self.play.emit(ev.Healed(who=str(self.character), text=text, standing=standing))

    def _wounds(self, track: Track) -> None:
        chart = self.character.trauma(track)
        unfiled = [wound for wound in self.ledger.off_the_chart if wound.level.track is track]
        landed_lower: dict[int, int] = {}
        for wound in sorted([*chart, *unfiled], key=_number):
            if self._goes(wound.cause):
                self._lift(wound)
                self._tell_of_track(
                    track, f"{healing.wound_label(wound, self.character)} is taken back"
                )
            else:
                self._land_again(wound, landed_lower)

    def _lift(self, wound: Wound) -> None:
        for wounds in (self.character.trauma(wound.level.track), self.ledger.off_the_chart):
            wounds[:] = [kept for kept in wounds if kept is not wound]

    def _land_again(self, wound: Wound, landed_lower: dict[int, int]) -> None:
        """Put a wound that overflowed where it would have landed without the voided ones.

        `landed_lower` has the new rank of each earlier wound that has moved, by its number.
        """
        landing = wound.landing
        if not (landing and landing.beside):
            return
        before = tracks.overflow(landing.dealt.rank, landing.boxes)
        landing.beside = [box for box in landing.beside if not self._goes(box.cause)]
        for box in landing.beside:
            box.rank = min(box.rank, landed_lower.get(box.number, box.rank))
        rank = tracks.overflow(landing.dealt.rank, landing.boxes)
        if rank is None or rank == before:
            return
        landed_lower[landing.number] = rank
        track = wound.level.track
        is_filed = any(filed is wound for filed in self.character.trauma(track))
        room = tracks.overflow(rank, self.character.boxes(track))
        if room is None or (is_filed and room >= wound.level.rank):
            return
        was = wound.level
        if not is_filed:
            self._lift(wound)
            self.character.trauma(track).append(wound)
            self.character.trauma(track).sort(key=_number)
        wound.level = Level.of(track, room)
        wound.permanent &= wound.level is not Level.MINOR
        if room < CRITICAL and wound.rad_key:
            self.voided.add(wound.rad_key)
        if wound.level is was:
            self._tell_of_track(track, f"a later {was.title()} takes box 12")
        else:
            self._tell_of_track(track, f"{was.title()} drops back to {wound.level.title()}")

    def _permanent_marks(self) -> None:
        for wound in (*self.character.physical_trauma, *self.ledger.off_the_chart):
            if self._goes(wound.marked_by):
                wound.marked_by = None
                wound.permanent = False
                self._tell(
                    f"{healing.wound_label(wound, self.character)} loses its (P)", from_sheet=True
                )

    def _death(self) -> None:
        character = self.character
        death = self.ledger.death
        if death and self._goes(death.cause) and not character.alive:
            self._tell(f"no longer {character.status}")
            rad.revive(character)
            character.marked_for_death = self.ledger.reprieve is not None
            self._give_back(death)
        reprieve = self.ledger.reprieve
        if not reprieve:
            return
        put_off = reprieve.death
        never_died = put_off is not None and self._goes(put_off.cause)
        if not self._goes(reprieve.cause):
            return
        self.ledger.reprieve = None
        if not character.marked_for_death:
            return
        character.marked_for_death = False
        self._tell("no longer Marked for Death")
        if put_off and never_died:
            self._give_back(put_off)
        elif put_off:
            character.status = Status.DEAD
            character.epitaph = put_off.epitaph
            character.reprieve_open = True
            self.ledger.death = put_off
            self._tell("dead, as the roll had it")

    def _give_back(self, death: Death) -> None:
        """Restore the conditions that a death ended, except those that go with it."""
        for condition in self._standing(death.conditions):
            self._restore(condition)

    def _standing(self, conditions: list[Condition]) -> list[Condition]:
        """Those that are not voided, with what a voided one had replaced in its place."""
        standing = []
        for condition in conditions:
            condition.replaced = self._standing(condition.replaced)
            standing += condition.replaced if self._goes(condition.cause) else [condition]
        return standing

    def _restore(self, condition: Condition) -> None:
        for borne in self.character.conditions:
            if _are_alike(borne, condition) and not self._goes(borne.cause):
                borne.replaced.append(condition)
                return
        states.restore(self.play, self.character, condition)
        riding.call_back(self.play, self.character, condition)
        self._list(f"{self.play.label(condition)}, from before, applies again")

    def _conditions(self) -> None:
        for death in (self.ledger.death, self.ledger.reprieve and self.ledger.reprieve.death):
            if death:
                death.conditions = self._standing(death.conditions)
        for condition in self.character.conditions:
            before = condition.model_copy(deep=True)
            condition.replaced = self._standing(condition.replaced)
            if not self._goes(condition.cause) and condition != before:
                self._list(f"{self.play.label(condition)} stays, since it has another cause")
        for gone in states.remove(self.play, self.character, lambda x: self._goes(x.cause)):
            self._list(f"{self.play.label(gone)} ends")
            for condition in gone.replaced:
                self._restore(condition)

    def _respites(self) -> None:
        for respite in list(self.ledger.respites):
            respite.conditions = self._standing(respite.conditions)
            if not self._goes(respite.cause):
                continue
            self.ledger.respites.remove(respite)
            if self.character.alive:
                for condition in respite.conditions:
                    self._restore(condition)
            elif self.ledger.death:
                self.ledger.death.conditions += respite.conditions

    def _rads(self) -> None:
        character = self.character
        owed_before = list(character.owed)
        for due in list(self.ledger.rads):
            if due.key in self.voided or self._goes(due.cause):
                self.ledger.rads.remove(due)
                if due.owed and due.table in character.owed:
                    character.owed.remove(due.table)
                    self._tell(f"no longer owes a roll, {due.table.label}")
            elif not due.owed and self._goes(due.settled_by):
                if character.alive:
                    due.owed = True
                    due.settled_by = None
                    character.owed.append(due.table)
                    self._list(f"owes a roll again, {due.table.label}")
                else:
                    due.settled_by = self.ledger.death.cause if self.ledger.death else None
        if character.owed != owed_before:
            rad.remind(self.play, character)

    def _injuries(self) -> None:
        for injury in list(self.character.injuries):
            if self._goes(injury.cause):
                self.character.injuries.remove(injury)
                self._tell(f"no longer bears {injury.name}", from_sheet=True)

    def _horrors(self) -> None:
        for record in list(self.character.horrors):
            kept = [step for step in record.history if not self._goes(step.cause)]
            if len(kept) == len(record.history):
                continue
            had_badge = record.badge
            was_fractured = record.fractured
            horror.rewrite(self.character, record, kept)
            what = "the exposure"
            if was_fractured and not record.fractured:
                what = "the fracture"
            elif had_badge and not record.badge:
                what = "the exposure, with the badge"
            name = horror.ALL[record.horror - 1].name
            self._list(f"{what} from {name} is taken back")
            # The card does not say which, since later secret tests may have a part in that.
            self.play.note_on_sheet(self.character, f"{self.character} never faced that horror.")

    def _disarms(self) -> None:
        """What someone has picked up since stays theirs."""
        character = self.character
        for name, cause in list(self.ledger.disarms.items()):
            if not self._goes(cause):
                continue
            del self.ledger.disarms[name]
            own = (x for x in litter.around(self.play, character) if x.owner == character.id)
            if lying := next((x for x in own if x.item.name == name), None):
                litter.pick_up(self.play, character, lying)
                self._tell(f"the {name} is back in hand")


def _are_alike(first: Condition, second: Condition) -> bool:
    keys = ("name", "other", "note", "applies_to")
    return all(getattr(first, key) == getattr(second, key) for key in keys)


def _number(wound: Wound) -> int:
    return wound.landing.number if wound.landing else 0
