"""/undo, and the Undo button."""

from bot.context import secrecy
from bot.context.desk import Desk
from bot.context.journal_entry import IMAGES, Entry, Heard, Image, Key, digest
from bot.context.request import Request, Voice
from bot.rules.actions import resolve
from bot.rules.model import events as ev
from bot.rules.model.character import Character, Scene
from bot.store import journal, records
from bot.text.refusal import Refusal
from bot.usecases.log import SEARCHED


class Undo(Request):
    voice = Voice.STAGE

    this: bool = False
    """On a card's button: only that card's command may be undone."""

    async def run(self, desk: Desk) -> None:
        row = await self._newest(desk)
        if row is None:
            raise Refusal("There is nothing to undo here.")
        command = row.command
        if self.this and desk.pressed and command != desk.pressed[0].command:
            raise Refusal("Something has changed since. /undo goes back one command at a time.")
        docs: dict[Key, str | None] = {}
        desk.intent.stage, desk.intent.restored = row.scene or None, docs
        while True:
            entry = Entry.model_validate_json(row.doc)
            self._check_authority(desk, row, entry)
            for image in await images_of(desk, row.id):
                await _restore(desk, image, docs)
            journal.mark_undone(desk.sql, desk.caller.server, row)
            # Only a button's step can have more of its command beneath it.
            earlier = row.root and await _top(desk, row.scene)
            if not earlier or earlier.command != command:
                break
            row = earlier
        _announce(desk, await _as_last_told(desk, row, entry), whole=row.id == command)

    async def _newest(self, desk: Desk) -> journal.Row | None:
        caller = desk.caller
        if self.this and desk.pressed:
            stacks, channel = (desk.pressed[0].scene,) * 2, None
        elif caller.in_dm:
            stacks, channel = (desk.here or 0, 0), caller.channel
        else:
            stacks, channel = (desk.thread_scene or 0,) * 2, caller.channel
        row = await journal.newest_undoable(desk.sql, caller.server, stacks, channel)
        # A command made here may belong to a scene's stack, which only unwinds from its top.
        return await _top(desk, row.scene) if row and row.scene not in stacks else row

    def _check_authority(self, desk: Desk, row: journal.Row, entry: Entry) -> None:
        if desk.is_gm:
            return
        # Someone who has stopped being a GM has no more say over what they did as one.
        gms_own = entry.heard is Heard.NOTHING or desk.caller.in_dm
        if row.user != desk.caller.user or gms_own:
            raise Refusal(
                "You can undo only your own latest command, until someone else changes "
                "something. Ask the GM to go further."
            )
        if entry.rolled:
            raise Refusal("Dice were rolled for that, so only the GM can undo it.")


async def _top(desk: Desk, stack: int) -> journal.Row | None:
    return await journal.newest_undoable(desk.sql, desk.caller.server, (stack, stack))


async def images_of(desk: Desk, entry_id: int) -> list[Image]:
    """The before-images of an entry, if it changed anything and they are still kept."""
    changes = await journal.changes(desk.sql, desk.caller.server, entry_id)
    return IMAGES.validate_json(changes) if changes.startswith("[") else []


async def _as_last_told(desk: Desk, row: journal.Row, entry: Entry) -> Entry:
    """A secret that has since been revealed is undone as openly as it was told."""
    if entry.heard is Heard.ALL:
        return entry
    rows = await journal.latest(desk.sql, desk.caller.server, row.scene, SEARCHED)
    steps = (Entry.model_validate_json(step.doc) for step in rows if step.root == row.id)
    return next((step for step in steps if step.events[:1] == entry.events[:1]), entry)


async def _restore(desk: Desk, image: Image, docs: dict[Key, str | None]) -> None:
    play = desk.play
    if image.kind == "character":
        await desk.cast.fetch(desk.sql, desk.caller.server, [image.id])
    elif image.id not in desk.scene_rows:
        desk.scene_rows |= await records.scene(desk.sql, desk.caller.server, image.id)
        desk.places |= {scene_id: row.place for scene_id, row in desk.scene_rows.items()}
    if digest(docs.get(image.key, desk.stored(image.key))) != image.after:
        raise Refusal(
            "That cannot be undone, because something that it changed has since been changed "
            "from elsewhere. Undo that first if you can, or correct it with /heal or /gm set."
        )
    docs[image.key] = image.before
    if image.kind == "scene" and image.before:
        play.scenes[image.id] = Scene.model_validate_json(image.before)
    elif image.kind == "scene":
        play.scenes.pop(image.id, None)
        desk.intent.removed_scenes.append(image.id)
        desk.intent.trackers.add(image.id)
    elif image.before:
        desk.cast.admit(Character.model_validate_json(image.before))
        desk.removed.pop(image.id, None)
    else:
        desk.remove(play.characters[image.id])


def _announce(desk: Desk, undone: Entry, *, whole: bool) -> None:
    """The notice is heard by those who heard the command, and tells them no more than it did."""
    play = desk.play
    heard = secrecy.audible(undone.events, undone.veils, undone.heard)
    secret = undone.heard is Heard.NOTHING or not heard
    beats = [e for e in (undone.events if secret else heard) if isinstance(e, ev.Began)]
    what = next((beat.text for beat in beats if not beat.aside), "the passing of a turn")
    desk.intent.heard = Heard.NOTHING if secret else Heard.ALL
    desk.intent.veils = undone.veils
    play.begin(f"Undone: {what}" if whole else f"Undone: the last step of {what}")
    play.note(f"{desk.caller.name} took it back, and everything stands as it did before.")
    restored = sorted(one for kind, one in desk.intent.restored or () if kind == "character")
    for character in map(play.find, restored):
        if character and character.pending:
            resolve.ask_again(play, character)
        if character and character.owed:
            play.emit(ev.Owed(who=str(character), table=character.owed[0]))
