"""/gm repair: what was found damaged, and restoring or removing it."""

from bot.context import lookup, reversal
from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import Request, Sender, Voice
from bot.rules import scenes
from bot.rules.model.character import Character
from bot.store import set_aside
from bot.store.offer import Offer, Tone
from bot.store.set_aside import Aside
from bot.text.refusal import Refusal
from bot.views.reports import Fact, Page

_SHOWN = 5
_MEANWHILE = {
    "map": "Send its file again with /map start.",
    "entry": "The rest of the log is whole.",
    "before-images": "Undo stops there. /gm set and /heal make corrections.",
}


class _Repairing(Request):
    sender = Sender.GM
    when_archived = True
    voice = Voice.GM

    async def report(self, ctx: Context, title: str, *, replaces: bool = True) -> Post:
        found = await set_aside.look_over(ctx.work.store)
        ctx.damaged = False
        ctx.response.correction.is_final = True
        offers = []
        for one in found[:_SHOWN]:
            if one.kind == "character" and one.last_good:
                restore = Offer.of(f"Restore {one.name}", RestoreRecord(aside=one.id), Tone.PRIMARY)
                offers.append(restore)
            what = one.name if one.kind == "character" else f"the damaged copy ({one.kind})"
            remove = Offer.of(f"Remove {what}", RemoveRecord(aside=one.id), Tone.DANGER)
            offers.append(remove)
        lines: list[str | Fact] = [Fact(one.name, _standing(one)) for one in found[:_SHOWN]]
        if found[_SHOWN:]:
            lines.append(f"{len(found) - _SHOWN} more follow these.")
        return reply(
            Page(title, lines or ["Every record can be read."]), *offers, replaces=replaces
        )


def _standing(one: Aside) -> str:
    if one.kind == "character" and one.last_good:
        return "Out of play. Its last good version may lack its latest change."
    if one.kind == "character":
        return "Out of play, with no good version in the log. Use /sheet import, or a backup."
    if one.kind == "site" and not one.last_good:
        return "Gone, with no good version in the log. Use /site create with its file, or a backup."
    if one.kind in _MEANWHILE:
        return _MEANWHILE[one.kind]
    return "Restored to the last good version." if one.last_good else "Started afresh."


class ShowRepairs(_Repairing):
    checks_every_record = True

    async def run(self, ctx: Context) -> Post:
        return await self.report(ctx, "Damaged records", replaces=False)


class _Deciding(_Repairing):
    aside: int

    async def take(self, ctx: Context) -> Aside:
        kept = await set_aside.look_over(ctx.work.store)
        if not (found := next((one for one in kept if one.id == self.aside), None)):
            raise Refusal("That has been dealt with. /gm repair lists what is left.")
        await set_aside.delete(ctx.work.store, found.id)
        return found


class RemoveRecord(_Deciding):
    async def run(self, ctx: Context) -> Post:
        found = await self.take(ctx)
        ctx.play.begin(f"A damaged record is removed: {found.name}")
        return await self.report(ctx, "The damaged copy is removed")


class RestoreRecord(_Deciding):
    async def run(self, ctx: Context) -> Post:
        character = Character.model_validate_json((await self.take(ctx)).last_good or "")
        if character.id in ctx.work.roster:
            raise Refusal(f"{character.name} is in play again already. Remove the damaged copy.")
        if not character.kept_secret:
            lookup.require_free(ctx, [character.name])
        was, character.pending = character.fighter, None
        scene = await ctx.work.load_scene(was.scene) if was else None
        ctx.work.add(character)
        await reversal.drop_links_to_nobody(ctx)
        if was and scene and not scene.ended:
            was.runner = was.runner if scene.chase else None
            scene.left = [one for one in scene.left if one != character.id]
        elif was:
            scenes.put_aside(ctx.play.unheard(), character)
        ctx.play.begin(f"{character} is restored", character)
        return await self.report(ctx, f"{character.name} is restored")
