"""From a use case's posts and its story, to what each audience is shown."""

from dataclasses import replace

from bot.context.context import Context
from bot.context.posts import Post, To, whisper
from bot.context.request import Concealable, Request, Voice
from bot.dispatch import faces, hearing, notices, offers, venues
from bot.dispatch.choices import Board
from bot.dispatch.journaling import Command
from bot.dispatch.outcome import (
    Here,
    Letter,
    Outcome,
    Private,
    Style,
    Table,
    Telling,
    TurnCard,
)
from bot.rules.model import events as ev
from bot.rules.model.events import Event
from bot.store import seats
from bot.store.offer import Offer, Tone
from bot.text.refusal import Refusal
from bot.usecases import own_words, sheet_choices, turn_choices
from bot.usecases.details import ShowDetails
from bot.usecases.npc import SetNpcs
from bot.usecases.reveal import ReadNudges, ReadWhisper, Reveal
from bot.usecases.sites import panels
from bot.usecases.undo import Undo
from bot.views import secrecy
from bot.views.journal_entry import Entry, Heard
from bot.views.reports import Form, Page, Panel, SheetReport, SitePanel, Turn

_DETAILED = (ev.Rolled, ev.Damaged, ev.Wounded, ev.Fated, ev.Changed, ev.Leaned)
_SUMMONS = {ev.Asked: "has a choice to make", ev.Owed: "must roll", ev.Offered: "may act"}
_ONLY_FOR_THE_GM = {
    ev.Call.HELD_TURN,
    ev.Call.RENUMBERED,
    ev.Call.SITE_NOTE,
    ev.Call.HORROR,
    ev.Call.MEETING,
}
"""That there is such a note at all would tell the table something."""


def _merged(posts: list[Post], *audiences: To) -> Post:
    """All that is for these audiences, as one post."""
    merged = Post(audiences[0])
    for post in (post for post in posts if post.to in audiences):
        merged.to = post.to
        merged.report = post.report or merged.report
        merged.offers += post.offers
        merged.pings |= post.pings
        merged.events += post.events
        merged.replaces |= post.replaces
    return merged


