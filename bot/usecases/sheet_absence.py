"""/sheet lend and /sheet away: a character whose player is absent."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, To
from bot.context.request import Request, Sender, Voice, Who
from bot.rules import scenes
from bot.rules.model.character import Character
from bot.rules.tactics import styles
from bot.text.refusal import Refusal
from bot.usecases import unused


class Absence(Request):
    sender = Sender.PLAYER
    voice = Voice.SCENE
    offers_undo = True

    character: Who = ""

    async def hero(self, ctx: Context) -> Character:
        character = await lookup.actor(ctx, self.character)
        if character.npc:
            raise Refusal(f"{character} is an NPC. /npc assign gives one to a player.")
        ctx.response.in_scene_of(character)
        return character


class Lend(Absence):
    to: int | None = None
    owner: int | None = None
    """After /npc assign: who is to have it back."""

    async def run(self, ctx: Context) -> Post | None:
        character = await self.hero(ctx)
        if self.owner:
            ctx.asker.require_gm()
            character.player = self.owner
        if self.to in {None, character.player}:
            if not character.lent_to:
                raise Refusal(f"{character} is not lent. Name who is to play it with to.")
            character.lent_to = None
            ctx.play.begin(f"The loan of {character} is over", character)
            return None
        if character.player != ctx.caller.user:
            ctx.asker.require_gm("Lending another's character")
        assert self.to
        character.lent_to = self.to
        character.away = False
        character.on_auto = False
        ctx.play.begin(f"{character} is lent", character)
        ctx.play.note(
            "The borrower takes its turns, and keeps their own character. The loan ends with its "
            "scene, or by /sheet lend with nobody in to."
        )
        return Post(To.TABLE, pings={self.to: f"{character.name} is lent to you"})


class MarkAway(Absence):
    away: bool = True
    auto: bool = False

    async def run(self, ctx: Context) -> None:
        character = await self.hero(ctx)
        if not self.away:
            unused.refuse(ctx, self, "auto", why="a player who is back takes their own turns")
        is_skipped = self.away and not self.auto
        is_played = self.away and self.auto
        if (character.away, character.on_auto) == (is_skipped, is_played):
            raise Refusal(f"{character} is {'already' if self.away else 'not'} away.")
        ctx.play.begin(f"{character} is {'away' if self.away else 'back'}", character)
        character.away = False
        character.on_auto = is_played
        if is_played:
            character.lent_to = None
            tactic = styles.tactic_of(character)
            ctx.play.note(f"The bot plays their turns as a {tactic}, until away:False.")
        elif is_skipped:
            ctx.play.note("Their turns are skipped, and “party” leaves them out, until away:False.")
            scenes.excuse(ctx.play, character)
