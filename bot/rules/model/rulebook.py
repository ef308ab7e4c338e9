"""The actions and conditions that a game is played with."""

from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from bot.rules.model.conditions import Kind
from bot.text.names import Index, fold


class Listed(Hashable, Protocol):
    """As much of an action as it takes to find it. The rest is declared in `rules.actions`."""

    @property
    def name(self) -> str: ...

    @property
    def names(self) -> Mapping[str, str | None]:
        """Each name that it answers to, the usual one first, with any variant that it implies."""


A = TypeVar("A", bound=Listed)


class Named(NamedTuple, Generic[A]):
    """An action, with the variant that its name implied."""

    action: A
    option: str | None = None


def _require_distinct(what: str, names: Iterable[str]) -> None:
    if repeated := [name for name, uses in Counter(names).items() if uses > 1]:
        raise ValueError(f"Two {what} are called {repeated[0]}.")


class Rulebook(Generic[A]):
    """The one place to look up an action or a condition, the book's or a group's own."""

    def __init__(
        self,
        families: Mapping[str, Sequence[A]],
        kinds: Sequence[Kind],
        everyday_names: Mapping[str, A],
        unlisted: Container[str] = (),
    ) -> None:
        self.families, self.kinds, self._everyday_names = families, kinds, everyday_names
        self.actions = tuple(action for family in families.values() for action in family)
        _require_distinct("actions", (fold(action.name) for action in self.actions))
        _require_distinct("conditions", (kind.id for kind in kinds))
        names = [
            (name, Named(action, option))
            for action in self.actions
            for name, option in action.names.items()
        ]
        names += [(name, Named(action)) for name, action in everyday_names.items()]
        self.names = [name for name, _ in names]
        self._actions_by_name = {fold(name): named for name, named in names}
        self._kinds_by_id = {kind.id: kind for kind in kinds}
        self.action_index = Index(
            "action", names, "/rules topic:actions lists them; Improvise covers the rest."
        )
        self.condition_index = Index(
            "condition",
            ((x.label, x) for x in kinds if not x.bookkeeping and x.label not in unlisted),
            "/rules topic:conditions lists them.",
        )

    def action(self, text: str) -> Named[A]:
        return self._actions_by_name.get(fold(text)) or self.action_index.pick(text)

    def kind(self, condition_id: str) -> Kind | None:
        """None for an effect that a GM made up on the spot."""
        return self._kinds_by_id.get(condition_id)

    def extended(
        self, families: Mapping[str, Sequence[A]], kinds: Sequence[Kind] = ()
    ) -> "Rulebook[A]":
        """This rulebook with more in it."""
        joined = {
            family: (*self.families.get(family, ()), *families.get(family, ()))
            for family in (*self.families, *families)
        }
        return Rulebook(joined, (*self.kinds, *kinds), self._everyday_names)

    def narrowed(self, keep: Callable[[A], bool], unlisted: Container[str] = ()) -> "Rulebook[A]":
        """This rulebook with fewer actions. An `unlisted` condition works, but cannot be found."""
        kept = {family: list(filter(keep, actions)) for family, actions in self.families.items()}
        families = {family: actions for family, actions in kept.items() if actions}
        return Rulebook(families, self.kinds, self._everyday_names, unlisted)
