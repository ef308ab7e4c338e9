"""What stands on a text map's square. Its name and its picture go by the floor around it."""

from collections import Counter
from collections.abc import Iterable

from bot.rules.model.maps import Floor

SINGLE = frozenset({"boulder", "barrel", "tree", "pillar", "fire"})
"""Those that do not join up with the next of their kind, as tables do."""
_NAMES = {"T": "tree", "I": "pillar", "*": "fire"}
_FLOORS = {",": "grass", ";": "road", "-": "wood"}


def floor_among(symbols: Iterable[str], plain: Floor) -> str:
    """The commonest floor of the squares around a thing. `plain` is what a dot is on this map."""
    floors = {".": plain.value, **_FLOORS}
    counts = Counter(floors[symbol] for symbol in symbols if symbol in floors)
    return counts.most_common(1)[0][0] if counts else ""


def name_on(symbol: str, floor: str, plain: Floor) -> str:
    if symbol == "o":
        return "boulder" if floor in {"grass", "road"} else "barrel"
    if symbol == "=":
        is_paved = plain in {Floor.COBBLES, Floor.STONE} and floor != Floor.WOOD
        return "stone block" if is_paved else "table"
    return _NAMES.get(symbol, "wall")
