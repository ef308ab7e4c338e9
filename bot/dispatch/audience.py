"""Deciding who is told what: one command's events, as each audience may hear them.

A result never reaches a wider audience than the place where it was typed. The exceptions are a
fighter's action on their turn, which goes to their scene without its note, and the GM's running of
that scene.
"""

from dataclasses import dataclass, field

from bot.context.context import Context
from bot.context.request import Concealable, Request, Voice
from bot.context.response import Word
from bot.dispatch import offers, sheet_controls
from bot.dispatch.outcome import Button, Letter, Outcome, Telling
from bot.rules.core.play import Play
from bot.rules.model import events as ev
from bot.rules.model.character import Character
from bot.rules.model.events import Event
from bot.rules.model.order import Remedy
from bot.store import seats
from bot.store.offer import Offer, Tone
from bot.text.refusal import Refusal
from bot.usecases.act import Forcible, Perform
from bot.usecases.details import ShowDetails
from bot.usecases.reveal import ReadNudges, ReadWhisper, Reveal
from bot.usecases.undo import Undo
from bot.views import secrecy
from bot.views.journal_entry import Entry, Heard
from bot.views.reports import Form, Page, Report, SheetReport

_DETAILED = (ev.Rolled, ev.Damaged, ev.Wounded, ev.Fated, ev.Changed, ev.Leaned)
_SUMMONS = {ev.Asked: "has a choice to make", ev.Owed: "must roll"}


@dataclass
class _Buttons:
    """Each distinct offer is stored once, however many tellings show it."""

    offers: list[Offer] = field(default_factory=list)

    def of(self, wanted: list[Offer]) -> list[Button]:
        buttons = []
        for offer in wanted:
            if offer not in self.offers:
                self.offers.append(offer)
            buttons.append(
                Button(offer.label, self.offers.index(offer), offer.tone, offer.menu, offer.detail)
            )
        return list(dict.fromkeys(buttons))


def actors(play: Play) -> list[Character]:
    ids = (event.subject for event in play.events if isinstance(event, ev.Began))
    return [character for character in map(play.find, ids) if character]


def _begins_a_turn(play: Play) -> bool:
    return any(isinstance(event, ev.TurnBegan) for event in play.events)


def _everyone(ctx: Context) -> dict[int, Character]:
    return ctx.work.removed | ctx.play.characters


def _is_apart(ctx: Context) -> bool:
    place = ctx.work.places.get(ctx.response.scene or 0)
    return place is not None and ctx.asker.is_apart_from(place)


def _stays_here(ctx: Context, request: Request) -> bool:
    stays = ctx.response.stays_here
    by_voice = request.voice is not Voice.SCENE
    return _is_apart(ctx) and (by_voice if stays is None else stays)


def leaves_a_private_place(ctx: Context, request: Request) -> bool:
    return _is_apart(ctx) and not _stays_here(ctx, request)


def _place(ctx: Context, request: Request) -> int:
    """The channel whose readers hear of it."""
    place = ctx.work.places.get(ctx.response.scene or 0)
    if place and not _stays_here(ctx, request):
        return place.audience
    return ctx.asker.last_channel or 0 if ctx.caller.in_dm else ctx.caller.audience


def _heard(ctx: Context, request: Request) -> Heard:
    if ctx.response.heard:
        return ctx.response.heard
    if request.voice is Voice.GM or not ctx.response.journaled:
        return Heard.NOTHING
    lurking = any(actor.secret for actor in actors(ctx.play))
    in_a_scene = request.voice is Voice.SCENE and ctx.response.scene is not None and not lurking
    if isinstance(request, Concealable) and request.secret:
        return (
            Heard.OUTCOME
            if in_a_scene or (request.continues and not ctx.asker.is_gm)
            else Heard.NOTHING
        )
    return Heard.NOTHING if ctx.play.secret and not in_a_scene else Heard.ALL


def _pings(ctx: Context, events: list[Event]) -> dict[int, str]:
    pings = dict(ctx.response.pings)
    reasons = (
        _SUMMONS
        | {ev.Offered: "may act"}
        | ({ev.Wounded: "is hurt"} if ctx.response.on_card else {})
    )
    for event in events:
        character = ctx.play.find(event.subject)
        user = character.played_by if character else None
        if character and user and user != ctx.caller.user and type(event) in reasons:
            pings[user] = f"{character.name} {reasons[type(event)]}"
    return pings


