"""Plain pages, odds, settings and refusals."""

from bot.rules.model.dice import total
from bot.rules.model.vocabulary import Level
from bot.rules.odds import Odds
from bot.store.settings import Settings
from bot.ui.cards import text
from bot.ui.cards.card import Card, Color
from bot.ui.cards.text import bold, clip, plain
from bot.ui.pictures.picture import ALT_LIMIT
from bot.views.map_view import MapView
from bot.views.reports import CampaignReport, Fact, OddsReport, Page, SettingsReport, Wager

_HOUSE_RULES = {
    "standing_thread": "results outside scenes go to a thread",
    "player_dice": "players may enter their own die",
    "plain_text": "no symbols or pictures",
    "full_cards": "cards show every term",
    "margin_beats_armor": "margin past Critical counts against armor",
    "hotness": "the Hotness Bonus on social tests",
}


def _line(line: str) -> str:
    if isinstance(line, Fact) and line.lead:
        return f"{bold(line.lead)}: {plain(line.text)}"
    return plain(line)


def page(view: Page) -> Card:
    card = Card(
        plain(view.title), list(map(_line, view.lines)), view.footer, Color.INFO, view.files
    )
    card.picture, card.alt = view.picture, clip(view.alt, ALT_LIMIT // 2)
    for heading, lines in view.sections:
        card.section(plain(heading), list(map(_line, lines)))
    return card


def battle_map(view: MapView, *, plain_text: bool) -> Card:
    card = Card(f"Map: {plain(view.title)}", list(map(plain, view.who)), color=Color.INFO)
    if plain_text:
        card.section("The ground", list(map(plain, view.things)))
    elif any(token.up for token in view.tokens):
        card.footer = (
            "Dots are wounds. Whoever is up has a ring. The thick line is how far they can Walk, "
            "and the thin one how far at Double-Time."
        )
    return card


def refusal(message: str) -> Card:
    return Card("Nothing was changed", [plain(message)], color=Color.WAITING)


def _gms(now: Settings) -> str:
    gms = [f"<@{user}>" for user in now.gms] + ([f"<@&{now.gm_role}>"] if now.gm_role else [])
    return f"**GMs** {', '.join(gms) or 'anyone with Manage Server, until some are named'}"


def campaign(view: CampaignReport) -> Card:
    channels = [f"<#{channel}>" for channel in view.channels]
    if view.is_first:
        channels.append("every channel that no other campaign has")
    lines = [_gms(view.settings), f"**Channels** {', '.join(channels) or 'none that you can see'}"]
    return Card(plain(view.title), [*lines, *map(_line, view.lines)], color=Color.INFO)


def settings(view: SettingsReport) -> Card:
    now = view.settings
    title = f"Settings of {plain(now.name)}" if now.name else "This server's settings"
    card = Card(title, [*map(plain, view.changes), _gms(now)], color=Color.INFO)
    for heading, on in (("On", True), ("Off", False)):
        rules = _HOUSE_RULES.items()
        card.section(heading, [f"`{key}` {what}" for key, what in rules if getattr(now, key) == on])
    return card


def percent(chance: float) -> str:
    """Never rounds the merely unlikely to impossible, or the likely to certain."""
    if 1e-8 < chance < 0.0005:
        return "under 0.1%"
    if 1e-8 < 1 - chance < 0.0005:
        return "over 99.9%"
    return f"{max(0.0, chance):.1%}"


def _wager(wager: Wager) -> str:
    tn = text.summed(wager.tn) if len(wager.tn) > 1 else text.number(total(wager.tn))
    if wager.opponent:
        label, bonuses = wager.opponent
        tn = f"{plain(label)} (d12{text.added(bonuses)}){text.added(wager.tn)}"
    return f"d12{text.added(wager.bonuses)} vs TN {tn}"


def _harm(odds: Odds) -> list[str]:
    lines = [
        f"{Level.of(odds.track, rank).title() if rank else 'No harm'}: {percent(chance)}"
        for rank, chance in sorted(odds.ranks.items())
        if chance > 1e-8
    ]
    return [*lines, f"**R.A.D.: {percent(odds.rad)}**"] if odds.ranks else []


def odds(view: OddsReport) -> Card:
    title = f"{plain(view.title)} — {percent(view.odds.success)} {view.success}"
    card = Card(title, footer=text.daggers(view.stand_ins), color=Color.INFO)
    card.lines = [_wager(view.wager)] if view.wager else []
    card.lines += map(plain, view.remarks)
    card.section("What it would do", _harm(view.odds))
    others = [
        f"{plain(name)}: {percent(other.success)}"
        + (f", R.A.D. {percent(other.rad)}" if other.ranks else "")
        for name, other in view.alternatives
    ]
    card.section("Instead", others)
    return card