class _Teller:
    """One command's story and posts, and the tellings that are made of them."""

    def __init__(
        self, ctx: Context, request: Request, posts: list[Post], command: Command, board: Board
    ) -> None:
        self.ctx, self.request, self.posts, self.board = ctx, request, posts, board
        self.events = ctx.play.events
        self.to_table = _merged(posts, To.TABLE, To.THIS_CHANNEL)
        self.to_caller = _merged(posts, To.CALLER)
        self.to_gm = _merged(posts, To.GM)
        audiences = {post.to for post in posts}
        self.on_card = To.TURN_CARD in audiences
        self.has_a_card = not self.on_card or To.TABLE in audiences
        self.is_journaled = command.is_journaled(ctx)
        self.is_retold = ctx.response.correction.reveals is not None
        self.heard = hearing.heard(ctx, request) if self.is_journaled else Heard.NOTHING
        self.veils = hearing.veils(ctx)
        self.mentioned = secrecy.everyone_in(self.events)
        self.audible = secrecy.audible(self.events, self.veils, self.heard)
        if command.is_undoable(ctx) and request.offers_undo and not self.on_card:
            self.to_table.offers.append(Offer.of("Undo", Undo(this=True)))

    async def tellings(self) -> list[Telling]:
        found = self._for_the_table()
        is_shown = any(isinstance(telling.to, Table | Here | TurnCard) for telling in found)
        if self.on_card:
            is_private = self.to_caller.report is not None
        else:
            is_private = not is_shown or self._must_answer_privately()
        reply = await self._reply() if is_private else None
        found += [reply] if reply else []
        found += await self._for_gms(has_the_story=bool(reply and reply.events))
        letters = [post for post in self.posts if isinstance(post.to, int)]
        return found + [self._letter(post) for post in letters + self._words_to_the_wounded()]

    # The table

    def _for_the_table(self) -> list[Telling]:
        found = []
        public = self._public(only_summons=self.request.voice is Voice.QUIET)
        if hearing.stays_here(self.ctx, self.request):
            found += [replace(public, to=Here())] if public else []
            public = self._public(only_summons=True, with_report=False)
        if public and not (self.has_a_card or self._needs_a_message()):
            public = None
        if public and self.ctx.response.scene and _has(public.events, ev.TurnBegan):
            found.append(Telling(TurnCard(), public.events))
            public = _before_the_turn(public)
        elif self.on_card:
            found.append(Telling(TurnCard()))
        return [*found, public] if public else found

    def _public(self, *, only_summons: bool, with_report: bool = True) -> Telling | None:
        only_summons |= self.heard is Heard.NOTHING
        told = self.audible if self.is_journaled else []
        if only_summons:
            told = secrecy.audible(told, self.veils, Heard.NOTHING)
        report = self.to_table.report if with_report else None
        if not report and all(isinstance(event, ev.Leaned) for event in told):
            return None
        if only_summons:
            wanted = offers.for_events(told, self.ctx.play, secret=True)
        else:
            wanted = self._offers(told) + self._details(told)
        return Telling(
            Table(stays=self.to_table.to is To.THIS_CHANNEL),
            secrecy.named(told, self.veils),
            report,
            buttons=self.board.show(wanted),
            pings={} if self.is_retold else self._pings(told),
            about=faces.in_story(told, self.veils),
        )

    def _offers(self, told: list[Event]) -> list[Offer]:
        secret = self.heard is not Heard.ALL
        called_for = [] if self.is_retold else offers.for_events(told, self.ctx.play, secret=secret)
        if self._has_no_gm:
            called_for = [x for x in called_for if not offers.is_for_gms(x, self.ctx.play)]
        called_for += [] if _has(told, ev.Asked) else own_words.offers(told, self.ctx.play)
        return called_for + ([] if _has(told, ev.Asked) else self.to_table.offers)

    def _details(self, told: list[Event]) -> list[Offer]:
        has_some = self.is_journaled and _has(told, *_DETAILED)
        return [Offer.of("Details", ShowDetails())] if has_some else []

    def _pings(self, told: list[Event]) -> dict[int, str]:
        pings = dict(self.to_table.pings)
        reasons = _SUMMONS | ({ev.Wounded: "is hurt"} if self.on_card else {})
        for event in (event for event in told if type(event) in reasons):
            character = self.ctx.play.find(event.subject)
            if character and character.played_by and character.played_by != self.ctx.caller.user:
                pings[character.played_by] = f"{character.name} {reasons[type(event)]}"
        return pings

    def _needs_a_message(self) -> bool:
        """An edit to the turn card notifies nobody, and has no room for another's buttons."""
        for event in self.audible:
            match event:
                case ev.Wounded() if self._is_another_players(event.subject):
                    return True
                case ev.Asked() if event.subject != event.actor:
                    return True
                case ev.Entered() if event.text and not self._is_exploring():
                    return True
                case ev.Horrified(mark=ev.Mark()) | ev.Fated(of_a_hero=True):
                    return True
                case ev.Owed() | ev.Offered() | ev.Fated(may_be_marked=True):
                    return True
        return False

    def _is_exploring(self) -> bool:
        scene = self.ctx.play.scenes.get(self.ctx.response.scene or 0)
        return scene is not None and scene.exploring

    def _is_another_players(self, who: int | None) -> bool:
        character = self.ctx.play.find(who)
        return bool(character and not character.npc and not self.ctx.asker.plays(character))

    # The caller

    @property
    def _is_callers_secret(self) -> bool:
        """A player who only presses a button of the GM's secret is not let in on it."""
        if self.heard is Heard.ALL or (self.to_table.report and not self.is_journaled):
            return False
        return self.ctx.asker.is_gm or not self.request.continues

    def _must_answer_privately(self) -> bool:
        """Discord shows the options of a command on a public reply, hidden names and all."""
        ctx = self.ctx
        return (
            ctx.caller.in_dm
            or self.to_caller.report is not None
            or self._is_callers_secret
            or ctx.response.discreet
            or hearing.leaves_its_channel(ctx, self.request)
            or (ctx.asker.is_gm and bool(hearing.unseen_actors(ctx)))
        )

    async def _reply(self) -> Telling:
        ctx, post = self.ctx, self.to_caller
        reply = Telling(Private(replaces=post.replaces), report=post.report)
        if isinstance(post.report, Turn) and post.offers:
            reply.buttons = await self.board.show_live(ctx, f"panel:{ctx.caller.user}", post.offers)
            return reply
        told, veils = self._as_the_caller_hears()
        wanted = self._offers(told) + post.offers
        if not ctx.asker.is_gm:
            wanted = [offer for offer in wanted if not offers.is_for_gms(offer, ctx.play)]
        if isinstance(post.report, Form):
            wanted = [post.report.answer]
        elif isinstance(post.report, SheetReport):
            wanted += sheet_choices.offers(ctx, post.report.character_id)
        elif post.report is None:
            # A report speaks for itself, and its events are there for the log.
            reply.events = secrecy.named(told, veils)
            reply.about = faces.in_story(told, veils)
            reply.report = None if self.to_gm.report else self.to_table.report
            wanted += self._reveals(told) + self._details(told)
        reply.buttons = self.board.show(post.offers if self.on_card else wanted)
        return reply

    def _as_the_caller_hears(self) -> tuple[list[Event], secrecy.Veils | None]:
        if self.is_retold:  # The caller has had it whole, and now sees what the players do.
            return self.audible, self.veils
        if self.ctx.asker.is_gm:
            return self.events, None
        if self._is_callers_secret:
            return secrecy.audible(self.events, self.veils, Heard.ALL), self.veils
        return self.audible, self.veils

    def _reveals(self, told: list[Event]) -> list[Offer]:
        if not (told and self.is_journaled) or self.request.voice in {Voice.GM, Voice.QUIET}:
            return []
        if self.heard is Heard.ALL:
            lurkers = hearing.unseen_actors(self.ctx) & secrecy.hidden_in(self.veils)
            show = SetNpcs(target=sorted(lurkers), hidden=False)
            return [Offer.of("Reveal", show)] if lurkers and self.ctx.asker.is_gm else []
        story = [event for event in self.events if not isinstance(event, ev.Began)]
        if self.is_retold or (story and all(event.gm_only for event in story)):
            return []
        ways = [("Reveal", Heard.ALL), ("Reveal outcome only", Heard.OUTCOME)]
        return [
            Offer.of(label, Reveal(heard=way, by_gm=self.ctx.asker.is_gm)).kept()
            for label, way in ways
            if way is not self.heard
        ]

    # The GM

    @property
    def _nudges(self) -> list[Event]:
        return [event for event in self.events if isinstance(event, ev.Nudged)]

    @property
    def _has_no_gm(self) -> bool:
        scene = self.ctx.play.scenes.get(self.ctx.response.scene or 0)
        return scene is not None and scene.runs_itself

    async def _for_gms(self, *, has_the_story: bool) -> list[Telling]:
        """A scene that runs itself troubles no GM, and spoils nothing for one who plays in it."""
        if self._has_no_gm:
            return []
        if self.ctx.asker.is_gm:
            return self._asides(has_the_story=has_the_story)
        return await self._letter_to_gm() if self.is_journaled else []

    def _asides(self, *, has_the_story: bool) -> list[Telling]:
        """What a GM is told beside the answer to their own command."""
        if has_the_story or self.is_retold:
            told = self._for_the_gm([], []) if self.to_gm.report else None
        elif self._has_an_unseen_part():
            told = self._for_the_gm(
                self.events, self._reveals(self.events) + self._details(self.events)
            )
        else:
            told = self._for_the_gm(self.to_gm.events or self._nudges, [])
        return [told] if told else []

    def _has_an_unseen_part(self) -> bool:
        """Whether the table missed some of the story, and no private report stands in for it."""
        if self.on_card:  # The panel has a line for it, but no way to reveal it.
            return bool(hearing.unseen_actors(self.ctx)) and self._touches_a_player()
        unseen = secrecy.offstage_in(self.veils)
        story = [event for event in self.events if not isinstance(event, ev.Nudged)]
        return self.to_caller.report is None and bool(unseen & secrecy.everyone_in(story))

    def _touches_a_player(self) -> bool:
        return any(hero and not hero.npc for hero in map(self.ctx.play.find, self.mentioned))

    def _for_the_gm(self, told: list[Event], more: list[Offer]) -> Telling | None:
        if not (told or self.to_gm.report):
            return None
        nudges: list[Event] = [event for event in told if isinstance(event, ev.Nudged)]
        wanted = [
            *offers.for_events(nudges, self.ctx.play, secret=False),
            *self.to_gm.offers,
            *more,
        ]
        return Telling(
            Private(is_aside=True),
            secrecy.named(told, None),
            self.to_gm.report,
            buttons=self.board.show(wanted),
        )

    async def _letter_to_gm(self) -> list[Telling]:
        ctx = self.ctx
        if not (told := self._for_the_gm(self.to_gm.events or self._nudges, [])):
            return []
        scene = ctx.play.scenes.get(ctx.response.scene or 0)
        seated = await seats.users(ctx.work.store.unscoped, ctx.campaign)
        gms = dict.fromkeys([scene.gm if scene else None, *ctx.work.settings.gms, *seated])
        fallback = None
        if self.to_gm.events or any(map(self._may_be_hinted_at, self._nudges)):
            read = self.board.show(
                [Offer.of("Read (GM)", ReadNudges(whole=bool(self.to_gm.events)))]
            )
            fallback = Telling(Table(), report=Page("A private note for the GM"), buttons=read)
        letter = Letter([gm for gm in gms if gm], fallback, for_gm=True)
        return [replace(told, to=letter, lead=ctx.title)]

    def _may_be_hinted_at(self, nudge: Event) -> bool:
        assert isinstance(nudge, ev.Nudged)
        unseen = secrecy.involved(nudge) & secrecy.offstage_in(self.veils)
        return nudge.call not in _ONLY_FOR_THE_GM and not unseen

    # One player

    def _words_to_the_wounded(self) -> list[Post]:
        """A blow from an unseen NPC is felt, even while its card waits to be revealed."""
        on_purpose = isinstance(self.request, Concealable) and self.request.secret
        if self.heard is not Heard.NOTHING or on_purpose or not self.is_journaled:
            return []
        words = []
        for event in self.events if hearing.unseen_actors(self.ctx) else ():
            hero = self.ctx.play.find(event.subject)
            if isinstance(event, ev.Wounded) and hero and hero.played_by:
                where = f", {event.where}" if event.location else ""
                text = f"Something unseen did it: {event.level.title()}{where}."
                words.append(whisper(hero.played_by, text, f"{hero.name} is hurt"))
        return words

    def _letter(self, post: Post) -> Telling:
        assert isinstance(post.to, int)
        assert isinstance(post.report, Page)
        words = ReadWhisper(to=post.to, text="\n".join(post.report.lines), title=post.report.title)
        [read] = post.offers or [Offer.of("Read", words, Tone.PRIMARY)]
        fallback = None
        if not self.request.erases:
            fallback = Telling(
                Table(),
                report=Page("A whisper"),
                buttons=self.board.show([read.meant_for(post.to)]),
                pings={post.to: "there is a private word for you"},
            )
        return Telling(Letter([post.to], fallback), report=post.report, lead=self.ctx.title)

    # The journal

    def entry(self) -> Entry:
        ctx, everyone = self.ctx, hearing.everyone(self.ctx)
        present = {who: everyone[who] for who in self.mentioned & everyone.keys()}
        players = {character.player for character in present.values() if character.player}
        is_unheard = ctx.asker.is_gm and self.mentioned and not self.audible
        return Entry(
            players=players | {post.to for post in self.posts if isinstance(post.to, int)},
            by=ctx.caller.name,
            events=[] if self.is_retold else self.events,
            names={who: present[who].name for who in present} if self.is_retold else {},
            veils={who: veil for who, veil in self.veils.items() if who in self.mentioned},
            heard=Heard.NOTHING if is_unheard else self.heard,
            rolled=ctx.play.rolled,
            showed_a_foe=ctx.play.showed_a_foe,
            showed_a_secret=ctx.play.showed_a_secret,
            place=hearing.channel(ctx, self.request),
            apart=hearing.stays_here(ctx, self.request)
            or (ctx.caller.restricted and not ctx.response.scene),
            voids=ctx.response.correction.voids,
            cast=ctx.response.cast,
            on_card=not self.has_a_card,
        )