def _context(ctx: Context) -> str:
    if not (ctx.caller.in_dm and ctx.asker.is_gm):
        return ctx.title if ctx.caller.in_dm else ""
    scene_id = ctx.response.scene or ctx.asker.current_scene
    unpicked = "no scene picked: see /gm table" if len(ctx.work.running) > 1 else "no scene"
    scene = ctx.play.scenes[scene_id].name if scene_id in ctx.play.scenes and scene_id else unpicked
    return f"{ctx.title} · {scene}"


def _outcome(ctx: Context) -> Outcome:
    caller, settings, scene_id = ctx.caller, ctx.work.settings, ctx.response.scene
    scene_id = scene_id or (ctx.asker.current_scene if caller.in_dm else None)
    outcome = Outcome(ctx.campaign, plain=settings.plain_text, context=_context(ctx))
    outcome.home = ctx.asker.last_channel if caller.in_dm else caller.channel
    outcome.wants_standing_thread = settings.standing_thread
    outcome.title = ctx.title
    outcome.on_card, outcome.replaces = ctx.response.on_card, ctx.response.replaces
    # With no entry there is no Details button.
    outcome.full = settings.full_cards or not ctx.response.journaled
    outcome.struck = list(ctx.response.struck)
    outcome.stays, outcome.checks_channel = (
        ctx.response.in_this_channel,
        ctx.response.checks_channel,
    )
    outcome.standing_thread = settings.standing_threads.get(outcome.home or 0)
    outcome.trackers = ctx.response.stale_trackers
    outcome.opened = [
        (place, ctx.play.scenes[new].name)
        for new, place in ctx.work.places.items()
        if not place.thread and new != scene_id and new not in ctx.work.running
        if new in ctx.play.scenes and not ctx.play.scenes[new].ended
    ]
    if scene_id in ctx.work.places and scene_id is not None:
        scene = ctx.play.scenes.get(scene_id)
        outcome.place, outcome.scene_name = ctx.work.places[scene_id], scene.name if scene else ""
        follows_play = bool(scene and scene.by_post and _begins_a_turn(ctx.play))
        outcome.repost_tracker = ctx.response.repost_tracker or follows_play
    return outcome


