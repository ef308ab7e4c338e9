"""/gm handout, and finding a handout again."""

from functools import partial

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, To, reply
from bot.context.request import Reading, Request, Sender, Text, Upload, UseCase, Voice, Whom
from bot.context.unit_of_work import UnitOfWork
from bot.formats import pictures
from bot.rules.model import limits
from bot.rules.model.character import PARTY
from bot.rules.model.events import Handed
from bot.rules.model.handouts import Handout
from bot.rules.model.vocabulary import Name
from bot.store import media
from bot.store.offer import Offer, Tone
from bot.text.names import first_few, fold, quoted, series
from bot.text.refusal import Refusal
from bot.views import projection
from bot.views.journal_entry import Heard
from bot.views.reports import Fact, File, Page

_NAMED = 8
_EVERYONE = {"", "all", "everyone"}


def offers(ctx: Context) -> list[Offer]:
    """The way to the caller's handouts, if they have any."""
    has_some = projection.handouts(ctx.play.party, ctx.viewer)
    return [Offer.of("Handouts", ListHandouts())] if has_some else []


def _find(ctx: Context, key: str) -> Handout:
    """One that is withdrawn and one that is another's get the same answer."""
    for handout in projection.handouts(ctx.play.party, ctx.viewer):
        if handout.key == key:
            return handout
    raise Refusal("That handout is not yours, or has been withdrawn. /party has those that are.")


async def _page(ctx: Context, handout: Handout) -> Page:
    page = Page(handout.title)
    stored = await media.load(ctx.work.store, [handout.text, handout.picture])
    if handout.text in stored:
        page.lines.append(stored[handout.text].decode(errors="replace"))
    if handout.picture in stored:
        page.picture = File("handout.webp", stored[handout.picture])
        page.alt = " ".join([f"The picture of the handout {handout.title}.", *page.lines])
    if {handout.text, handout.picture} - {None, *stored}:
        page.lines.append("Part of this is missing. The GM can import the rest of its export.")
    return page


def _holders(ctx: Context, handout: Handout) -> str:
    """Each player goes by the name of their active character."""
    if handout.for_all:
        return "everyone"
    by_age = sorted(ctx.work.roster.values(), key=lambda entry: (entry.alive, entry.chosen))
    names = {entry.lent_to: f"{entry.name}'s stand-in" for entry in by_age}
    names |= {entry.player: entry.name for entry in by_age}
    holders = [names.get(user, "a player with no character") for user in handout.to]
    return series(first_few(holders, _NAMED)) or "nobody"


