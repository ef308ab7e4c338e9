"""The story so far: a page of it as a card, or all of it as one HTML file."""

import gzip
from collections.abc import Iterator
from datetime import UTC, datetime
from html import escape
from importlib.resources import files

from bot.rules.model import limits
from bot.ui.cards import prose
from bot.ui.cards.card import GAP, Card, Color
from bot.ui.cards.prose import Look, Paragraph
from bot.ui.cards.text import bold, clip, plain
from bot.views.deeds import Opened
from bot.views.reports import Chapter, Chronicle, File

_QUOTED = 500
_FOR_THE_GM = "The GM's copy. What is marked Secret was not told to the whole table."
_NOTHING = "Nothing to tell yet. The story starts with the first scene, or the first /say."


def card(view: Chronicle) -> Card:
    if view.as_a_file:
        return _download(view)
    lines: list[str] = []
    for chapter in view.chapters:
        lines += [GAP] if lines else []
        lines.append(f"{bold(_heading(chapter))} · <t:{chapter.at}:D>")
        lines += map(markdown, prose.paragraphs(chapter.told))
    footer = ["This is where the story begins."] if view.is_the_start and lines else []
    footer += [_FOR_THE_GM] if view.whole else []
    return Card("Previously…", lines or [_NOTHING], " ".join(footer), Color.INFO)


def _heading(chapter: Chapter) -> str:
    if not chapter.scene:
        return "Between scenes"
    is_whole = any(isinstance(told.deed, Opened) for told in chapter.told)
    return chapter.name if is_whole else f"{chapter.name}, continued"


def markdown(paragraph: Paragraph) -> str:
    mark = "*Secret:* " if paragraph.secret else ""
    if paragraph.look is Look.QUOTE:
        speaker = f"{bold(paragraph.speaker)}: " if paragraph.speaker else ""
        return f"> {mark}{speaker}“{plain(clip(' '.join(paragraph.text.split()), _QUOTED))}”"
    return mark + (bold if paragraph.look is Look.WEIGHTY else plain)(paragraph.text)


def attached(name: str, text: str) -> File:
    """Compressed, if it is too large for Discord as it is."""
    content = text.encode()
    if len(content) > limits.SERVER_FILE_BYTES:
        return File(f"{name}.gz", gzip.compress(content))
    return File(name, content)


def _download(view: Chronicle) -> Card:
    name = "story-gm.html" if view.whole else "story.html"
    lines = ["Open it in any browser. It needs no connection."]
    lines += ["It has your secrets, so keep it from the players."] if view.whole else []
    file = attached(name, "\n".join(_page(view)))
    return Card("The story so far", lines, color=Color.INFO, files=[file])


def _page(view: Chronicle) -> Iterator[str]:
    title = escape(view.name or "Our campaign")
    style = files(__package__).joinpath("chronicle.css").read_text("utf-8")
    yield f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}: the story so far</title>
<style>
{style}</style>
</head>
<body>
<header><p>The story so far</p><h1>{title}</h1></header>"""
    if view.whole:
        yield f'<p class="secret">{_FOR_THE_GM}</p>'
    yield from _contents(view.chapters)
    yield "<main>"
    for number, chapter in enumerate(view.chapters, 1):
        day = datetime.fromtimestamp(chapter.at, UTC)
        yield f'<section id="chapter-{number}"><h2>{escape(_heading(chapter))}</h2>'
        yield f'<time datetime="{day:%Y-%m-%d}">{day.day} {day:%B %Y}</time>'
        yield from map(_html, prose.paragraphs(chapter.told, with_scenery=True))
        yield "</section>"
    yield "</main>\n<footer>To be continued</footer>\n</body>\n</html>\n"


def _contents(chapters: list[Chapter]) -> Iterator[str]:
    scenes = [(number, x.name) for number, x in enumerate(chapters, 1) if x.scene]
    if scenes[1:]:
        yield "<nav><details><summary>Scenes</summary><ol>"
        yield from (f'<li><a href="#chapter-{at}">{escape(name)}</a></li>' for at, name in scenes)
        yield "</ol></details></nav>"


def _html(paragraph: Paragraph) -> str:
    text = escape(paragraph.text)
    classes = f"{paragraph.look} secret" if paragraph.secret else paragraph.look
    mark = "<small>Secret</small> " if paragraph.secret else ""
    if paragraph.look is Look.QUOTE:
        speaker = f"<cite>{escape(paragraph.speaker)}</cite>" if paragraph.speaker else ""
        return f'<blockquote class="{classes}">{mark}{speaker}“{text}”</blockquote>'
    return f'<p class="{classes}">{mark}{text}</p>'
