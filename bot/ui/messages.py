"""A telling as the messages that carry it."""

import asyncio
import io
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import discord

from bot.dispatch.outcome import Style, Telling
from bot.rules.model.events import Handed
from bot.ui import buttons
from bot.ui.cards import brief, chronicle, history, pages, sheets, story, tracker, turn
from bot.ui.cards.card import CONTENT, PORTRAIT, Card, chunks, embeds
from bot.ui.cards.card import pages as paginate
from bot.ui.cards.chase import chase as chase_card
from bot.ui.cards.text import clip, plain
from bot.ui.pictures import chase, faces, record
from bot.ui.pictures.battle import picture
from bot.views import reports
from bot.views.chase import ChaseView
from bot.views.faces import Face
from bot.views.map_view import MapView
from bot.views.reports import File

ALL_RIGHTS = discord.Permissions.all()


@dataclass
class Message:
    content: str = ""
    embeds: list[discord.Embed] = field(default_factory=list)
    view: discord.ui.View | None = None
    files: list[tuple[File, str]] = field(default_factory=list)
    """Each with its alt text."""
    pinged: list[int] = field(default_factory=list)
    keeps_files: bool = False
    """Whether, as an edit, it leaves the picture that is there."""

    def arguments(self) -> dict[str, Any]:
        """Made afresh for each attempt, because sending uses a file up."""
        users = [discord.Object(user) for user in self.pinged[:100]]
        mentions = discord.AllowedMentions(
            everyone=False, roles=False, users=users, replied_user=False
        )
        found: dict[str, Any] = {
            "content": self.content or None,
            "embeds": self.embeds,
            "allowed_mentions": mentions,
        }
        if self.view:
            found["view"] = self.view
        if self.files:
            found["files"] = [
                discord.File(io.BytesIO(file.content), file.name, description=alt or None)
                for file, alt in self.files
            ]
        return found

    def as_an_edit(self) -> dict[str, Any]:
        """What is left out of a message must be cleared from the one that it replaces."""
        found = self.arguments()
        files = found.pop("files", [])
        return found | {"view": self.view} | ({} if self.keeps_files else {"attachments": files})


def _report_card(report: reports.Report, *, plain_text: bool) -> Card:  # noqa: C901
    match report:
        case reports.Page():
            return pages.page(report)
        case reports.SheetReport():
            return sheets.card(report, plain_text=plain_text)
        case reports.Tracker():
            return tracker.tracker(report, plain_text=plain_text)
        case reports.Screen():
            return tracker.screen(report, plain_text=plain_text)
        case ChaseView():
            return chase_card(report)
        case MapView():
            return pages.battle_map(report, plain_text=plain_text)
        case reports.OddsReport():
            return pages.odds(report)
        case reports.Log():
            return history.log(report)
        case reports.Recap():
            return history.recap(report)
        case reports.Chronicle():
            return chronicle.card(report)
        case reports.Story():
            if not report.events:
                return Card("Nothing has been done yet")
            return story.card(report.events, plain_text=plain_text)
        case reports.Turn():
            return turn.card(report, plain_text=plain_text)
        case reports.CampaignReport():
            return pages.campaign(report)
        case reports.SettingsReport():
            return pages.settings(report)
    return Card("That took too long to open a form", ["Use the command again."])


async def picture_of(view: MapView) -> tuple[File, str]:
    """A map's picture and its alt text, drawn in a thread."""
    content, alt = await asyncio.to_thread(picture.draw, view)
    return File("map.jpg", content), alt


def _draw(report: reports.Report, card: Card) -> None:
    if isinstance(report, ChaseView):
        # It has room for one quarry. The words beside it have them all.
        first = [one for one in report.runners if one.follows == report.runners[0].follows]
        png, card.alt = chase.draw(report._replace(runners=first))
        card.picture = File("chase.png", png)
    elif isinstance(report, MapView):
        content, card.alt = picture.draw(report)
        card.picture = File("map.jpg", content)
    elif isinstance(report, reports.SheetReport):
        png, card.alt = record.draw(report.sheet.record)
        card.picture = File("medical-record.png", png)


