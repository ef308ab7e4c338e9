"""The records that one command has loaded, and saving those that it changed."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import cast

from bot.context.site_shelf import SiteShelf
from bot.formats import uploads
from bot.rules.actions.book import catalog
from bot.rules.actions.parts.action import Action
from bot.rules.core import equipment
from bot.rules.core.play import Play
from bot.rules.ground import cache
from bot.rules.model import limits
from bot.rules.model.belongings import Party
from bot.rules.model.character import Character, Scene
from bot.rules.model.dice import Dice
from bot.rules.model.rulebook import Rulebook
from bot.rules.model.tables import Replacements, Tables, stock_tables, with_replacements
from bot.rules.model.visits import Site
from bot.store import campaigns, maps, records
from bot.store.errors import reading
from bot.store.overview import Overview
from bot.store.records import Key, Listing, Place, Record, SceneRow, ServerRow
from bot.store.settings import Settings
from bot.store.sql import Scope
from bot.text.refusal import Refusal
from bot.views.journal_entry import Image, digest

_NO_PARTY = Party()


@lru_cache(maxsize=256)
def _tables(replacements: str) -> Tables:
    return stock_tables() if replacements == "{}" else with_replacements(json.loads(replacements))


@lru_cache(maxsize=256)
def _rulebook(replacements: str) -> Rulebook[Action]:
    return catalog.rulebook_for(_tables(replacements))


class MapNotReady(Exception):
    """The command must let go of the lock, call `make_ready` with these arguments, and rerun."""


async def make_ready(campaign: int, layout: str) -> None:
    with reading(campaign):
        await asyncio.to_thread(cache.floor_plan, layout)


class UnitOfWork:
    """Rules change the records in `play`. Nothing is written until `save`."""

    def __init__(self, store: Scope, dice: Dice, seen: Overview) -> None:
        self.store = store
        self.holds_the_lock = False
        self.changed_scenes: set[int] = set()
        """Once it is saved: those whose live messages may no longer show the truth."""
        self.roster = seen.roster
        """Every character, as it was listed when the command began."""
        with reading(store.id):
            self.settings = Settings.model_validate_json(seen.server.settings)
            rulebook = _rulebook(seen.server.replacements)
            party = Party.model_validate_json(seen.server.party)
        self.places: dict[int, Place] = {}
        self.removed: dict[int, Character] = {}
        self._server = seen.server
        self._serial, self._replacements = seen.server.serial, seen.server.replacements
        self._guild, self._loaded_settings = seen.guild, self.settings.model_dump_json()
        self._links, self._stored_links = dict[int, int](), dict[int, int]()
        self._has_links = False
        self._stored: dict[Key, str] = {}
        self._restored: dict[Key, str | None] = {}
        self.play = Play(
            _tables(self._replacements), dice, self._new_id, rulebook=rulebook, party=party
        )
        self.sites = SiteShelf(store, self.play.sites)
        self.play.command = seen.next_entry
        self.play.margin_beats_armor = self.settings.margin_beats_armor
        self._admit_scenes(seen.scenes)
        self.running = [scene_id for scene_id, row in seen.scenes.items() if not row.ended]

    def _new_id(self) -> int:
        self._serial += 1
        return self._serial

    @property
    def replacements(self) -> Replacements:
        return dict(json.loads(self._replacements))

    def replace_tables(self, replacements: Replacements) -> None:
        self._replacements = json.dumps(replacements)
        self.play.tables = _tables(self._replacements)
        self.play.rulebook = _rulebook(self._replacements)

    def _read(self, kind: type[Record], doc: str) -> Record:
        with reading(self.store.id):
            record = cast("Record", kind.model_validate_json(doc))
        if isinstance(record, Character):
            equipment.follow_catalog(record, _tables(self._server.replacements))
        return record

    def _admit_scenes(self, rows: dict[int, SceneRow]) -> None:
        for scene_id, row in rows.items():
            self.play.scenes[scene_id] = self._read(Scene, row.doc)
            self.places[scene_id] = row.place
            self._stored["scene", scene_id] = row.doc

    async def load(self, ids: Iterable[int]) -> list[Character]:
        """Those of these that exist. Everyone that a rule could reach from them comes too."""
        wanted = list(ids)
        if unread := [one for one in wanted if ("character", one) not in self._stored]:
            reach = _within_reach(self.roster, unread)
            missing = [one for one in reach if ("character", one) not in self._stored]
            for character_id, doc in (await records.character_docs(self.store, missing)).items():
                self.play.characters[character_id] = self._read(Character, doc)
                self._stored["character", character_id] = doc
            for scene_id in {self.roster[one].scene for one in missing}:
                await self.load_map(self.play.scenes.get(scene_id or 0))
        return [character for character in map(self.play.find, wanted) if character]

    async def load_scene(self, scene_id: int) -> Scene | None:
        """A scene, running or ended, with its fighters."""
        if ("scene", scene_id) not in self._stored:
            self._admit_scenes(await records.scene(self.store, scene_id))
        await self.load(entry.id for entry in self.roster.values() if entry.scene == scene_id)
        await self.load_map(scene := self.play.scenes.get(scene_id))
        return scene

    async def load_company(self) -> None:
        """Load the rest of any scene that a record has been put into, as a redo may do."""
        fighters = (character.fighter for character in self.play.characters.values())
        for scene_id in {fighter.scene for fighter in fighters if fighter}:
            await self.load_scene(scene_id)

    async def load_map(self, scene: Scene | None) -> None:
        """A scene's map, and the site that it is visiting."""
        if scene and scene.site:
            await self.sites.load(scene.site)
        if scene and scene.map and await self._load_layout(scene.map.key):
            with reading(self.store.id):
                self.play.map_of(scene)

    async def load_site(self, site_id: int) -> Site | None:
        """A site, with its map."""
        if site := await self.sites.load(site_id):
            await self._load_layout(site.remains.map.key)
        return site

    async def _load_layout(self, key: str) -> bool:
        """Returns whether it has only now been loaded."""
        if layout := key not in self.play.layouts and await maps.layout(self.store, key):
            await self.admit_layout(key, layout)
        return bool(layout)

    async def admit_layout(self, key: str, layout: str) -> None:
        """Put a map in play. A large one's geometry is worked out off the event loop.

        Raises:
            MapNotReady: If that would keep other commands waiting for the write lock.
        """
        if not cache.is_ready(layout):
            if self.holds_the_lock:
                raise MapNotReady(self.store.id, layout)
            await make_ready(self.store.id, layout)
        self.play.layouts[key] = layout

    @property
    def has_room(self) -> bool:
        """For another character."""
        return len({*self.roster, *self.play.characters} - {*self.removed}) < limits.CHARACTERS

    def add(self, character: Character) -> Character:
        """One with no id yet is given one."""
        if not self.has_room:
            raise Refusal(
                f"A campaign holds {limits.CHARACTERS} characters. Make room with /sheet delete "
                "or /npc remove."
            )
        character.id = character.id or self.play.new_id()
        self.play.characters[character.id] = character
        return character

    def bring_to_life(self, foe: Character) -> Character:
        """Add one that has been in a site's plan all along, and so counts as listed, unknown."""
        self.add(foe)
        self.roster[foe.id] = Listing.of(foe)._replace(secret=True)
        return foe

    def remove(self, character: Character) -> None:
        self.removed[character.id] = self.play.characters.pop(character.id)

    async def add_scene(self, scene: Scene, place: Place) -> None:
        if sum(not one.ended for one in self.play.scenes.values()) >= limits.SCENES:
            raise Refusal(
                f"A campaign runs {limits.SCENES} scenes at once. End one with /scene end."
            )
        self.play.scenes[scene.id], self.places[scene.id] = scene, place
        await records.save_place(self.store, place)

    async def load_links(self) -> dict[int, int]:
        """Each linked channel of the server, with its campaign. Changes to it are saved."""
        if not self._has_links:
            self._links = await campaigns.links(self.store.unscoped, self._guild)
            self._stored_links, self._has_links = dict(self._links), True
        return self._links

    @property
    def _party(self) -> str:
        return "{}" if self.play.party == _NO_PARTY else self.play.party.model_dump_json()

    def _others(self, *, stored: bool) -> dict[Key, str]:
        """The documents that are neither characters nor scenes, as stored or as they are now."""
        settings = Settings.model_validate_json(self._loaded_settings) if stored else self.settings
        links = self._stored_links if stored else self._links
        return {
            # Standing threads are Discord's doing, and no command's.
            ("settings", 0): settings.model_dump_json(exclude={"standing_threads"}),
            ("tables", 0): self._server.replacements if stored else self._replacements,
            ("party", 0): self._server.party if stored else self._party,
            **{("link", channel): str(campaign) for channel, campaign in links.items()},
        }

    async def restore(self, image: Image) -> bool:
        """Put a record back to the letter, unless it has changed since the image's command."""
        if image.kind == "site":
            return await self.sites.restore(image)
        if image.kind == "scene":
            await self.load_scene(image.id)
            if place := await records.place(self.store, image.id):
                self.places[image.id] = place  # It outlives a scene that was undone.
        elif image.kind == "character":
            await self.load([image.id])
        elif image.kind == "link":
            await self.load_links()
        now = self._stored | self._restored | self._others(stored=False)
        if digest(now.get(image.key)) != image.after:
            return False
        if image.kind in {"character", "scene"}:
            self._restore_record(image)
            self.play.grounds.clear()
            await self.load_map(self.play.scenes.get(image.id))
        elif image.kind == "link":
            self._links.pop(image.id, None)
            self._links |= {image.id: int(image.before)} if image.before else {}
        elif image.kind == "party":
            self.play.party = Party.model_validate_json(image.before or "{}")
        elif image.kind == "tables":
            self.replace_tables(json.loads(image.before or "{}"))
        else:
            threads = self.settings.standing_threads
            self.settings = Settings.model_validate_json(image.before or "{}")
            self.settings.standing_threads = threads
        return True

    def is_as_left(self, image: Image) -> bool:
        """Whether a loaded record still stands as the command of this image left it."""
        return digest(self._stored.get(image.key)) == image.after

    def _restore_record(self, image: Image) -> None:
        self._restored[image.key] = image.before
        if image.kind == "scene" and image.before:
            self.play.scenes[image.id] = self._read(Scene, image.before)
        elif image.kind == "scene":
            del self.play.scenes[image.id]
        elif image.before:
            self.play.characters[image.id] = self._read(Character, image.before)
            self.removed.pop(image.id, None)
        else:
            self.remove(self.play.characters[image.id])

    @property
    def listings(self) -> dict[int, Listing]:
        """The roster as it stands now."""
        loaded = {one.id: Listing.of(one) for one in self.play.characters.values()}
        return {k: v for k, v in self.roster.items() if k not in self.removed} | loaded

    def _changed(self, key: Key, record: Character | Scene) -> str | None:
        """The document to write, if there is one."""
        doc, stored = record.model_dump_json(), self._restored.get(key) or self._stored.get(key)
        # Reading fills in defaults and follows the catalog, and that alone is no change.
        if stored and (doc == stored or record == self._read(type(record), stored)):
            return self._restored.get(key)
        with uploads.located(f"{record.name} cannot be saved"):
            type(record).model_validate_json(doc)  # What cannot be read back is never written.
        return doc

    async def save(self) -> list[Image]:
        """Write what has changed, and return what undo would need."""
        play = self.play
        present: dict[Key, Character | Scene] = {
            **{("character", one.id): one for one in play.characters.values()},
            **{("scene", one.id): one for one in play.scenes.values()},
        }
        docs = {key: doc for key, one in present.items() if (doc := self._changed(key, one))}
        gone = [key for key in self._stored if key not in present]
        await records.save(self.store, [(present[key], doc) for key, doc in docs.items()])
        await records.delete(self.store, gone)
        touched = [*docs, *gone]
        made = {key: doc for key, doc in docs.items() if key not in self._stored}
        images = [
            Image(*key, self._stored.get(key), digest(docs.get(key)), made.get(key))
            for key in touched
        ]
        sites = await self.sites.save()
        images += [*sites, *await self._save_the_rest()]
        touched += [image.key for image in sites]
        scenes = {scene for key in touched for scene in self._scenes_showing(key) if scene}
        self.changed_scenes |= scenes | set(self.running if self._tables_changed else ())
        return images

    @property
    def _tables_changed(self) -> bool:
        return self._replacements != self._server.replacements

    async def _save_the_rest(self) -> list[Image]:
        settings = self.settings.model_dump_json()
        if settings == self._loaded_settings:
            settings = self._server.settings
        if (
            row := ServerRow(self._serial, settings, self._replacements, self._party)
        ) != self._server:
            await records.save_server(self.store, row)
        if row[1:] == self._server[1:] and self._links == self._stored_links:
            return []
        before, after = self._others(stored=True), self._others(stored=False)
        changed = [key for key in before | after if before.get(key) != after.get(key)]
        for channel in (record_id for kind, record_id in changed if kind == "link"):
            await campaigns.link(
                self.store.unscoped, self._guild, channel, self._links.get(channel)
            )
        return [
            Image(*key, before.get(key), digest(after.get(key)), after.get(key)) for key in changed
        ]

    def _scenes_showing(self, key: Key) -> list[int | None]:
        kind, record_id = key
        if kind == "scene":
            return [record_id]
        if kind == "site":
            return [scene.id for scene in self.play.scenes.values() if scene.site == record_id]
        before, after = self.roster.get(record_id), self.play.find(record_id)
        return [before.scene if before else None, Listing.of(after).scene if after else None]


def _within_reach(roster: dict[int, Listing], ids: Iterable[int]) -> set[int]:
    """These, their scenes' fighters and anyone linked to them, and so on from those."""
    # A hold, a guard or an aim is written on one of its two ends, and binds both.
    links: dict[int, set[int]] = defaultdict(set)
    for entry in roster.values():
        for other in map(int, entry.links.split()):
            links[entry.id].add(other)
            links[other].add(entry.id)
    found: set[int] = set()
    more = roster.keys() & ids
    while more:
        found |= more
        scenes = {roster[one].scene for one in more} - {None}
        mates = {entry.id for entry in roster.values() if entry.scene in scenes}
        linked = {other for one in more for other in links[one]}
        more = ((mates | linked) & roster.keys()) - found
    return found