class _Teller:
    """One command's story, and the tellings that can be made of it."""

    def __init__(self, ctx: Context, request: Request, report: Report | None) -> None:
        self.ctx, self.request, self.report = ctx, request, report
        self.response, self.events = ctx.response, ctx.play.events
        self.heard = _heard(ctx, request)
        self.veils = secrecy.veils_of(_everyone(ctx).values()) | ctx.response.veils
        self.nudges: list[Event] = [e for e in self.events if isinstance(e, ev.Nudged)]
        self.mentioned = secrecy.everyone_in(self.events)
        self.buttons = _Buttons()

    @property
    def _has_private_report(self) -> bool:
        return self.report is not None and not self.response.public_report

    @property
    def _is_callers_secret(self) -> bool:
        """A player who only presses a button of the GM's secret is not let in on it."""
        return self.heard is not Heard.ALL and (self.ctx.asker.is_gm or not self.request.continues)

    def _offers(self, told: list[Event]) -> list[Offer]:
        secret = self.heard is not Heard.ALL
        called_for = [] if self.response.echo else offers.for_events(told, secret=secret)
        waiting = any(isinstance(event, ev.Asked) for event in told)
        return called_for + ([] if waiting else self.response.offers)

    def public(self, *, only_summons: bool = False) -> Telling | None:
        heard = Heard.NOTHING if only_summons or self.request.voice is Voice.QUIET else self.heard
        told = secrecy.audible(self.events, self.veils, heard)
        report = self.report if self.response.public_report and not only_summons else None
        if not report and all(isinstance(event, ev.Leaned) for event in told):
            return None
        only_owed = heard is Heard.NOTHING
        wanted = offers.for_events(told, secret=True) if only_owed else self._offers(told)
        if not only_owed and _has_details(told) and self.response.journaled:
            wanted.append(Offer.of("Details", ShowDetails()))
        return Telling(
            events=secrecy.named(told, self.veils),
            report=report,
            buttons=self.buttons.of(wanted),
            pings={} if self.response.echo else _pings(self.ctx, told),
        )

    def needs_a_message(self) -> bool:
        """An edit to the turn card notifies nobody, and has no room for another's buttons."""
        if self.response.has_its_own_card or self.response.public_report:
            return True
        for event in secrecy.audible(self.events, self.veils, self.heard):
            who = self.ctx.play.find(event.subject)
            if (
                isinstance(event, ev.Wounded)
                and who
                and not who.npc
                and not self.ctx.asker.plays(who)
            ):
                return True
            if isinstance(event, ev.Asked) and event.subject != event.actor:
                return True
            if isinstance(event, ev.Owed | ev.Offered) or getattr(event, "may_be_marked", False):
                return True
        return False

    def must_answer_privately(self) -> bool:
        """Discord shows the options of a command on a public reply, hidden names and all."""
        names_the_hidden = secrecy.hidden_in(self.veils) & self.mentioned
        return (
            self.ctx.caller.in_dm
            or self._has_private_report
            or self._is_callers_secret
            or self.response.discreet
            or leaves_a_private_place(self.ctx, self.request)
            or (self.ctx.asker.is_gm and bool(names_the_hidden))
        )

    def private(self) -> Telling:
        told, veils = self.events, self.veils
        if self.response.echo:  # The caller has had it whole, and now sees what the players do.
            told = secrecy.audible(told, veils, self.heard)
        elif self.ctx.asker.is_gm:
            veils = {}
        else:
            heard = Heard.ALL if self._is_callers_secret else self.heard
            told = secrecy.audible(told, veils, heard)
        wanted = self._offers(told)
        wanted += [] if self.response.for_the_gm else self.response.private_offers
        if self.response.on_card:
            wanted = self.response.private_offers
        elif not self.ctx.asker.is_gm:
            wanted = [offer for offer in wanted if not offers.is_for_gms(offer, self.ctx.play)]
        if isinstance(self.report, Form):
            wanted = [self.report.answer]
        if self._has_private_report:
            # A private answer speaks for itself. Its events are there for the log.
            return Telling(report=self.report, buttons=self.buttons.of(wanted))
        wanted += self._reveals() if told else []
        if self.response.journaled and _has_details(told):
            wanted.append(Offer.of("Details", ShowDetails()))
        report = None if self.response.for_the_gm else self.report
        return Telling(secrecy.named(told, veils), report, buttons=self.buttons.of(wanted))

    def _reveals(self) -> list[Offer]:
        unrevealed = self.request.voice in {Voice.GM, Voice.QUIET} or not self.response.journaled
        if self.heard is Heard.ALL or unrevealed:
            return []
        ways = [("Reveal", Heard.ALL), ("Reveal outcome only", Heard.OUTCOME)]
        return [
            Offer.of(label, Reveal(heard=way, by_gm=self.ctx.asker.is_gm), group="reveal")
            for label, way in ways
            if way is not self.heard
        ]

    def for_the_gm(self) -> Telling | None:
        """What a GM is told beside the public card."""
        response = self.response
        told = self.events if response.tells_the_gm else self.nudges
        wanted = offers.for_events(self.nudges, secret=False)
        if not (told or response.for_the_gm):
            return None
        if response.for_the_gm:
            wanted += response.private_offers
        return Telling(
            secrecy.named(told, {}), response.for_the_gm, buttons=self.buttons.of(wanted)
        )

    async def letters(self) -> list[Letter]:
        found = [self._letter(word) for word in self.response.words]
        if not self.ctx.asker.is_gm and self.response.journaled and (told := self.for_the_gm()):
            found.append(await self._letter_to_gm(told))
        return found

    async def _letter_to_gm(self, told: Telling) -> Letter:
        ctx = self.ctx
        scene = ctx.play.scenes.get(ctx.response.scene or 0)
        seated = await seats.users(ctx.work.store.unscoped, ctx.campaign)
        gms = dict.fromkeys([scene.gm if scene else None, *ctx.work.settings.gms, *seated])
        read = Offer.of("Read (GM)", ReadNudges(whole=self.response.tells_the_gm))
        fallback = Telling(
            report=Page("A private note for the GM"), buttons=self.buttons.of([read])
        )
        return Letter([gm for gm in gms if gm], told, fallback, for_gm=True)

    def _letter(self, word: Word) -> Letter:
        read = Offer.of("Read", ReadWhisper(**word._asdict()), Tone.PRIMARY)
        fallback = Telling(
            report=Page("A whisper"),
            buttons=self.buttons.of([read]),
            pings={word.to: "there is a private word for you"},
        )
        return Letter(
            [word.to], Telling(report=Page(word.title, [word.text])), fallback, for_gm=False
        )

    def entry(self) -> Entry:
        everyone = _everyone(self.ctx)
        players = {everyone[who].player for who in self.mentioned & everyone.keys()}
        return Entry(
            players={
                player
                for player in (*players, *(word.to for word in self.response.words))
                if player
            },
            by=self.ctx.caller.name,
            events=self.events,
            veils={who: veil for who, veil in self.veils.items() if who in self.mentioned},
            heard=self.heard,
            rolled=self.ctx.play.rolled,
            showed_a_foe=self.ctx.play.showed_a_foe,
            offers=self.buttons.offers,
            place=_place(self.ctx, self.request),
            apart=_stays_here(self.ctx, self.request)
            or (self.ctx.caller.restricted and not self.response.scene),
            voids=self.response.voids,
            on_card=self.response.on_card and not self.response.has_its_own_card,
        )


