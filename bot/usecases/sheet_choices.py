"""The choices under a sheet, for whoever may use them."""

from bot.context.context import Context
from bot.rules.model.stats import Group
from bot.store.offer import Offer
from bot.usecases import handouts
from bot.usecases.roll import Roll
from bot.usecases.scene import JoinScene
from bot.usecases.sheet_edit import ReopenForm


def offers(ctx: Context, character_id: int) -> list[Offer]:
    character = ctx.play.characters[character_id]
    own = handouts.offers(ctx) if ctx.asker.plays(character) else []
    if not ctx.asker.controls(character) or (ctx.caller.in_dm and not ctx.asker.is_gm):
        return own
    stats, found = ctx.tables.stats, []
    for key in sorted(stats.names, key=lambda key: -character.rating(key)):
        select = (
            "Roll a skill…"
            if stats.groups[key] is Group.SKILLS
            else "Roll an attribute or a PRISM…"
        )
        bonus = sum(map(character.rating, stats.complete((key,))))
        offer = Offer.of(stats.label(key), Roll(test=key, character=character.id)).kept()
        if character.alive and not character.template:
            found.append(offer.listed_in(select, f"d12 {bonus:+}"))
    found.sort(key=lambda offer: offer.menu)
    found.append(Offer.of("Edit", ReopenForm(character=character.id)))
    if ctx.work.running and character.alive and not (character.fighter or character.npc):
        found.append(Offer.of("Join the scene", JoinScene(character=character.id)))
    return found + own
