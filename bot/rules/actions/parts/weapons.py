"""Which weapon an action uses, and what it costs to have it ready."""

from collections.abc import Callable, Sequence

from bot.rules.actions.parts import handling
from bot.rules.actions.parts.action import Act, Wield
from bot.rules.core import belongings, hands, litter, states, stowing, support
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model.belongings import Lying
from bot.rules.model.character import UNARMED, Character
from bot.rules.model.dice import Term
from bot.rules.model.gear import Trait, Weapon
from bot.rules.model.tables import nearest_row
from bot.rules.model.tags import Tag
from bot.rules.model.vocabulary import DamageType
from bot.text.names import Index, index_of
from bot.text.refusal import Refusal

NOCK_AP = 2


def with_trait(text: str, *traits: Trait) -> Wield:
    return Wield(text, lambda weapon: weapon.has(*traits))


CLOSE = Wield("a melee weapon or bare hands", lambda weapon: weapon.melee, bare_handed=True)
BARE = Wield("bare hands", lambda _: False, bare_handed=True)
BOW_OR_CROSSBOW = Wield("a bow or crossbow", lambda weapon: weapon.shoots, nocked=True)
BOW = Wield("a bow", lambda weapon: weapon.shoots and not weapon.reloads)
NOCKED_BOW = Wield(BOW.text, BOW.accepts, nocked=True)
EXPLOSIVE = Wield("an Exploding Potion", lambda weapon: weapon.has(Trait.EXPLOSIVE), drawn=False)


def to_throw(text: str, accepts: Callable[[Weapon], bool], *, drawn: bool = True) -> Wield:
    return Wield(text, accepts, drawn=drawn, prefers=lambda weapon: weapon.thrown)


def fists(play: Play, character: Character) -> Weapon:
    stats = play.tables.unarmed[nearest_row(play.tables.unarmed, character.rating("strength"))]
    return Weapon(
        name=UNARMED, skill="unarmed_combat", type=DamageType.CONCUSSIVE, traits=[], **dict(stats)
    )


def lean_on(play: Play, character: Character, weapon: Weapon) -> None:
    if weapon.stock:
        play.lean("weapons", weapon.stock, weapon.name, character)
    elif weapon not in character.weapons:
        row = nearest_row(play.tables.unarmed, character.rating("strength"))
        play.lean("unarmed", row, "unarmed damage")


def named(character: Character, text: str, lying: Sequence[Weapon] = ()) -> Weapon | None:
    """A weapon on the sheet or among those `lying` about, or None for bare hands."""
    known = {weapon.name: weapon for weapon in (*lying, *character.weapons)}
    names = [(name, name) for name in known]
    index = Index("weapon on that sheet", [*names, (UNARMED, UNARMED), ("fists", UNARMED)])
    return known.get(index.pick(text))


def habitual(
    character: Character, wield: Wield | None = None, lying: Sequence[Weapon] = ()
) -> Weapon | None:
    """The last one used, else one in hand, else the first listed, else one that they let fall."""
    if character.last_weapon == UNARMED and (wield is None or wield.bare_handed):
        return None

    def drawbacks(weapon: Weapon) -> tuple[bool, ...]:
        is_spent = not weapon.shoots and belongings.supply(character, weapon) == 0
        is_lying = not _is_carried(character, weapon)
        return is_lying, is_spent, wield is not None and not wield.prefers(weapon)

    known = [
        x
        for x in (*character.weapons_by_habit, *lying)
        if character.has_hands or not x.hands_needed
    ]
    return min((w for w in known if not wield or wield.accepts(w)), key=drawbacks, default=None)


def _is_carried(character: Character, weapon: Weapon) -> bool:
    return any(own is weapon for own in character.weapons)


def is_on_the_ground(act: Act) -> bool:
    is_an_engine = bool(act.action.wields and act.action.wields.standing)
    return not (is_an_engine or act.tool.name == UNARMED or _is_carried(act.actor, act.tool))


def _by_default(act: Act, wield: Wield) -> Weapon | None:
    """A reaction leaves no time to draw, so it makes do with what is in hand."""
    actor = act.actor
    weapon = habitual(actor, wield, litter.own_weapons(act.play, actor))
    if (
        weapon
        and wield.bare_handed
        and weapon.has(Trait.WHIP)
        and any(hold.by_whip for _, hold in support.holds_of(act.play, actor))
    ):
        return None
    if weapon and act.action.reaction and wield.bare_handed and not actor.is_ready(weapon):
        return next((w for w in actor.weapons if wield.accepts(w) and actor.is_ready(w)), None)
    return weapon