def _has_details(told: list[Event]) -> bool:
    return any(isinstance(e, _DETAILED) for e in told)


async def tell(
    ctx: Context, request: Request, report: Report | None, *, changed: bool
) -> tuple[Entry, Outcome]:
    response = ctx.response
    if isinstance(report, SheetReport) and not response.public_report and response.journaled:
        response.private_offers += sheet_controls.offers(
            ctx, ctx.play.characters[report.character_id]
        )
    if changed and request.offers_undo and not response.on_card:
        ctx.response.offers.append(Offer.of("Undo", Undo(this=True)))
    teller, outcome = _Teller(ctx, request, report), _outcome(ctx)
    outcome.public = teller.public() if ctx.response.journaled else None
    if _stays_here(ctx, request):
        outcome.here, outcome.public = outcome.public, teller.public(only_summons=True)
    shown = outcome.here or outcome.public
    if response.on_card:
        outcome.public = outcome.public if teller.needs_a_message() else None
        outcome.private = teller.private() if report else None
    elif not shown or teller.must_answer_privately():
        outcome.private = teller.private()
    outcome.begins_a_turn = bool(outcome.public and outcome.place and _begins_a_turn(ctx.play))
    if ctx.asker.is_gm and (
        not (outcome.private and outcome.private.events) or response.for_the_gm
    ):
        outcome.aside = teller.for_the_gm()
    outcome.letters = await teller.letters()
    return teller.entry(), outcome


def refuse(ctx: Context, request: Request | None, refusal: Refusal) -> tuple[Entry, Outcome]:
    veils = {} if ctx.asker.is_gm else secrecy.veils_of(_everyone(ctx).values())
    text, ways = secrecy.text(refusal.text, veils), []
    secret = isinstance(request, Concealable) and request.secret
    if isinstance(refusal.remedy, Offer):
        ways.append(refusal.remedy)
    if isinstance(refusal.remedy, Remedy) and request and request.writes:
        remedy = Perform(order=refusal.remedy.order, secret=secret)
        ways.append(Offer.of(refusal.remedy.label, remedy, Tone.PRIMARY))
    if refusal.forcible and isinstance(request, Forcible):
        if ctx.asker.is_gm:
            ways.append(
                Offer.of("Force it", request.model_copy(update={"force": True}), Tone.DANGER)
            )
        else:
            text += " A GM can force it."
    buttons = _Buttons()
    private = Telling(refusal=text, buttons=buttons.of(ways))
    outcome = Outcome(
        ctx.campaign,
        private=private,
        plain=ctx.work.settings.plain_text,
        context=_context(ctx),
    )
    return Entry(by=ctx.caller.name, offers=buttons.offers), outcome
