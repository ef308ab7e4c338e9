"""What an NPC can be made from: the GM's templates, and the starter cast."""

from bot.context import lookup
from bot.context.context import Context
from bot.formats import sheet_json, statline
from bot.rules.model.sheet import Sheet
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


async def sheet_of(ctx: Context, text: str) -> Sheet:
    """A fresh sheet from a template."""
    name = templates(ctx).pick(text)
    for entry in ctx.work.roster.values():
        if entry.template and entry.name == name:
            return sheet_json.portable(await lookup.load_one(ctx, entry))
    sheet = Sheet(name=name)
    statline.apply(sheet, statline.starter_npcs()[name]["stats"], ctx.tables)
    return sheet
