"""One fighter's choices on a turn card or a panel: attacks, other actions and moves."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from bot.rules.actions import destinations, menu
from bot.rules.actions.book import powers
from bot.rules.actions.menu import Way
from bot.rules.actions.parts import reach
from bot.rules.core import distance, heights, movement, paces, routes, states, threats, tracks
from bot.rules.core.play import Play
from bot.rules.ground.floods import Route
from bot.rules.model import squares
from bot.rules.model.character import Character, Scene
from bot.rules.model.maps import DoorState
from bot.rules.model.order import Order
from bot.rules.model.squares import Square
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Pace, Track
from bot.rules.rounds import battle_map, chase
from bot.store.offer import Offer, Tone
from bot.text.refusal import Refusal
from bot.usecases import ground_choices, move_picker
from bot.usecases.compose import Compose, OpenMenu, PickWeapon, Tapped, price, starting
from bot.usecases.more import OPTIONS
from bot.usecases.turn_card import AnswerOnCard, FollowOnCard, SetDoorOnCard
from bot.views import secrecy
from bot.views.projection import Known

ATTACK, _OTHER, MOVE = "Attack…", "Other action…", "Move…"
_PACES = {
    "Walk": Pace.WALK,
    "Double-Time": Pace.DOUBLE_TIME,
    "Sprint": Pace.SPRINT,
    "Do Nothing": Pace.STILL,
}
_GOALS, _DOORS = 6, 3


@dataclass
class Controls:
    known: Known
    actor: Character
    crew: list[Character] = field(default_factory=list)
    """Those on the private panel. The turn card has none."""
    asks_maneuver: bool = False

    @property
    def origin(self) -> dict[str, Any]:
        """The fields by which a request finds its way back here."""
        return {"panel": bool(self.crew), "asks_maneuver": self.asks_maneuver}

    @property
    def _play(self) -> Play:
        return self.known.play

    @property
    def _by_gm(self) -> bool:
        return self.known.viewer.is_gm

    def offers(self, *, attacks: bool) -> list[Offer]:
        actor, choice = self.actor, self.actor.pending
        if actor.down:
            return []
        is_choosing = choice is not None and choice.chooser == actor.id
        found = self._attacks(with_a_button=not (is_choosing or self.crew[1:])) if attacks else []
        if choice and is_choosing:
            for number, option in enumerate(choice.options):
                answer = AnswerOnCard(
                    actor=actor.id, choice=choice.id, option=option, **self.origin
                )
                tone = Tone.PLAIN if number else Tone.PRIMARY
                found.append(Offer.of(option, answer, tone, f"choice {choice.id}"))
            return found
        found += [*self._at_engines(), *self._other_actions(), *self._moves()]
        if actor.weapons:
            weapon = Offer.of("Weapon", PickWeapon(character=actor.id, **self.origin))
            # The GM's panel for a group has four selects, and five buttons without this one.
            found.append(weapon.listed_in(_OTHER) if self.crew[1:] and actor.npc else weapon)
        return found

    def _attempt(self, order: Order) -> Way | Refusal:
        return menu.attempt(self._play, order.model_copy(update={"by_gm": self._by_gm}))

    def _attacks(self, *, with_a_button: bool) -> list[Offer]:
        """A select of every foe, and a button that strikes the likeliest with no more asked."""
        listed, possible = [], []
        # A group's controls go on to whoever has done least. A held turn has no such order.
        moves_on = self.actor.fighter is not None and not self.actor.fighter.holds_turn
        for target in menu.foes(self._play, self.actor):
            order = menu.attack_on(self.actor, target)
            order.asks_maneuver = self.asks_maneuver
            way = self._attempt(order)
            if isinstance(way, Way):
                detail = " · ".join([way.act.tool.name, price(way), *_getting_there(way)])
                possible.append(target)
            else:
                detail = f"Not now: {secrecy.text(way.cause, self.known.veils)}"
            health = tracks.outward(target, Track.PHYSICAL)
            label = f"{target.name} · {health.words}" if health.worst else target.name
            attack = Tapped(order=order, moves_on=moves_on, **self.origin)
            listed.append(Offer.of(label, attack).listed_in(ATTACK, detail))
        if not (with_a_button and (likeliest := self._likeliest(possible))):
            return listed
        order = menu.attack_on(self.actor, likeliest)
        order.open_exchange = order.asks_maneuver = self.asks_maneuver
        strike = Offer.of(
            f"Attack {likeliest.name}", Tapped(order=order, **self.origin), Tone.DANGER
        )
        return [strike, *listed]

    def _likeliest(self, targets: list[Character]) -> Character | None:
        """Whoever it attacked last, or else the first enemy. A friend has to be picked."""
        last = self.actor.fighter.last_target if self.actor.fighter else None
        again = (target for target in targets if target.id == last)
        enemies = (target for target in targets if target.team != self.actor.team)
        return next(again, None) or next(enemies, None)

    def _possible(self, deeds: Iterator[ground_choices.Deed]) -> Iterator[tuple[str, Way]]:
        for label, order in deeds:
            if way := next(menu.aimed(self._play, order), None):
                yield label, way._replace(order=order)

    def _at_engines(self) -> Iterator[Offer]:
        for label, way in self._possible(ground_choices.at_engines(self._play, self.actor)):
            request = Compose if way.act.hostile else Tapped
            yield Offer.of(label, request(order=way.order, **self.origin), Tone.PRIMARY)

    def _other_actions(self) -> list[Offer]:
        actor = self.actor
        families = [
            Offer.of(
                f"More: {family}", OpenMenu(character=actor.id, family=family, **self.origin)
            ).listed_in(_OTHER, ", ".join(action.label for action in actions))
            for family, actions in powers.families_of(self._play.rulebook, actor).items()
        ]
        handy = [
            offer
            for name, way in menu.at_hand(self._play, actor, by_gm=self._by_gm).items()
            for offer in starting(way, self.origin, _OTHER, name, _closing_in(way))
        ]
        handy[:0] = [
            Offer.of(label, Tapped(order=way.order, **self.origin)).listed_in(_OTHER, price(way))
            for label, way in self._possible(ground_choices.wrecking(self._play, actor))
        ]
        return [*handy[: OPTIONS - len(families) - 1], *families]

    def _move(self, label: str, action: str, detail: str, **more: Any) -> Offer:  # noqa: ANN401
        order = Order(action=action, actor=self.actor.id, **more)
        return Offer.of(label, Tapped(order=order, **self.origin)).listed_in(MOVE, detail)

    def _moves(self) -> list[Offer]:
        play, actor = self._play, self.actor
        scene = play.scene_of(actor)
        assert scene
        offers: list[Offer] = []
        if not actor.at or actor.runner:
            offers += [*self._other_quarries(scene), *self._paces()]
        if distance.square_of(actor):
            offers += self._on_the_ground(scene)
        return offers or [self._why_no_move()]

    def _on_the_ground(self, scene: Scene) -> Iterator[Offer]:
        """If they are too many for the select, the last of the plain destinations go to More."""
        play, actor = self._play, self.actor
        first = [
            *self._doors(scene, shut=True),
            *move_picker.vantages(self.known, actor, self.origin, MOVE),
            *self._doors(scene, shut=False),
        ]
        places, last = [], []
        if not actor.runner:
            places = [*self._climbs(), *self._destinations(scene)]
            last = [] if heights.is_clinging(actor) else list(self._declarations())
        if destinations.is_stuck(play, actor):
            last.append(self._why_no_move())
        elif not heights.is_clinging(actor):
            pick = move_picker.opened_by(actor, self.origin)
            last.append(Offer.of("To a square…", pick).listed_in(MOVE, "Pick it on the picture"))
        room = max(0, OPTIONS - len(first) - len(last))
        yield from (*first, *places[:room], *last, *places[room:])

    def _why_no_move(self) -> Offer:
        play, actor = self._play, self.actor
        why = f"{actor.name} has no movement left this turn."
        is_held = states.forbidding(play.rulebook, actor, tags(Tag.MOVE))
        if is_held or not paces.still_open(actor) or not actor.at:
            walk = self._attempt(Order(action="Walk", actor=actor.id))
            why = secrecy.text(walk.cause, self.known.veils) if isinstance(walk, Refusal) else why
        return Offer.of("Cannot move", move_picker.SayWhyNoMove(why=why)).listed_in(MOVE, why)

    def _other_quarries(self, scene: Scene) -> Iterator[Offer]:
        runner = self.actor.runner
        for quarry in chase.quarries(self._play, scene) if runner and not runner.quarry else ():
            if quarry is not distance.quarry_of(self._play, self.actor):
                follow = FollowOnCard(
                    quarry=quarry.id,
                    character=self.actor.id,
                    actor_next=self.actor.id,
                    **self.origin,
                )
                yield Offer.of(f"Follow {quarry.name}", follow).listed_in(MOVE)

    def _paces(self) -> Iterator[Offer]:
        play, actor = self._play, self.actor
        for name, pace in _PACES.items():
            is_listed = pace is not Pace.STILL or actor.runner
            if is_listed and menu.first_way(play, actor, name, by_gm=self._by_gm):
                is_free = pace is not Pace.SPRINT or actor.mount
                cost = "free" if is_free else f"{movement.SPRINT_AP} AP"
                detail = f"{paces.yards(play, actor, pace)} yd · {cost}"
                yield self._move("Stand still" if pace is Pace.STILL else name, name, detail)

    def _declarations(self) -> Iterator[Offer]:
        """A pace to attack at now, and to move at afterward."""
        play, actor = self._play, self.actor
        for pace, kind in paces.CONDITION_OF.items() if play.turns_of(actor) else ():
            way = self._attempt(Order(action=pace.title(), actor=actor.id))
            if isinstance(way, Way):
                yards = movement.yards(actor, pace, play.tables)
                detail = f"Act now, and move {yards} yd after · {price(way)} · {kind.summary}"
                yield self._move(f"Declare {pace.title()}", pace.title(), detail)

    def _climbs(self) -> Iterator[Offer]:
        for label, way in self._possible(ground_choices.climbs(self._play, self.actor)):
            climb = Tapped(order=way.order, **self.origin)
            yield Offer.of(label, climb).listed_in(MOVE, price(way))

    def _doors(self, scene: Scene, *, shut: bool) -> Iterator[Offer]:
        """What can be done to the shut doors beside them, or else to the open ones."""
        ground, actor = self._play.map_of(scene), self.actor
        for door in battle_map.doors_beside(self._play, actor)[:_DOORS]:
            if not ground or ground.doors[door] in {DoorState.BROKEN, DoorState.WINDOW}:
                continue
            is_shut = ground.doors[door].is_shut
            if is_shut != shut:
                continue
            name = battle_map.door_name(ground, door).replace("Door", "the door")
            work = SetDoorOnCard(
                at="that place",
                door=door,
                state=DoorState.OPEN if is_shut else DoorState.CLOSED,
                character=actor.id,
                actor_next=actor.id,
                **self.origin,
            )
            yield Offer.of(f"{'Open' if is_shut else 'Close'} {name}", work).listed_in(MOVE, "free")
            if is_shut:
                yield self._move(f"Break {name}", "Sabotage", "Sabotage · 4 AP", option=name)

    def _destinations(self, scene: Scene) -> Iterator[Offer]:
        """Each says what it takes. One that is too far goes as far as a free pace does."""
        play, mover = self._play, self.actor
        offered, is_intercepted = set(), False
        for name, goal in _goals(play, scene, mover):
            for label, pace, route in _ways_to(play, mover, name, goal):
                order = reach.move_order(mover, pace, route.end)
                way = None if (pace, route.end) in offered else self._attempt(order)
                if isinstance(way, Way):
                    offered.add((pace, route.end))
                    is_intercepted |= any(
                        chance.is_parting and not chance.steps
                        for chance in threats.foreseen(play, mover, route)
                    )
                    detail = f"{move_picker.stride(play, mover, pace, route)} · {price(way)}"
                    yield self._move(label, order.action, detail, to=order.to)
        if is_intercepted and (way := menu.first_way(play, mover, "Withdraw", by_gm=self._by_gm)):
            detail = f"Get clear first, with no interception · {price(way)}"
            yield self._move("Withdraw", "Withdraw", detail)


def _closing_in(way: Way) -> list[str]:
    closing = reach.approach(way.act)
    return [move_picker.stride(way.act.play, way.act.actor, *closing)] if closing else []


def _getting_there(way: Way) -> Iterator[str]:
    play, actor, target = way.act.play, way.act.actor, way.act.target
    if stride := _closing_in(way):
        yield from stride
    elif (feet := distance.feet(play, actor, target)) is not None:
        shot = reach.situations_of(way.act)
        yield ", ".join([f"{squares.yards(feet)} yd", *shot]) if shot else "in reach"


def _goals(
    play: Play, scene: Scene, mover: Character
) -> list[tuple[str, Character | Square | None]]:
    """The nearest fighters, away, what is there to work or pick up, and the named spots."""
    others = [x for x in menu.others(play, mover, whole=False) if x.at and x.alive and not x.unseen]
    others = [other for other in others if not other.ridden]
    others.sort(key=lambda other: (other.team == mover.team, distance.feet(play, mover, other)))
    return [
        *((other.name, other) for other in others[:_GOALS]),
        ("", None),
        *ground_choices.posts(play, mover),
        *list(scene.spots.items())[:_GOALS],
    ]


def _ways_to(
    play: Play, mover: Character, name: str, goal: Character | Square | None
) -> Iterator[tuple[str, Pace, Route]]:
    try:
        route = destinations.route_to(play, mover, goal, None)
    except Refusal:
        return
    needed = paces.slowest_for(play, mover, route.feet)
    free = paces.free(mover)
    if needed:
        yield f"To {name}" if name else "Away", needed, route
    if needed in free or not name:
        return
    for pace in free[-1:]:
        yield f"Toward {name}", pace, _as_far_as(play, mover, route, pace)
    if not needed and Pace.SPRINT not in free:
        yield f"Sprint toward {name}", Pace.SPRINT, _as_far_as(play, mover, route, Pace.SPRINT)


def _as_far_as(play: Play, mover: Character, route: Route, pace: Pace) -> Route:
    return routes.within_budget(play, mover, route, paces.feet_left(play, mover, pace))
