"""The one way to refuse an option that would be ignored."""

from bot.context.context import Context
from bot.context.request import Request, Rolling
from bot.rules.model.dice import Hand
from bot.text.names import series
from bot.text.refusal import Refusal


def refuse(ctx: Context, request: Request, *options: str, why: str) -> None:
    """Refuse if any of these options was typed. `why` ends the sentence "It has no effect, since".

    A button is let through, since nobody can change what it carries.
    """
    typed = [option for option in options if _is_typed(request, option)]
    if not typed or ctx.pressed:
        return
    if len(typed) == 1:
        raise Refusal(f"The {typed[0]} option would have no effect, since {why}. Leave it out.")
    raise Refusal(f"The options {series(typed)} would have no effect, since {why}. Leave them out.")


def refuse_idle_dice(ctx: Context, request: Rolling, *, why: str) -> None:
    """For after a command with no test, which may still have called for a die, as for a R.A.D."""
    if len(ctx.play.hand.faces) == len(Hand.read(request.dice).faces):
        refuse(ctx, request, "dice", why=why)


def all_but(request: Request, *used: str) -> list[str]:
    return [name for name in type(request).model_fields if name not in used]


def _is_typed(request: Request, option: str) -> bool:
    """A False or a 0 that is the default asks for nothing."""
    value, default = getattr(request, option), type(request).model_fields[option].default
    return option in request.model_fields_set and bool(value or value != default)
