"""The characters that one command has in reach, and their scenes."""

from collections import defaultdict
from collections.abc import Iterable

from bot.rules.core import equipment
from bot.rules.model.character import Character, Scene
from bot.rules.model.tables import Tables
from bot.store import records
from bot.store.overview import Overview
from bot.store.sql import Sql


class Cast(dict[int, Character]):
    """Characters by id, each parsed when it is first looked up.

    Most commands touch only two fighters of a scene.
    """

    def __init__(self, seen: Overview, tables: Tables) -> None:
        super().__init__()
        self.tables = tables
        self.scenes: dict[int, Scene] = {}
        self.stored: dict[int, str] = {}
        """The document of each one that has been fetched, as it was then."""
        self._seen = seen
        self._unread: dict[int, str] = {}
        self._links: dict[int, set[int]] = defaultdict(set)
        for entry in seen.roster.values():
            for other in entry.links.split():
                self._links[entry.id].add(int(other))
                self._links[int(other)].add(entry.id)

    def __missing__(self, character_id: int) -> Character:
        character = records.parse(Character, self._unread[character_id])
        equipment.follow_catalog(character, self.tables)
        self.admit(character)
        return character

    def admit(self, character: Character) -> None:
        """Bring a character into play, in place of whatever is stored under its id."""
        self._unread.pop(character.id, None)
        self[character.id] = character
        if character.fighter and character.fighter.scene in self._seen.scenes:
            self.scene(character.fighter.scene)
        # A hold, a guard or an aim is written on one of its two ends, and binds both.
        self._read_all(self._links.get(character.id, ()))

    def _read_all(self, ids: Iterable[int]) -> None:
        for character_id in ids:
            if character_id in self._unread:
                self.__missing__(character_id)

    def scene(self, scene_id: int) -> Scene:
        if scene_id not in self.scenes:
            self.scenes[scene_id] = records.parse(Scene, self._seen.scenes[scene_id].doc)
        return self.scenes[scene_id]

    def muster(self, scene: Scene) -> None:
        self._read_all([one for one in self._unread if self._seen.roster[one].scene == scene.id])

    async def fetch(self, sql: Sql, server_id: int, ids: list[int]) -> None:
        """Have these ready to look up, with everyone that the rules could reach from them."""
        if self.stored.keys() >= set(ids):
            return
        missing = self._within_reach(ids) - self.stored.keys()
        docs = {one: doc for one, doc in self._seen.fighters.items() if one in missing}
        if further := missing - docs.keys():
            docs |= await records.character_docs(sql, server_id, further)
        self.stored |= docs
        self._unread |= docs

    def _within_reach(self, ids: Iterable[int]) -> set[int]:
        """These, their scenes' fighters and anyone linked to them, and so on from those."""
        roster = self._seen.roster
        found: set[int] = set()
        more = roster.keys() & ids
        while more:
            found |= more
            scenes = {roster[one].scene for one in more} - {None}
            mates = {entry.id for entry in roster.values() if entry.scene in scenes}
            linked = {other for one in more for other in self._links.get(one, ())}
            more = ((mates | linked) & roster.keys()) - found
        return found