async def cards_for(telling: Telling, style: Style) -> list[Card]:
    plain_text, full = style
    found = [pages.refusal(telling.refusal)] if telling.refusal else []
    if telling.struck:
        return [story.struck(telling.events, telling.struck)]
    is_its_own_story = telling.report and any(isinstance(e, Handed) for e in telling.events)
    if telling.events and not is_its_own_story:
        events = telling.events
        found.append(
            story.card(events, plain_text=plain_text)
            if full
            else brief.card(events, plain_text=plain_text)
        )
    if report := telling.report:
        make = partial(_report_card, report, plain_text=plain_text)
        is_long = isinstance(report, reports.Recap | reports.Chronicle)
        found.append(await asyncio.to_thread(make) if is_long else make())
        pictured = isinstance(report, ChaseView | MapView) or getattr(
            report, "medical_record", False
        )
        if pictured and not plain_text:
            await asyncio.to_thread(_draw, report, found[-1])
    if found and telling.faces:
        await _add_faces(found[0] if telling.about else found[-1], telling.faces)
    return found or [Card("Done")]


async def _add_faces(card: Card, shown: list[Face]) -> None:
    if len(shown) == 1:
        card.face = shown[0]
    else:
        content, card.alt = await asyncio.to_thread(faces.gallery, shown)
        card.picture = File("portraits.webp", content)


def portrait_of(face: Face) -> tuple[File, str]:
    """A face's file and its alt text."""
    return File(PORTRAIT, face.content), f"Portrait of {face.name}"


def can_show_a_face(rights: discord.Permissions) -> bool:
    return rights.attach_files and rights.embed_links


def pack(cards: list[Card], rights: discord.Permissions = ALL_RIGHTS) -> list[Message]:
    """Cut cards into messages, in whatever form the bot's rights allow."""
    for card in cards:
        card.face = card.face if can_show_a_face(rights) else None
        if not rights.attach_files and (card.picture or card.files):
            card.lines = [*card.lines, "A file is left out: I need the Attach Files right here."]
            card.picture, card.files = None, []
    if rights.embed_links:
        messages = [
            Message(embeds=page) for page in paginate([e for card in cards for e in embeds(card)])
        ]
    else:
        lines = [
            line
            for card in cards
            for line in (f"**{card.title}**", *card.body, plain(card.footer))
            if line
        ]
        lines.append("This would be a card if I had the Embed Links right here.")
        messages = [Message(piece) for piece in chunks(lines, CONTENT // 2)]
    for card in cards:
        if card.face:
            with_a_corner = (x for x in messages if any(embed.thumbnail for embed in x.embeds))
            next(with_a_corner).files.append(portrait_of(card.face))
        messages[-1].files += [(card.picture, card.alt)] if card.picture else []
        messages[-1].files += [(file, "") for file in card.files[:1]]
        # Discord limits the size of a whole request, as well as that of each file.
        messages += [Message(files=[(file, "")]) for file in card.files[1:]]
    return messages


async def render(
    telling: Telling, style: Style, rights: discord.Permissions = ALL_RIGHTS, *, link: str = ""
) -> list[Message]:
    """`link` is Markdown to add to the line above the first card."""
    return _packed(telling, await cards_for(telling, style), rights, link)


async def render_as_one(telling: Telling, style: Style, rights: discord.Permissions) -> Message:
    """For a live message, which is edited in place and so cannot go on in another."""
    if isinstance(telling.report, reports.Tracker):
        cards = [tracker.tracker(telling.report, plain_text=style.plain, one_message=True)]
    else:
        cards = await cards_for(telling, style)
    first, *rest = _packed(telling, cards, rights, "")
    first.content = clip("\n".join(part.content for part in (first, *rest)).strip(), CONTENT)
    first.view = rest[-1].view if rest else first.view
    return first


def _packed(
    telling: Telling, cards: list[Card], rights: discord.Permissions, link: str
) -> list[Message]:
    messages = pack(cards, rights)
    calls = [f"<@{user}> {plain(reason)}" for user, reason in telling.pings.items()]
    if sum(map(len, calls)) > CONTENT // 3:
        calls = [" ".join(f"<@{user}>" for user in list(telling.pings)[:30])]
    lead = clip(" · ".join(filter(None, (plain(telling.lead), link))), CONTENT // 8)
    first = messages[0]
    first.content = "\n".join(filter(None, (lead, *calls, first.content)))
    first.pinged = list(telling.pings)
    messages[-1].view = buttons.laid_out(telling.buttons)
    return messages
