"""What an NPC can be made from: the GM's templates, and the starter cast."""

from bot.context import lookup
from bot.context.context import Context
from bot.formats import statline
from bot.text.names import Index, fold, index_of


def templates(ctx: Context) -> Index[str]:
    saved = [entry.name for entry in ctx.work.roster.values() if entry.template]
    shadowed = {fold(name) for name in saved}
    stock = [name for name in statline.starter_npcs() if fold(name) not in shadowed]
    return index_of("template", [*saved, *stock])


def possible_owners(ctx: Context) -> Index[str]:
    """Whom a house action can belong to: a character, a group of copies, or a template."""
    names = []
    if ctx.asker.is_gm:
        for entry in lookup.known(ctx):
            is_a_copy = entry.group and entry.name.startswith(entry.group)
            names += [entry.group, entry.name] if entry.group and is_a_copy else [entry.name]
        names += templates(ctx).search("")
    return index_of("character or template", dict.fromkeys(names), "/npc list shows them.")