def _has(events: list[Event], *kinds: type) -> bool:
    return any(isinstance(event, kinds) for event in events)


def _before_the_turn(public: Telling) -> Telling | None:
    """The turn card says who is up, and calls them. This is whatever else there is to tell."""
    events: list[Event] = [e for e in public.events if not isinstance(e, ev.TurnBegan | ev.Spent)]
    said = (event for event in events if not isinstance(event, ev.RoundEnded | ev.Leaned))
    has_news = any(not isinstance(event, ev.Began) or event.text for event in said)
    return replace(public, events=events) if has_news or public.report else None


async def _with_its_panel_drawn(ctx: Context, post: Post) -> Post:
    if isinstance(post.report, Panel):
        return turn_choices.panel(ctx, post.report, replaces=post.replaces)
    if isinstance(post.report, SitePanel):
        return await panels.panel(ctx, post.report, replaces=post.replaces)
    return post


async def tell(
    ctx: Context, request: Request, posts: list[Post], command: Command, board: Board
) -> tuple[Entry, Outcome]:
    """What the journal is to keep of a command, and what is to be delivered."""
    posts = [await _with_its_panel_drawn(ctx, post) for post in posts]
    teller = _Teller(ctx, request, posts, command, board)
    settings = ctx.work.settings
    outcome = Outcome(
        ctx.campaign,
        await teller.tellings(),
        venue=venues.of(ctx),
        scenes=venues.stirred(ctx, posts),
        # With no entry there is no Details button.
        style=Style(settings.plain_text, settings.full_cards or not teller.is_journaled),
    )
    await faces.add(ctx, outcome.tellings)
    notices.add_leads(ctx, outcome, moved=any(x.kind == "character" for x in command.images))
    return teller.entry(), outcome


def refuse(ctx: Context, request: Request | None, refusal: Refusal, board: Board) -> Outcome:
    text = secrecy.text(refusal.text, None if ctx.asker.is_gm else hearing.veils(ctx))
    ways = offers.for_refusal(refusal, request, is_gm=ctx.asker.is_gm)
    if offers.can_be_forced(refusal, request) and not ctx.asker.is_gm:
        text += " A GM can force it."
    told = Telling(refusal=text, buttons=board.show(ways), lead=notices.whereabouts(ctx))
    return Outcome(ctx.campaign, [told], style=Style(ctx.work.settings.plain_text))
