"""The characters that one command has in reach."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from bot.rules.character import Character, Scene
from bot.store.records import Listing


class Cast(dict[int, Character]):
    """Characters by id, each parsed when it is first looked up.

    Most commands touch only two fighters of a scene.
    """

    def __init__(self, roster: Mapping[int, Listing], read: Callable[[str], Character]) -> None:
        super().__init__()
        self.unread: dict[int, str] = {}
        self._roster, self._read = roster, read
        self._links: dict[int, set[int]] = defaultdict(set)
        for entry in roster.values():
            for other in map(int, entry.links.split()):
                self._links[entry.id].add(other)
                self._links[other].add(entry.id)

    def __missing__(self, character_id: int) -> Character:
        character = self[character_id] = self._read(self.unread.pop(character_id))
        # A hold, a guard or an aim is written on one of its two ends, and binds both.
        self._read_all(self._links.get(character_id, ()))
        return character

    def _read_all(self, ids: Iterable[int]) -> None:
        for character_id in ids:
            if character_id in self.unread:
                self.__missing__(character_id)

    def muster(self, scene: Scene) -> None:
        self._read_all([one for one in self.unread if self._roster[one].scene == scene.id])

    def within_reach(self, ids: Iterable[int]) -> set[int]:
        """These, their scenes' fighters and anyone linked to them, and so on from those."""
        found: set[int] = set()
        more = self._roster.keys() & ids
        while more:
            found |= more
            scenes = {self._roster[one].scene for one in more} - {None}
            mates = {entry.id for entry in self._roster.values() if entry.scene in scenes}
            linked = {other for one in more for other in self._links.get(one, ())}
            more = ((mates | linked) & self._roster.keys()) - found
        return found
