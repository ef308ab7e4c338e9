"""What becomes known: an NPC, which is numbered and announced, or a creature's own power."""

import re
from collections.abc import Callable
from functools import partial
from itertools import count

from bot.context.context import Context
from bot.context.posts import Post, To
from bot.rules.model import events as ev
from bot.rules.model import limits
from bot.rules.model.character import Character
from bot.text import mentions
from bot.text.names import first_few, fold, series
from bot.views import secrecy
from bot.views.reports import Page

_IN_SIGHT = "In sight"


def numbered(stem: str, number: int) -> str:
    return f"{stem[: limits.NAME - 8]} {number}"


def number_in(name: str, stem: str) -> int | None:
    """Which of its kind a name says that it is. One with no number is the first."""
    match = re.fullmatch(re.escape(fold(stem)) + "([0-9]{0,6})", fold(name))
    return int(match[1] or 1) if match else None


async def introduce_aloud(ctx: Context) -> list[Post]:
    """For a command that the table does not hear. It is still told whom it now sees."""
    ctx.game.settle()
    text = await introduce(ctx)
    return [Post(To.TABLE, Page(_IN_SIGHT, [mentions.spell_out(text)]))] if text else []


async def introduce(ctx: Context) -> str:
    """Number the NPCs that have become known during this command, and say who has come into view.

    One whom the story has named already is not announced. Returns the announcement, if any.
    """
    roster = ctx.work.roster
    newcomers = [
        character
        for who, character in sorted(ctx.play.characters.items())
        if not character.secret and (who not in roster or roster[who].secret)
    ]
    for stem in dict.fromkeys(character.stem for character in newcomers if character.stem):
        await _number(ctx, stem, [character for character in newcomers if character.stem == stem])
    play = ctx.play
    back = filter(None, map(play.find, play.came_into_sight - play.lost_from_sight))
    noticed = {npc.id: npc for npc in newcomers if npc.fighter and npc.npc}
    noticed |= {npc.id: npc for npc in back if not npc.unseen}
    told = secrecy.everyone_in(e for e in play.events if not e.gm_only) if noticed else ()
    names = [str(npc) for who, npc in sorted(noticed.items()) if who not in told]
    if not names:
        return ""
    text = f"{series(first_few(names, 8))} come{'' if names[1:] else 's'} into view."
    play.events += [ev.Began(text=_IN_SIGHT, aside=True), ev.Noted(text=text)]
    return text


def learn_powers(ctx: Context, heard: Callable[[], list[ev.Event]]) -> None:
    """A creature's own power is known once the table has heard it used."""
    powers = {name.lower() for name, row in ctx.tables.actions.items() if row.only}
    used = {event.action for event in (heard() if powers else ()) if isinstance(event, ev.Began)}
    party = ctx.play.party
    party.powers_seen = sorted(powers & {*party.powers_seen, *used})


async def _number(ctx: Context, stem: str, newcomers: list[Character]) -> None:
    """They carry on from those of their kind that are known, so no gap hints at any other."""
    arriving = {character.id for character in newcomers}
    kin = [x for x in ctx.work.listings.values() if number_in(x.name, stem) and not x.template]
    roster = ctx.work.roster
    if any(entry.id in roster and roster[entry.id].secret for entry in kin):
        others = await ctx.work.load(entry.id for entry in kin if entry.id not in arriving)
        _rename(ctx, _names(stem, newcomers, others))
    for character in newcomers:
        if character.name != stem:
            character.stem = None  # Its number is settled.


def _names(stem: str, newcomers: list[Character], others: list[Character]) -> dict[int, str]:
    known = [other for other in others if not other.secret]
    if not (known or newcomers[1:]):
        names = {newcomers[0].id: stem}
    else:
        first = 1 + max((number_in(other.name, stem) or 0 for other in known), default=0)
        names = {new.id: numbered(stem, number) for number, new in enumerate(newcomers, first)}
        if [other.name for other in known] == [stem] and known[0].stem:
            names[known[0].id] = numbered(stem, 1)
    # One that is still unknown gives up its name, so that the GM can tell the two apart.
    in_use = {*names.values(), *(other.name for other in others)}
    spare = (name for name in map(partial(numbered, stem), count(1)) if name not in in_use)
    ousted = [other for other in others if other.secret and other.name in names.values()]
    return names | {other.id: next(spare) for other in ousted}


def _rename(ctx: Context, names: dict[int, str]) -> None:
    play = ctx.play
    old = {who: play.characters[who].name for who in names}
    changes = [f"{old[who]} → {name}" for who, name in names.items() if old[who] != name]
    if not changes:
        return
    for who, name in names.items():
        play.characters[who].name = name
    reword = partial(mentions.renamed, names=names)
    play.events[:] = [ev.reworded(event, reword) for event in play.events]
    if all(old[who] == numbered(name, 1) for who, name in names.items()):
        return  # That the only wolf is just "Wolf" is no news.
    text = f"Renumbered as the party meets them: {', '.join(first_few(changes, 12))}."
    play.emit(ev.Nudged(call=ev.Call.RENUMBERED, text=text, targets=[]))
