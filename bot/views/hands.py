"""What is in someone's hands, and on the ground around them."""

from collections import Counter

from bot.rules.core import belongings
from bot.rules.model.belongings import Item, Lying
from bot.rules.model.character import Character
from bot.rules.model.vocabulary import Side
from bot.text.names import first_few, series


def in_hand(character: Character) -> str:
    """As in "In hand: Sword and Medium Shield"."""

    def what(side: Side) -> str | None:
        thing = "a grip on someone" if side in character.gripping else character.held.get(side)
        return thing if side in character.usable_arms else f"{thing or 'nothing'} (entangled)"

    things = Counter(filter(None, map(what, character.arms)))
    named = [thing if count == 1 else f"{thing} (both hands)" for thing, count in things.items()]
    return f"In hand: {series(named) or 'nothing'}"


def on_the_ground(things: list[Lying]) -> list[str]:
    counts = Counter(x.item.name + " (alight)" * x.item.is_lit for x in things)
    labels = [
        belongings.label(Item.model_construct(name=name, count=n)) for name, n in counts.items()
    ]
    return [f"On the ground: {', '.join(first_few(labels, 6))}"] if labels else []
