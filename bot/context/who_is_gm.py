"""Who is a GM."""

from bot.context.caller import Caller
from bot.store.settings import Settings


def is_gm(caller: Caller, settings: Settings) -> bool:
    """Those named, by user or by role. Until some are, anyone with Manage Server."""
    if not settings.gms and settings.gm_role is None:
        return caller.manages_server
    return caller.user in settings.gms or settings.gm_role in caller.roles
