"""House actions and conditions, declared from a campaign's data as the book's are from code."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.rules.actions.book import house_parts, melee, powers
from bot.rules.actions.parts import defenses, weapons
from bot.rules.actions.parts.action import (
    NO_TARGET,
    Action,
    Carries,
    Does,
    Resistance,
    Ruling,
    Test,
)
from bot.rules.actions.parts.body import Demand, Hands, Posture
from bot.rules.actions.parts.effects import When, case, tell
from bot.rules.actions.parts.rolls import Opposed, Realism
from bot.rules.model import conditions as c
from bot.rules.model.dice import BASE_TN
from bot.rules.model.house import HouseAction, HouseCondition
from bot.rules.model.outcomes import Outcome
from bot.rules.model.rulebook import Rulebook
from bot.rules.model.stats import Stats
from bot.rules.model.tables import Tables
from bot.rules.model.tags import Tag, tags
from bot.text.names import Index, fold
from bot.text.refusal import Refusal

FAMILY = "House"
DEFENSE = "defense"
_OF_THE_MIND = {"mental", "influence", "spirituality", "discipline", "spirit"}
_ON = {"tn": c.On.OWN_TN, "total": c.On.OWN_TOTAL, "attackers": c.On.ATTACKERS_TN}
_LASTS = {"scene": c.Lasts.SCENE, "rest": c.Lasts.REST, "ended": c.Lasts.CLEARED}
_ALLOWED = "It works"


@contextmanager
def _at(key: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{key}: {refusal.text}") from None


def added_to(book: Rulebook[Action], tables: Tables) -> Rulebook[Action]:
    """Raises a Refusal that names the key of whatever cannot be played."""
    if not (tables.actions or tables.conditions):
        return book
    _require_new("conditions", tables.conditions, [kind.label for kind in book.kinds])
    _require_new("actions", tables.actions, [*book.names, "house"])
    kinds = [_kind(name, row, tables.stats) for name, row in tables.conditions.items()]
    index, actions = book.extended({}, kinds).condition_index, []
    for name, row in tables.actions.items():
        action = declared(name, row, index, tables.stats, f"actions.{name}.")
        # An old button has the full name, so it cannot come to mean an action that starts alike.
        actions.append(replace(action, name=f"{name} (house)", aliases=(name,)))
    return book.extended({FAMILY: actions} if actions else {}, kinds)


def _require_new(section: str, names: Iterable[str], others: list[str]) -> None:
    taken = set(map(fold, others))
    for name in names:
        if fold(name) in taken or not fold(name):
            raise Refusal(f"{section}.{name}: that name is taken. Choose another.")
        taken.add(fold(name))


def _as_a_sentence(text: str) -> str:
    return f"{text}." if text[-1:].isalnum() else text


def _kind(name: str, row: HouseCondition, stats: Stats) -> c.Kind:
    index = stats.kinds_of_test
    with _at(f"conditions.{name}.modifiers"):
        modifiers = [
            c.Modifier(one.amount, frozenset(map(index.pick, one.tests)), _ON[one.on])
            for one in row.modifiers
        ]
    with _at(f"conditions.{name}.bans"):
        bans = frozenset(map(index.among(_can_be_banned).pick, row.bans))
    said = [f"{one.amount:+} {one.on.value} on {', '.join(sorted(one.when))}." for one in modifiers]
    said += [f"No {', '.join(sorted(bans))}."] if bans else []
    usual = "ended" if row.rounds or row.hours else "scene"
    return c.Kind(
        name,
        " ".join([_as_a_sentence(row.summary), *said]).strip(),
        tuple(modifiers),
        _LASTS[row.lasts or usual],
        forbids=bans,
        rounds=row.rounds,
        hours=row.hours,
    )


def _can_be_banned(key: str) -> bool:
    """A ban is on a kind of action. A skill is only known once the dice are out."""
    return key in {
        *(Tag.ATTACK, Tag.MELEE, Tag.RANGED, Tag.SPELL, Tag.CONTROL, Tag.HOSTILE, Tag.SPEECH),
        *(Tag.MOVE, Tag.RUNNING, Tag.SPRINT, Tag.CLIMBING, Tag.JUMPING, Tag.HANDS, Tag.WEAPON),
    }


def _is_aimed(row: HouseAction) -> bool:
    whom = [one.who for one in (*row.effects, *row.on_failure) if not one.say]
    has_several = row.area > 0 or row.targets > 1
    return has_several or bool(row.against) or "target" in [*whom, *(one.who for one in row.needs)]


def _only_frightens(row: HouseAction) -> bool:
    """A horror has a test of its own, so nothing else need be rolled."""
    rest = [node for node in row.effects if not (node.horror or node.say or node.who == "actor")]
    return any(node.horror for node in row.effects) and not rest


def _resistance(row: HouseAction, stats: Stats) -> Resistance | None:
    if _only_frightens(row) and not row.against:
        return None
    if fold(row.against) == DEFENSE or (not row.against and row.tn is None and _is_aimed(row)):
        return defenses.MELEE
    if not row.against:
        return None
    pool = stats.read_pool(row.against)
    return Resistance(pool=pool, of_the_mind=bool(_OF_THE_MIND & set(stats.complete(pool))))


def _test(
    row: HouseAction, against: Resistance | None, stats: Stats, *, armed: bool
) -> Test | None:
    pools = (stats.read_pool(row.skill),) if row.skill else ()
    if not (pools or armed):
        if against or row.tn is not None:
            raise Refusal("a test needs something to roll. Name a skill.")
        return None
    if against:
        return Opposed(pools, against, row.surcharge)
    return Realism(pools, BASE_TN if row.tn is None else row.tn, row.surcharge)


def _body(row: HouseAction, *, armed: bool) -> Demand:
    holds = {hold.id for hold in c.HOLDS}
    if armed:
        hands = Hands.WEAPON
    elif row.hands is not None:
        hands = (Hands.NONE, Hands.ONE, Hands.BOTH)[row.hands]
    elif any(node.who == "target" and fold(node.condition or "") in holds for node in row.effects):
        hands = Hands.GRIP
    else:
        hands = Hands.NONE
    return Demand(hands, Posture[row.posture.upper()], row.moves)


def _carries(row: HouseAction, *, of_the_mind: bool) -> Carries:
    if row.carries:
        return Carries[row.carries.upper()]
    if of_the_mind:
        return Carries.VOICE
    return Carries.SIGHT if row.area or _only_frightens(row) else Carries.TOUCH


def declared(
    name: str, row: HouseAction, kinds: Index[c.Kind], stats: Stats, where: str = ""
) -> Action:
    with _at(f"{where}against"):
        against = _resistance(row, stats)
    bodily = bool(against and not against.of_the_mind)
    armed = any(one.damage for one in (*row.effects, *row.on_failure)) or (bodily and not row.skill)
    with _at(f"{where}skill"):
        test = _test(row, against, stats, armed=armed)
    with _at(f"{where}needs"):
        needs = [house_parts.need(node, kinds, stats) for node in row.needs]
    with _at(f"{where}effects"):
        then = house_parts.effects_of(row, row.effects, kinds)
    with _at(f"{where}on_failure"):
        otherwise = house_parts.effects_of(row, row.on_failure, kinds)
    carries = _carries(row, of_the_mind=bool(against) and not bodily)
    close = carries is Carries.TOUCH
    hostile = bool(against) or armed or any(node.horror for node in row.effects)
    kind = (melee.MELEE if close else tags(Tag.HOSTILE)) if hostile else tags()
    if any(one.push or fold(one.condition or "") == c.PRONE.id for one in row.effects) and hostile:
        kind |= {Tag.DISPLACE}
    is_like_a_strike = row.ap == melee.STRIKE.ap and row.targets == 1
    return Action(
        name,
        ap=row.ap,
        body=_body(row, armed=armed),
        test=test,
        needs=(powers.OWNED, *needs) if row.only else tuple(needs),
        then=(Does(_as_a_sentence(row.summary), lambda _: None), *then),
        otherwise=tuple(otherwise),
        tags=kind,
        targets=house_parts.targets(row) if _is_aimed(row) else NO_TARGET,
        wields=weapons.CLOSE if armed else None,
        carries=Carries.WEAPON if armed and close else carries,
        owners=tuple(row.only),
        is_house_maneuver=row.maneuver and bodily and close and is_like_a_strike,
    )


def improvised(plain: Action, row: HouseAction, kinds: Index[c.Kind], stats: Stats) -> Action:
    """Improvise, with a test and an effect. The effect is the GM's to allow."""
    action = declared(plain.name, row, kinds, stats)
    asked_for = " ".join(filter(None, (effect.text for effect in action.then)))
    ruling = Ruling(
        f"It succeeds, if the GM allows this: {asked_for}",
        (_ALLOWED, "No effect"),
        lambda act: not act.attempt.check or act.check.passed,
        implied_by_gm=_ALLOWED,
    )
    allowed = case("the GM allows it", lambda act: act.ruled in {None, _ALLOWED})
    refused = tell("The GM has not allowed its effect.", Outcome.NO_EFFECT)
    return replace(
        action,
        aliases=plain.aliases,
        options=plain.options,
        ruling=ruling if row.effects else None,
        then=(When(allowed, action.then, (refused,)),),
        always=plain.always,
    )