def lying_weapons(play: Play, character: Character) -> list[Weapon]:
    return [lying.item.weapon for lying in litter.around(play, character) if lying.item.weapon]


def to_pick_up(act: Act) -> Lying | None:
    """The thing that is named, else the actor's own, else the nearest.

    None if the `option` names a loose object that the bot does not know of.
    """
    things = litter.around(act.play, act.actor)
    index = index_of("thing on the ground", dict.fromkeys(lying.item.name for lying in things))
    if act.order.weapon:
        names = [index.pick(act.order.weapon)]
    elif act.option:
        names = index.candidates(act.option)
    else:
        return next(iter(things), None)
    return next((lying for lying in things if lying.item.name in names), None)


def choose(act: Act) -> Weapon | None:
    wield, actor = act.action.wields, act.actor
    if wield is None:
        return None
    if wield.standing:
        return wield.standing(act)
    if act.order.weapon:
        weapon = named(actor, act.order.weapon, lying_weapons(act.play, actor))
    else:
        weapon = _by_default(act, wield)
    if weapon is None and wield.bare_handed:
        return fists(act.play, actor)
    if weapon is None or not (wield.accepts(weapon) or act.order.force):
        raise Refusal(
            f"{act.action.label} takes {wield.text}. Name one with the weapon option, or add "
            "one with /sheet equip.",
            forcible=weapon is not None,
        )
    return weapon


def preparation(act: Act) -> list[Term]:
    """The stowing, drawing and nocking that an action does by itself."""
    costs = handling.cost(act)
    wield, weapon = act.action.wields, act.weapon
    if not (wield and weapon):
        return costs
    if wield.drawn and not act.actor.is_ready(weapon):
        costs.append(Term("Draw", hands.DRAW_AP))
    if wield.nocked and weapon.shoots and not (weapon.loaded or weapon.reloads):
        costs.append(Term("Nock", NOCK_AP))
    return costs


def tell_of_stowing(act: Act, things: list[str]) -> None:
    stowing.tell_of(act.play, act.actor, things)


def draw(act: Act, weapon: Weapon | None) -> list[str]:
    """Ready a weapon, and with it a shield if a hand is left. Returns what was readied."""
    readied = []
    if weapon and not act.actor.is_ready(weapon):
        tell_of_stowing(act, hands.take(act.actor, weapon.name))
        readied.append(weapon.name)
    if shield := hands.ready_shield(act.actor):
        readied.append(shield.name)
    return readied


def _turn_from_hostages(act: Act) -> None:
    """An attack on anyone else, or other use of a weapon, takes the threat off a hostage."""
    for hostage in act.play.characters.values():
        if hostage.conditions and hostage.id not in act.order.targets[:1]:
            states.remove(
                act.play, hostage, lambda x: x.is_a(c.HOSTAGE) and x.other == act.actor.id
            )


def prepare(act: Act) -> None:
    """Get the actor's hands ready, once that has been paid for."""
    handling.free_hands(act)
    if Tag.ATTACK in act.own_tags or act.weapon:
        _turn_from_hostages(act)
    if (
        act.weapon
        and (aim := act.actor.condition(c.AIMING))
        and aim.tactic not in {None, act.weapon.name}
    ):
        states.lose(act.play, act.actor, c.AIMING)
    wield, weapon = act.action.wields, act.weapon
    if not (wield and weapon):
        return
    if is_on_the_ground(act):  # The GM has forced it.
        lying = next(x for x in litter.around(act.play, act.actor) if x.item.weapon is weapon)
        tell_of_stowing(act, litter.pick_up(act.play, act.actor, lying))
        weapon = hands.weapon_called(act.actor, weapon.name) or weapon
        act.weapon = weapon
    if wield.drawn and not act.actor.is_ready(weapon):
        stowed = hands.take(act.actor, weapon.name)
        # That one weapon makes way for another goes without saying.
        tell_of_stowing(act, [name for name in stowed if not hands.weapon_called(act.actor, name)])
        hands.ready_shield(act.actor)
    if wield.nocked and weapon.shoots:
        weapon.loaded = True
