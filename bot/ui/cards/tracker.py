"""The tracker and the GM's screen."""

from bot.ui.cards import text
from bot.ui.cards.card import Card, Color
from bot.ui.cards.chase import lines_of
from bot.ui.cards.text import bold, plain
from bot.views.reports import Glance, Screen, Tracker

# What one message can hold, less its title and footer.
_TRACKER_ROOM = 5200


def glance(one: Glance, *, plain_text: bool) -> list[str]:
    marker = "Up: " if plain_text else "▸ "
    head = [f"{marker if one.up else ''}{bold(one.name)}"]
    head += [f"Init {text.number(one.initiative)}"] if one.initiative is not None else []
    head += [f"**{one.ap} of {one.most_ap} AP**"] if one.ap is not None else []
    head += [bold(one.state)] if one.state else []
    if not one.alive:
        return [" · ".join(head)]
    marked = [standing for standing in one.tracks if standing.worst]
    health = [text.track(standing, plain_text=plain_text) for standing in marked]
    notes = [plain(", ".join(found)) for found in (one.conditions, one.details) if found]
    if not plain_text and any(standing.boxes for standing in marked):
        return [" · ".join([*head, *notes]), *health]
    return [" · ".join([*head, ", ".join(health) or one.tracks[0].words, *notes])]


def tracker(view: Tracker, *, plain_text: bool, one_message: bool = False) -> Card:
    stage = f"Round {view.round}" if view.round else "talk" if view.talk else "gathering"
    stage = "exploring" if view.exploring else stage
    stage = "ended" if view.ended else f"paused in round {view.round}" if view.paused else stage
    card = Card(
        f"{plain(view.name)} — {stage}", footer=text.daggers(view.stand_ins), color=Color.INFO
    )
    if view.ended:
        card.lines, card.footer = [f"It ran for {text.counted(view.round, 'round')}."], ""
        return card
    fighters = [glance(one, plain_text=plain_text) for one in view.fighters]
    card.lines = [line for lines in fighters for line in lines] or ["Nobody has joined yet."]
    card.section("Positions", [plain(line) for line in view.positions])
    card.section("The chase", lines_of(view.chase) if view.chase else [])
    card.section("In play", [plain(note) for note in view.notes])
    if one_message and sum(len(line) + 1 for line in card.body) > _TRACKER_ROOM:
        card.sections = []
        room = _TRACKER_ROOM // max(1, len(fighters)) - 1
        card.lines = [_abridged(one, room) for one in view.fighters]
        card.footer = "Shortened to fit: /scene show has everything."
    return card


def _abridged(one: Glance, room: int) -> str:
    facts = [one.state or one.tracks[0].words, *one.conditions]
    return text.clip(
        plain(f"{'Up: ' if one.up else ''}{one.name} · {one.initiative} · {', '.join(facts)}"), room
    )


def screen(view: Screen, *, plain_text: bool) -> Card:
    card = Card(plain(view.title), footer=text.daggers(view.stand_ins), color=Color.INFO)
    for heading, members in (("Party", view.party), ("NPCs", view.npcs)):
        card.section(
            heading, [line for one in members for line in glance(one, plain_text=plain_text)]
        )
    card.lines = [] if card.sections else ["Nobody is here yet."]
    return card
