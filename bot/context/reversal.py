"""Putting records back as they were, for undo, redo and rewind."""

from collections import Counter

from bot.context.context import Context
from bot.rules.actions import resolve
from bot.rules.core import states
from bot.rules.model import events as ev
from bot.store import aging, journal
from bot.store.errors import reading
from bot.store.records import Listing
from bot.text.names import fold
from bot.text.refusal import Refusal
from bot.views import secrecy
from bot.views.journal_entry import IMAGES, Entry, Heard, Image

_WAY_ON = "Undo that first if you can, or correct it with /heal or /gm set."


def require_recent(row: journal.Row) -> None:
    """Refuse to take back an entry that has aged."""
    if row.aged:
        raise Refusal(
            f"That is over {aging.UNDO_DAYS} days old, which is too old to undo, rewind or void. "
            "A GM can correct it with /heal or /gm set."
        )


async def images_of(ctx: Context, entry_id: int) -> list[Image]:
    """The before-images of an entry, if it changed anything and they are still kept."""
    changes = await journal.changes(ctx.work.store, entry_id)
    with reading(ctx.campaign):
        return [] if changes is None else IMAGES.validate_json(changes)


async def restore(ctx: Context, rows: list[journal.Row]) -> list[Image]:
    """Reverse these entries, the newest first, or refuse if the result would not hold together."""
    gms = ctx.work.settings.gms, ctx.work.settings.gm_role
    images = [image for row in rows for image in await images_of(ctx, row.id)]
    for image in images:
        if not await ctx.work.restore(image):
            raise Refusal(
                "That cannot be undone, because something that it changed has since been changed "
                f"from elsewhere. {_WAY_ON}"
            )
    changes_gms = gms != (ctx.work.settings.gms, ctx.work.settings.gm_role)
    if (changes_gms or any(one.kind == "link" for one in images)) and not ctx.caller.manages_server:
        raise Refusal("That changed the GMs or the channels, so it takes the Manage Server right.")
    _check_scenes(ctx)
    _check_names(ctx)
    await _check_sites(ctx, images)
    await drop_links_to_nobody(ctx)
    return images


def _check_scenes(ctx: Context) -> None:
    listings = ctx.work.listings
    for entry in listings.values():
        scene = ctx.play.scenes.get(entry.scene or 0)
        if entry.scene and (scene is None or scene.ended):
            who = "Someone" if entry.secret and not ctx.asker.is_gm else entry.name
            raise Refusal(f"{who} would be left in a scene that is over. {_WAY_ON}")
    for scene in ctx.play.scenes.values():
        for member in (member for turn in (scene.current, *scene.suspended) for member in turn):
            if member not in listings or listings[member].scene != scene.id:
                raise Refusal(f"The turn in {scene.name} would be nobody's. {_WAY_ON}")
    threads = Counter(
        ctx.work.places[scene.id].thread for scene in ctx.play.scenes.values() if not scene.ended
    )
    if any(thread and count > 1 for thread, count in threads.items()):
        raise Refusal("Another scene is running in that thread now. End it first.")


def _check_names(ctx: Context) -> None:
    def uses(roster: dict[int, Listing]) -> Counter[str]:
        return Counter(fold(entry.name) for entry in roster.values() if not entry.secret)

    before, after = uses(ctx.work.roster), uses(ctx.work.listings)
    for one in ctx.play.characters.values():
        if not one.secret and after[fold(one.name)] > max(1, before[fold(one.name)]):
            raise Refusal(
                f"That would make two characters called {one.name}. Rename the newer one first."
            )


async def _check_sites(ctx: Context, images: list[Image]) -> None:
    visited = Counter(x.site for x in ctx.play.scenes.values() if x.site and not x.ended)
    restored = {image.id for image in images if image.kind == "site"}
    if not (visited or restored):
        return
    names = await ctx.work.sites.names()
    if any(count > 1 or site not in names for site, count in visited.items()):
        raise Refusal("Another scene is exploring that site now, or it is gone. End that first.")
    if max(Counter(map(fold, names.values())).values(), default=1) > 1:
        raise Refusal("That would make two sites of one name. Rename the newer one first.")


async def drop_links_to_nobody(ctx: Context) -> None:
    present = {None, *ctx.work.listings}
    for one in list(ctx.play.characters.values()):
        states.remove(ctx.play, one, lambda old: old.other not in present, quietly=True)
    await ctx.work.load({other for one in ctx.play.characters.values() for other in one.links})


async def withdraw(ctx: Context, rows: list[journal.Row]) -> None:
    """Mark these as undone, with their later steps, such as a Reveal, and strike their cards."""
    first = {row.command: row.id for row in rows}
    steps = [
        step
        for command, since in first.items()
        for step in await journal.steps(ctx.work.store, command)
        if step.id >= since and not step.undone and step.scene == rows[0].scene
    ]
    ctx.response.correction.undoes = [step.id for step in steps]
    await journal.mark(ctx.work.store, ctx.response.correction.undoes, undone=True)
    await redraw(ctx, steps, undone=True)


async def redraw(ctx: Context, rows: list[journal.Row], *, undone: bool) -> None:
    """Undoing a void brings back the cards that it struck out."""
    for row in rows:
        ctx.response.correction.struck[row.id] = f"Undone by {ctx.caller.name}" if undone else ""
        entry = Entry.of(row)
        for step in await journal.steps(ctx.work.store, entry.voids) if entry.voids else []:
            ctx.response.correction.struck.setdefault(
                step.id, "" if undone else f"Voided by {entry.by}"
            )


async def as_last_told(ctx: Context, row: journal.Row) -> Entry:
    """A secret that has since been revealed is undone as openly as it was told."""
    steps = await journal.steps(ctx.work.store, row.command)
    return Entry.of(next((step for step in steps[::-1] if step.reveals == row.id), row))


def title(entry: Entry, *, whole: bool) -> str:
    """With `whole`, as the GM would hear it."""
    events = entry.events if whole else secrecy.audible(entry.events, entry.veils, entry.heard)
    beats = (event for event in events if isinstance(event, ev.Began))
    return next((beat.text for beat in beats if not beat.aside), "the passing of a turn")


def speak_of(ctx: Context, entry: Entry) -> str:
    """Name a command to those who heard it, and tell them no more than it did."""
    heard = secrecy.audible(entry.events, entry.veils, entry.heard)
    elsewhere = entry.apart and entry.place != ctx.caller.audience
    unheard_here = entry.place and not ctx.response.scene and entry.place != ctx.caller.audience
    secret = entry.heard is Heard.NOTHING or not heard or elsewhere or unheard_here
    ctx.response.heard = Heard.NOTHING if secret else Heard.ALL
    ctx.response.veils, ctx.response.stays_here = entry.veils, entry.apart
    return title(entry, whole=bool(secret))


def ask_again(ctx: Context, restored: list[Image]) -> None:
    """Offer afresh each choice or R.A.D. that is open again, since its buttons are spent."""
    play = ctx.play
    for character in map(play.find, sorted({x.id for x in restored if x.kind == "character"})):
        if character and character.pending:
            resolve.ask_again(play, character)
        if character and character.owed:
            play.emit(ev.Owed(who=str(character), table=character.owed[0]))
