"""One command's view of one server: what it has loaded, and what it will save."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from json import dumps, loads

from bot.context.caller import Caller, Settings
from bot.context.cast import Cast
from bot.context.journal_entry import Entry, Heard, Image, Key, Offer, Veil, digest
from bot.formats import uploads
from bot.rules.core.play import Play
from bot.rules.model import limits
from bot.rules.model.character import Character, Scene
from bot.rules.model.dice import Dice, Hand
from bot.rules.model.tables import Replacements, Tables, stock_tables, with_replacements
from bot.store import journal, overview, records
from bot.store.records import Listing, Place
from bot.store.sql import Sql
from bot.text.refusal import Refusal


@lru_cache(maxsize=256)
def _tables(replacements: str) -> Tables:
    return stock_tables() if replacements == "{}" else with_replacements(loads(replacements))


@dataclass
class Intent:
    """What a use case wants said and offered, beyond the events that the rules reported."""

    stage: int | None = None
    """The scene that the result belongs to."""
    heard: Heard | None = None
    """Overrides what the request's voice implies."""
    public_report: bool = False
    offers: list[Offer] = field(default_factory=list)
    private_offers: list[Offer] = field(default_factory=list)
    pings: dict[int, str] = field(default_factory=dict)
    whisper_to: int | None = None
    veils: dict[int, Veil] = field(default_factory=dict)
    """For events from an earlier entry: the veils that they were made under."""
    echo: bool = False
    """Whether the events have been told before, with their buttons and pings."""
    repost: bool = False
    discreet: bool = False
    """Whether the options typed must not be seen. Discord shows them on a public reply."""
    trackers_elsewhere: list[tuple[int, int]] = field(default_factory=list)
    restored: dict[Key, str | None] | None = None
    """For an undo: the only documents to be written, which go back exactly as they were."""
    removed_scenes: list[int] = field(default_factory=list)
    journaled: bool = True
    trackers: set[int] = field(default_factory=set)


class _Serial:
    def __init__(self, last: int) -> None:
        self.last = last

    def next(self) -> int:
        self.last += 1
        return self.last


