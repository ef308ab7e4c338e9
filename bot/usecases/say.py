"""/say."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.request import Request, Sender, Text, Who
from bot.rules.model.character import Character
from bot.rules.model.events import Noted, Said
from bot.text.refusal import Refusal
from bot.views.journal_entry import Heard, Veil


class Say(Request):
    sender = Sender.PLAYER
    offers_undo = True

    text: Text
    character: Who = ""

    async def run(self, ctx: Context) -> None:
        if not self.text:
            raise Refusal("There is nothing to say. Put the words in text.")
        speaker = await lookup.actor(ctx, self.character, acting=True)
        ctx.response.in_scene_of(speaker)
        ctx.response.scene = ctx.response.scene or ctx.asker.current_scene
        ctx.response.heard = Heard.ALL  # Words are meant to be heard, even from the GM's DM.
        if speaker.secret:
            self._as_a_voice(ctx, speaker)
            return
        if speaker.offstage:  # The party knows that voice, and hears it from out of sight.
            ctx.response.veils[speaker.id] = Veil.CLOSED
        ctx.play.begin(f"{speaker} says", speaker)
        ctx.play.emit(Said(who=str(speaker), text=self.text))

    def _as_a_voice(self, ctx: Context, speaker: Character) -> None:
        """Nothing that the table hears mentions the speaker, so it has no name and no face."""
        ctx.response.discreet = True
        ctx.play.begin("A voice says")
        ctx.play.emit(Said(text=self.text))
        ctx.play.emit(Noted(text=f"The players are not told that it is {speaker}.", gm_only=True))
