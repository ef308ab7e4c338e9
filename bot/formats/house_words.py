"""A house action's needs and effects as they are typed: "Prone, push 10, self Winded"."""

import re
from typing import Any

from bot.rules.harm.horror import HORRORS
from bot.rules.model import limits
from bot.rules.model.house import HouseAction
from bot.rules.model.order import Order
from bot.rules.model.vocabulary import DAMAGE_TYPES, LEVELS
from bot.text.names import fold, plain_signs, quoted
from bot.text.refusal import Refusal

Row = dict[str, Any]


def _phrases(text: str, usual: str) -> list[tuple[Row, str, str, str]]:
    """For each: whom it names if not the usual one, its words, the first of them, and the rest."""
    found = []
    # Words to be said run to the end, commas and all.
    before, *said = re.split(r"(?i)(?:^|[,;])\s*(?=say\s)", text, maxsplit=1)
    for typed in filter(None, map(str.strip, (*re.split("[,;]", before), *said))):
        first, _, rest = typed.partition(" ")
        who = {"self": "actor", "actor": "actor", "target": "target"}.get(first.lower())
        phrase = rest.strip() if who and rest else typed
        verb, _, rest = phrase.partition(" ")
        found.append(
            ({"who": who} if who and who != usual else {}, phrase, verb.lower(), rest.strip())
        )
    return [] if fold(text) == "none" else found


def effects(text: str) -> list[Row]:
    return [who | _effect(*words) for who, *words in _phrases(text, "target")]


def _effect(phrase: str, verb: str, rest: str) -> Row:
    if verb in {"damage", "disarm"} and not rest:
        return {verb: True}
    if verb in {"end", "say"} and rest:
        return {verb: rest}
    if verb == "push" and (feet := re.fullmatch(r"([0-9]{1,4})\s*(?:ft|feet)?|", rest)):
        return {"push": int(feet[1] or 5)}
    if verb == "horror" and rest:
        return _horror(rest)
    level, _, kind = (rest if verb == "wound" else phrase).partition(" ")
    if verb == "wound" or LEVELS.exact(level):
        named = {"type": DAMAGE_TYPES.pick(kind).value} if kind and fold(kind) != "wound" else {}
        return {"wound": LEVELS.pick(level).value, **named}
    return {"condition": phrase}


def _horror(text: str) -> Row:
    """As in “6 impaired” or “Supernatural”."""
    name, _, last = text.rpartition(" ")
    if name and (levels := LEVELS.exact(last)):
        return {"horror": HORRORS.pick(name).number, "level": levels[0].value}
    return {"horror": HORRORS.pick(text).number}


def needs(text: str) -> list[Row]:
    return [who | _need(*words) for who, *words in _phrases(text, "actor")]


def _need(phrase: str, verb: str, rest: str) -> Row:
    if rest and verb in {"not", "item"}:
        return {"lacks" if verb == "not" else "item": rest}
    name, _, number = phrase.rpartition(" ")
    if name and re.fullmatch("[+-]?[0-9]{1,3}", plain_signs(number)):
        return {"rating": name, "at_least": int(plain_signs(number))}
    return {"has": phrase}


def written(nodes: list[Row]) -> str:
    """Nodes of either sort, as they would be typed."""

    def phrase(node: Row) -> str:
        who = {"actor": "self", "target": "target"}.get(node.get("who", ""), "")
        verbs = {"lacks": "not", "item": "item", "end": "end", "say": "say", "push": "push"}
        verbs |= {"horror": "horror"}
        bare = ("has", "condition", "wound", "type", "rating", "level")
        parts = [f"{verb} {node[key]}" for key, verb in verbs.items() if node.get(key)]
        parts += [str(node[key]) for key in bare if node.get(key)]
        parts += [key for key in ("damage", "disarm") if node.get(key)]
        parts += [str(node.get("at_least", 1))] if node.get("rating") else []
        return " ".join(filter(None, [who, *parts]))

    return ", ".join(map(phrase, sorted(nodes, key=lambda node: bool(node.get("say")))))


def whole_number(text: str) -> int:
    digits = plain_signs(text)
    if not re.fullmatch("[+-]?[0-9]{1,6}", digits) or abs(int(digits)) > limits.NUMBER:
        raise Refusal(f"{quoted(text)} is not a whole number up to {limits.NUMBER:,}. Try again.")
    return int(digits)


def opposition(text: str) -> tuple[str, int]:
    """What a test is against, and its surcharge, from "Discipline +1"."""
    match = re.fullmatch(r"(.*?)\s*([+−–-]\s*[0-9]{1,3})", text)
    return (match[1], whole_number(match[2].replace(" ", ""))) if match else (text, 0)


def improvisation(order: Order, against: str, effect: str, ap: int) -> HouseAction:
    """Its skill and its TN are the order's own."""
    against, surcharge = opposition(against)
    whom = {} if order.targets else {"who": "actor"}
    return HouseAction.model_validate(
        {
            "ap": ap if order.amount is None else order.amount,
            "skill": order.skill or "",
            "against": against,
            "tn": None if against else order.tn,
            "surcharge": surcharge,
            "effects": [whom | node for node in effects(effect)],
        }
    )