class GiveHandout(Upload):
    """A title alone gives out again the handout that has it."""

    sender = Sender.GM
    offers_undo = True
    most_bytes = limits.PICTURE_BYTES

    title: Name | None = None
    text: Text = ""
    content: bytes = b""
    targets: Whom = ""

    def read(self, work: UnitOfWork) -> UseCase:
        if not self.model_fields_set:
            return _listed
        if not self.title:
            raise Refusal("A handout needs a title, by which players find it again. Add title.")
        picture = pictures.handout(self.content) if "content" in self.model_fields_set else b""
        return partial(self._give, self.title, picture)

    async def _give(self, title: str, picture: bytes, ctx: Context) -> list[Post]:
        ctx.response.scene = ctx.asker.current_scene
        ctx.response.discreet = True  # The options may be too long to read, or name a secret.
        handout = await self._filed(ctx, title, picture)
        page = await _page(ctx, handout)
        is_shown = isinstance(self.targets, str) and fold(self.targets) in _EVERYONE
        for_all = is_shown and not _is_private(ctx)
        users = [] if for_all else await _players(ctx, PARTY if is_shown else self.targets)
        handout.for_all |= for_all
        handout.to = [] if handout.for_all else list(dict.fromkeys([*handout.to, *users]))
        if len(handout.to) > limits.HANDOUT_READERS:
            raise Refusal(
                f"A handout goes to {limits.HANDOUT_READERS} players by name. Leave targets out."
            )
        ctx.response.heard = Heard.ALL if is_shown else Heard.NOTHING
        ctx.play.begin(f"A handout: {title}")
        ctx.play.emit(
            Handed(title=title, handout=handout.key, to=users, for_all=for_all, gm_only=not for_all)
        )
        read = Offer.of("Read", ReadHandout(handout=handout.key), Tone.PRIMARY)
        posts = [Post(user, page, [read]) for user in users]
        if is_shown:
            posts.append(Post(To.TABLE, page))
        lines = [Fact("Held by", _holders(ctx, handout)), "They find it again under /party."]
        return [reply(Page(f"{title} is handed out", lines), *offers(ctx)), *posts]

    async def _filed(self, ctx: Context, title: str, picture: bytes) -> Handout:
        """The campaign's record of it, which is new unless the same was given before."""
        kept, store = ctx.play.party.handouts, ctx.work.store
        if not (self.text or picture):
            namesakes = [old for old in kept if fold(old.title) == fold(title)]
            if len(namesakes) != 1:
                raise Refusal(f"Give {quoted(title)} a text, a picture in file, or both.")
            return namesakes[0]
        handout = Handout(title=title)
        handout.text = await media.keep(store, self.text.encode()) if self.text else None
        handout.picture = await media.keep(store, picture) if picture else None
        if same := next((old for old in kept if old.key == handout.key), None):
            return same
        if len(kept) >= limits.HANDOUTS:
            raise Refusal(
                f"A campaign keeps {limits.HANDOUTS} handouts. /gm handout with no options lists "
                "them, and one can be withdrawn."
            )
        kept.append(handout)
        return handout


def _is_private(ctx: Context) -> bool:
    """Whether only some can read where it would be shown, so that it is for the party by name."""
    place = ctx.work.places.get(ctx.response.scene or 0)
    return ctx.caller.restricted or bool(place and place.private)


async def _players(ctx: Context, whom: Whom) -> list[int]:
    """Whoever owns or has borrowed one of these characters."""
    named = await lookup.many(ctx, whom)
    users = [user for hero in named for user in (hero.player, hero.lent_to) if user]
    if not users:
        raise Refusal("A handout is for players. Name their characters in targets.")
    return list(dict.fromkeys(users))


async def _listed(ctx: Context) -> Post:
    newest_first = projection.handouts(ctx.play.party, ctx.viewer)[::-1]
    lines: list[str] = []
    choices = []
    for handout in newest_first:
        holders = _holders(ctx, handout) if ctx.asker.is_gm else ""
        lines.append(Fact(handout.title, holders) if holders else handout.title)
        read = Offer.of(handout.title, ReadHandout(handout=handout.key))
        choices.append(read.listed_in("Read a handout…", holders))
    way = "Give one a title, and a text or a file." if ctx.asker.is_gm else "The GM gives them out."
    return reply(Page("Handouts", lines or [f"None yet. {way}"]), *choices)


class ListHandouts(Reading):
    sender = Sender.PLAYER_EVEN_IN_A_DM

    async def run(self, ctx: Context) -> Post:
        return await _listed(ctx)


class ReadHandout(Reading):
    sender = Sender.PLAYER_EVEN_IN_A_DM

    handout: str

    async def run(self, ctx: Context) -> Post:
        handout = _find(ctx, self.handout)
        page = await _page(ctx, handout)
        if not ctx.asker.is_gm:
            return reply(page)
        page.footer = f"Held by {_holders(ctx, handout)}"
        return reply(page, Offer.of("Withdraw", WithdrawHandout(handout=handout.key), Tone.DANGER))


class WithdrawHandout(Request):
    sender = Sender.GM
    voice = Voice.GM
    offers_undo = True

    handout: str

    async def run(self, ctx: Context) -> Page:
        handout = _find(ctx, self.handout)
        ctx.response.scene = ctx.asker.current_scene
        ctx.play.party.handouts.remove(handout)
        ctx.play.begin(f"A handout is withdrawn: {handout.title}")
        return Page(
            f"{handout.title} is withdrawn",
            ["Nobody can open it again. Messages that were already sent stay on Discord."],
        )
