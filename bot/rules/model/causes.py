"""Which commands a piece of harm came from, so that a void can find it."""

from collections.abc import Collection
from typing import Annotated

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from bot.rules.model.vocabulary import Document

Source = int | str
"""The journal id of a command, or the key of a R.A.D. on the same character."""
_MOST_CHAINS = 8


class Cause(Document):
    """Chains of sources. Each chain is enough by itself, and needs every source in it.

    Bleeding from a R.A.D. has one chain: the blow, the R.A.D., and the command that rolled it.
    Harm with no cause, such as an imported wound, is never voided.
    """

    chains: list[list[Source]]

    def includes(self, source: Source | None) -> bool:
        return any(source in chain for chain in self.chains)


Caused = Annotated[SkipJsonSchema[Cause | None], Field(exclude_if=lambda cause: cause is None)]
"""No file carries one, so it is no part of the exchange format's schema."""


def of(source: Source | None) -> Cause | None:
    return None if source is None else Cause(chains=[[source]])


def both(first: Cause | None, second: Cause | None) -> Cause | None:
    """The cause of something that took both of these."""
    if first is None or second is None:
        return first or second
    chains = [list(dict.fromkeys(a + b)) for a in first.chains for b in second.chains]
    return Cause(chains=chains[:_MOST_CHAINS])


def either(first: Cause | None, second: Cause | None) -> Cause | None:
    """The cause of something that each of these would have brought about."""
    if first is None or second is None:
        return None
    added = [chain for chain in second.chains if chain not in first.chains]
    return Cause(chains=[*first.chains, *added][-_MOST_CHAINS:])


def strike_out(cause: Cause | None, voided: Collection[Source]) -> bool:
    """Drop the chains that need a voided source. Returns whether none is left."""
    if cause is None:
        return False
    cause.chains = [chain for chain in cause.chains if not any(x in voided for x in chain)]
    return not cause.chains
