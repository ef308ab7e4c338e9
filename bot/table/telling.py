"""Deciding who is told what: one command's events, as each audience may hear them."""

from dataclasses import dataclass, field

from bot.rules import events as ev
from bot.rules.character import Character
from bot.rules.events import Event
from bot.rules.play import Play
from bot.rules.refusal import Refusal
from bot.store import seats
from bot.table import offers, secrecy
from bot.table.desk import Desk
from bot.table.entries import Entry, Heard, Offer, SecondChance, Tone, Veil
from bot.table.outcome import Button, Letter, Outcome, Telling
from bot.table.reports import Page, Report
from bot.table.request import Concealable, Request, Voice
from bot.table.uses import acting, history

_MOST_BUTTONS = 25
_SUMMONS = {ev.TurnBegan: "is up", ev.Asked: "has a choice to make", ev.Owed: "must roll"}


@dataclass
class _Buttons:
    """Each distinct offer is stored once, however many tellings show it."""

    offers: list[Offer] = field(default_factory=list)

    def of(self, wanted: list[Offer]) -> list[Button]:
        buttons = []
        for offer in wanted:
            if offer not in self.offers:
                self.offers.append(offer)
            buttons.append(Button(offer.label, self.offers.index(offer), offer.tone))
        return list(dict.fromkeys(buttons))[:_MOST_BUTTONS]


def actors(play: Play) -> list[Character]:
    ids = (secrecy.subject(event) for event in play.events if isinstance(event, ev.Began))
    return [character for character in map(play.find, ids) if character]


def _everyone(desk: Desk) -> dict[int, Character]:
    return desk.removed | desk.play.characters


def players_in(desk: Desk, entry: Entry) -> set[int]:
    everyone = _everyone(desk)
    named = {who for event in entry.events for who in secrecy.involved(event)} & everyone.keys()
    players = {everyone[who].player for who in named} | {desk.intent.whisper_to}
    return {player for player in players if player}


def _heard(desk: Desk, request: Request) -> Heard:
    if desk.intent.heard:
        return desk.intent.heard
    if request.voice is Voice.GM:
        return Heard.NOTHING
    lurking = any(actor.secret for actor in actors(desk.play))
    staged = request.voice is Voice.STAGE and desk.intent.stage is not None and not lurking
    if isinstance(request, Concealable) and request.secret:
        return Heard.OUTCOME if staged or (request.continues and not desk.is_gm) else Heard.NOTHING
    return Heard.NOTHING if desk.play.secret and not staged else Heard.ALL


def _pings(desk: Desk, events: list[Event]) -> dict[int, str]:
    pings = dict(desk.intent.pings)
    for event in events:
        character = desk.play.find(secrecy.subject(event))
        if (reason := _SUMMONS.get(type(event))) and character and character.player:
            is_news = isinstance(event, ev.TurnBegan) or character.player != desk.caller.user
            if is_news:
                pings[character.player] = f"{character.name} {reason}"
    return pings


def _context(desk: Desk) -> str:
    if not (desk.caller.in_dm and desk.is_gm):
        return ""
    scene_id = desk.intent.stage or desk.here
    known = scene_id in desk.scene_rows or scene_id in desk.play.scenes
    scene = desk.scene(scene_id).name if scene_id and known else "no scene"
    return f"{desk.caller.server_name} · {scene}"


def _outcome(desk: Desk) -> Outcome:
    caller, settings, stage = desk.caller, desk.settings, desk.intent.stage
    stage = stage or (desk.here if caller.in_dm else None)
    outcome = Outcome(caller.server, plain=settings.plain_text, context=_context(desk))
    outcome.home = desk.server.seat_channel if caller.in_dm else caller.channel
    outcome.wants_standing_thread = settings.standing_thread
    outcome.standing_thread = settings.standing_threads.get(outcome.home or 0)
    outcome.trackers = [(caller.server, scene) for scene in sorted(desk.intent.trackers)]
    outcome.trackers += desk.intent.trackers_elsewhere
    if stage in desk.places and stage is not None:
        scene = desk.play.scenes.get(stage)
        outcome.place, outcome.scene_name = desk.places[stage], scene.name if scene else ""
        new_turn = any(isinstance(event, ev.TurnBegan) for event in desk.play.events)
        outcome.repost_tracker = desk.intent.repost or bool(scene and scene.by_post and new_turn)
    return outcome