class Desk:
    """Nothing that it holds refers back to it, so it is freed without the garbage collector."""

    def __init__(self, sql: Sql, caller: Caller, dice: Dice, seen: overview.Overview) -> None:
        self.sql, self.caller, self.server = sql, caller, seen.server
        self.roster, self.scene_rows = seen.roster, seen.scenes
        self.settings = Settings.model_validate_json(seen.server.settings)
        self.is_gm = self.settings.is_gm(caller)
        self._serial = _Serial(seen.server.serial)
        cast = self.cast = Cast(seen, _tables(seen.server.replacements))
        self.play = Play(cast.tables, dice, self._serial.next, cast, cast.scenes, cast.muster)
        self.play.margin_beats_armor = self.settings.margin_beats_armor
        self.intent = Intent()
        self.pressed: tuple[journal.Row, Entry] | None = None
        self.removed: dict[int, Character] = {}
        self.places = {scene_id: row.place for scene_id, row in seen.scenes.items()}
        self._stored_server = seen.server

    @classmethod
    async def open(
        cls, sql: Sql, caller: Caller, dice: Dice, *, scene: int | None = None
    ) -> "Desk":
        seen = await overview.read(
            sql, caller.server, caller.user, caller.interaction, caller.channel, scene
        )
        return cls(sql, caller, dice, seen)

    @property
    def tables(self) -> Tables:
        return self.play.tables

    @property
    def replacements(self) -> Replacements:
        return dict(loads(self.server.replacements))

    def replace_tables(self, replacements: Replacements) -> None:
        self.server = self.server._replace(replacements=dumps(replacements))
        self.play.tables = self.cast.tables = _tables(self.server.replacements)

    def save_settings(self) -> None:
        self.server = self.server._replace(settings=self.settings.model_dump_json())

    def require_gm(self, what: str = "That") -> None:
        if not self.is_gm:
            raise Refusal(f"{what} is for the GM. Ask them, or see who they are with /setup.")

    def controls(self, character: Character | Listing) -> bool:
        return self.is_gm or character.player == self.caller.user

    def take_dice(self, text: str, roller: Character | None) -> None:
        if not text:
            return
        if not (self.is_gm or self.settings.player_dice):
            raise Refusal(
                "Only a GM can enter dice here. Leave the dice option out, or ask for "
                "/setup player_dice:True."
            )
        self.play.hand = Hand.read(text)
        if not self.is_gm:
            self.play.hand.only_for = roller.id if roller else None

    @cached_property
    def running(self) -> list[int]:
        return [scene_id for scene_id, row in self.scene_rows.items() if not row.ended]

    @cached_property
    def thread_scene(self) -> int | None:
        """The latest scene held in this very thread, even if it has ended."""
        here = [row for row in self.scene_rows.values() if row.place.thread == self.caller.channel]
        return (
            max(here, key=lambda row: (not row.ended, row.place.scene)).place.scene
            if here
            else None
        )

    @property
    def here(self) -> int | None:
        """The running scene that the caller is speaking in: this thread's, or a DM's pick."""
        if not self.caller.in_dm:
            return self.thread_scene if self.thread_scene in self.running else None
        return self.server.seat_scene if self.server.seat_scene in self.running else self.only_scene

    @property
    def only_scene(self) -> int | None:
        return self.running[0] if len(self.running) == 1 else None

    @property
    def at_hand(self) -> int | None:
        """The scene that the command has turned out to concern, or else the caller's."""
        return self.intent.stage or self.here

    @property
    def home(self) -> int | None:
        """The channel that the caller plays in. For a DM, the one that they last played in."""
        return self.server.seat_channel if self.caller.in_dm else self.caller.text_channel

    def scene(self, scene_id: int) -> Scene:
        """A scene's own record, without its fighters."""
        return self.cast.scene(scene_id)

    async def load_scene(self, scene_id: int) -> Scene:
        await self.load(entry.id for entry in self.roster.values() if entry.scene == scene_id)
        return self.scene(scene_id)

    async def load(self, ids: Iterable[int]) -> list[Character]:
        """Read characters, and fetch everyone that the rules could reach from them."""
        wanted = list(ids)
        await self.cast.fetch(self.sql, self.caller.server, wanted)
        return [character for character in map(self.play.find, wanted) if character]

    def add(self, character: Character) -> Character:
        kept = len(self.roster) - len(self.removed) + len(self.play.characters.keys() - self.roster)
        if kept >= limits.CHARACTERS:
            raise Refusal(
                f"A server holds {limits.CHARACTERS} characters. Make room with /sheet delete "
                "or /npc remove."
            )
        character.id = self.play.new_id()
        self.play.characters[character.id] = character
        return character

    def remove(self, character: Character) -> None:
        self.removed[character.id] = self.play.characters.pop(character.id)

    def add_scene(self, scene: Scene, place: Place) -> None:
        self.play.scenes[scene.id], self.places[scene.id] = scene, place
        records.save_place(self.sql, self.caller.server, place)

    def stored(self, key: Key) -> str | None:
        kind, record_id = key
        if kind == "character":
            return self.cast.stored.get(record_id)
        return self.scene_rows[record_id].doc if record_id in self.scene_rows else None

    def _new_document(self, key: Key, record: Character | Scene) -> str | None:
        restored = self.intent.restored
        doc = record.model_dump_json() if restored is None else restored.get(key)
        if doc is None or doc == self.stored(key):
            return None
        if restored is None:
            with uploads.located(f"{record.name} cannot be saved"):
                type(record).model_validate_json(doc)  # What cannot be read back is never written.
        return doc

    def save(self) -> list[Image]:
        """Write whatever differs from what was read, and return its before-images."""
        server = self.caller.server
        images: list[Image] = []

        def changed(key: Key, record: Character | Scene) -> str | None:
            if doc := self._new_document(key, record):
                images.append(Image(*key, self.stored(key), digest(doc)))
            return doc

        play = self.play
        characters = [
            (one, doc)
            for one in play.characters.values()
            if (doc := changed(("character", one.id), one))
        ]
        scenes = [
            (one, doc) for one in play.scenes.values() if (doc := changed(("scene", one.id), one))
        ]
        gone = [one for one in self.removed if one in self.cast.stored]
        images += [Image("character", one, self.cast.stored[one], None) for one in gone]
        records.save_characters(self.sql, server, characters)
        records.delete_characters(self.sql, server, gone)
        records.save_scenes(self.sql, server, scenes)
        records.delete_scenes(self.sql, server, self.intent.removed_scenes)
        if (row := self.server._replace(serial=self._serial.last)) != self._stored_server:
            records.save_server(self.sql, server, row)
        self.intent.trackers |= {scene.id for scene, _ in scenes}
        self.intent.trackers |= {one.fighter.scene for one, _ in characters if one.fighter}
        left = (self.roster.get(image.id) for image in images if image.kind == "character")
        self.intent.trackers |= {entry.scene for entry in left if entry and entry.scene}
        return images
