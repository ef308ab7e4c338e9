"""The sites that one command has loaded, and saving those that it replaced."""

from functools import lru_cache

from bot.formats import uploads
from bot.rules.model.visits import Site
from bot.store import sites
from bot.store.errors import reading
from bot.store.sql import Scope
from bot.views.journal_entry import Image, digest


@lru_cache(maxsize=32)
def _read(doc: str) -> Site:
    """A site is never changed in place, so every command of a visit shares one reading."""
    return Site.model_validate_json(doc)


class SiteShelf:
    """`in_play` is what the rules see. A site is changed by putting another there."""

    def __init__(self, store: Scope, in_play: dict[int, Site]) -> None:
        self._store = store
        self._in_play = in_play
        self._stored: dict[int, str | None] = {}
        self._unchanged: dict[int, tuple[Site, str]] = {}
        """Each as it was read or restored, with that text."""

    async def names(self) -> dict[int, str]:
        """Of all the campaign's sites, as they stand now."""
        listed = await sites.names(self._store)
        unloaded = {key: name for key, name in listed.items() if key not in self._stored}
        return dict(
            sorted((unloaded | {k: site.name for k, site in self._in_play.items()}).items())
        )

    async def load(self, site_id: int) -> Site | None:
        if site_id not in self._stored and site_id not in self._in_play:
            self._stored[site_id] = await sites.doc(self._store, site_id)
            self._put(site_id, self._stored[site_id])
        return self._in_play.get(site_id)

    def _put(self, site_id: int, doc: str | None) -> None:
        self._in_play.pop(site_id, None)
        if doc:
            with reading(self._store.id):
                self._in_play[site_id] = _read(doc)
            self._unchanged[site_id] = self._in_play[site_id], doc

    def _doc(self, site_id: int) -> str | None:
        if not (site := self._in_play.get(site_id)):
            return None
        read, doc = self._unchanged.get(site_id, (None, ""))
        return doc if site is read or site == read else site.model_dump_json()

    async def restore(self, image: Image) -> bool:
        """Put a site back, unless it has changed since the image's command."""
        await self.load(image.id)
        if is_as_left := digest(self._doc(image.id)) == image.after:
            self._put(image.id, image.before)
        return is_as_left

    async def save(self) -> list[Image]:
        images = []
        for site_id in sorted({*self._stored, *self._in_play}):
            before, after = self._stored.get(site_id), self._doc(site_id)
            if after == before:
                continue
            if after:
                site = self._in_play[site_id]
                with uploads.located(f"{site.name} cannot be saved"):
                    _read(after)  # What cannot be read back is never written.
                await sites.save(self._store, site, after)
            else:
                await sites.delete(self._store, site_id)
            images.append(Image("site", site_id, before, digest(after), None if before else after))
        return images