async def tell(
    desk: Desk, request: Request, report: Report | None, *, changed: bool
) -> tuple[Entry, Outcome]:
    intent, events, heard = desk.intent, desk.play.events, _heard(desk, request)
    veils = secrecy.veils_of(_everyone(desk).values()) | intent.veils
    buttons, outcome = _Buttons(), _outcome(desk)
    concealed = heard is not Heard.ALL

    def offered(told: list[Event]) -> list[Offer]:
        waiting = any(isinstance(event, ev.Asked) for event in told)
        called_for = [] if intent.echo else offers.for_events(told, secret=concealed)
        return called_for + ([] if waiting else intent.offers)

    if changed and request.offers_undo:
        intent.offers.append(Offer.of("Undo", history.Undo(this=True)))
    audible = secrecy.audible(
        events, veils, Heard.NOTHING if request.voice is Voice.QUIET else heard
    )
    public_report = report if intent.public_report else None
    if public_report or any(not isinstance(event, ev.Leaned) for event in audible):
        whole = heard is not Heard.NOTHING and request.voice is not Voice.QUIET
        outcome.public = Telling(
            events=secrecy.named(audible, veils),
            report=public_report,
            buttons=buttons.of(
                offered(audible) if whole else offers.for_events(audible, secret=True)
            ),
            pings={} if intent.echo else _pings(desk, audible),
        )
    hidden = {who for who, veil in veils.items() if veil is Veil.HIDDEN}
    telltale = intent.discreet or (
        desk.is_gm and any(hidden & secrecy.involved(e) for e in events if hidden)
    )
    for_own_eyes = desk.is_gm or not request.continues
    unshared = report is not None and not public_report
    nudges: list[Event] = [event for event in events if isinstance(event, ev.Nudged)]
    if (
        not outcome.public
        or unshared
        or telltale
        or desk.caller.in_dm
        or (concealed and for_own_eyes)
    ):
        mine = (
            events
            if desk.is_gm
            else secrecy.audible(events, veils, Heard.ALL if for_own_eyes else heard)
        )
        outcome.private = Telling(
            # A private answer speaks for itself. Its events are there for the log.
            events=[] if unshared else secrecy.named(mine, {} if desk.is_gm else veils),
            report=report,
            buttons=buttons.of(
                offered(mine)
                + intent.private_offers
                + _reveals(request, heard, [] if unshared else mine)
            ),
        )
    elif nudges and desk.is_gm:
        told = secrecy.named(nudges, {})
        outcome.aside = Telling(told, buttons=buttons.of(offers.for_events(nudges, secret=False)))
    if nudges and not desk.is_gm:
        outcome.letters.append(await _letter_to_gm(desk, nudges, buttons))
    if intent.whisper_to and isinstance(report, Page):
        outcome.letters.append(_whisper(intent.whisper_to, report, buttons))
    named = {who for event in events for who in secrecy.involved(event)} if veils else set()
    entry = Entry(
        by=desk.caller.name,
        events=events,
        veils={who: veil for who, veil in veils.items() if who in named},
        heard=heard,
        rolled=desk.play.rolled,
        offers=buttons.offers,
    )
    return entry, outcome


def _reveals(request: Request, heard: Heard, events: list[Event]) -> list[Offer]:
    if heard is Heard.ALL or not events or request.voice in {Voice.GM, Voice.QUIET}:
        return []
    ways = [("Reveal", Heard.ALL), ("Reveal outcome only", Heard.OUTCOME)]
    return [
        Offer.of(label, history.Reveal(heard=way), group="reveal")
        for label, way in ways
        if way is not heard
    ]


async def _letter_to_gm(desk: Desk, nudges: list[Event], buttons: _Buttons) -> Letter:
    scene = desk.play.scenes.get(desk.intent.stage or 0)
    seated = await seats.users(desk.sql, desk.caller.server)
    gms = [scene.gm if scene else None, *desk.settings.gms, *seated]
    told = Telling(
        secrecy.named(nudges, {}), buttons=buttons.of(offers.for_events(nudges, secret=False))
    )
    fallback = Telling(
        report=Page("A private note for the GM"),
        buttons=buttons.of([Offer.of("Read (GM)", history.ReadNudges())]),
    )
    return Letter([gm for gm in dict.fromkeys(gms) if gm], told, fallback, for_gm=True)


def _whisper(to: int, page: Page, buttons: _Buttons) -> Letter:
    read = Offer.of("Read", history.ReadWhisper(to=to, text=page.lines[0]), Tone.PRIMARY)
    fallback = Telling(
        report=Page("A whisper"),
        buttons=buttons.of([read]),
        pings={to: "the GM has a word for you"},
    )
    return Letter(
        [to], Telling(report=Page("The GM whispers", page.lines[:1])), fallback, for_gm=False
    )


def refuse(desk: Desk, request: Request | None, refusal: Refusal) -> tuple[Entry, Outcome]:
    veils = {} if desk.is_gm else secrecy.veils_of(_everyone(desk).values())
    text, ways = secrecy.text(refusal.text, veils), []
    secret = isinstance(request, Concealable) and request.secret
    if isinstance(refusal, SecondChance):
        ways.append(refusal.offer)
    if refusal.remedy and request and request.writes:
        remedy = acting.Perform(order=refusal.remedy.order, secret=secret)
        ways.append(Offer.of(refusal.remedy.label, remedy, Tone.PRIMARY))
    if refusal.forcible and isinstance(request, acting.Forcible):
        if desk.is_gm:
            ways.append(
                Offer.of("Force it", request.model_copy(update={"force": True}), Tone.DANGER)
            )
        else:
            text += " A GM can force it."
    buttons = _Buttons()
    private = Telling(refusal=text, buttons=buttons.of(ways))
    outcome = Outcome(
        desk.caller.server, private=private, plain=desk.settings.plain_text, context=_context(desk)
    )
    return Entry(by=desk.caller.name, offers=buttons.offers), outcome
