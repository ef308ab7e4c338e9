"""The choices on the exploring card, and the private pages that it opens."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import GoodFor, Reading, Sender
from bot.rules.actions.book import delving, lights
from bot.rules.core import prepared
from bot.rules.core.play import Play
from bot.rules.model.character import Character, Scene
from bot.rules.rounds import battle_map, locks
from bot.rules.sites import places, sleepers, spoils, talking
from bot.rules.sites.places import Exit, Goal
from bot.store.offer import Offer, Tone
from bot.text.refusal import Refusal
from bot.usecases.adventure import second_chances
from bot.usecases.battle_map import ShowMap
from bot.usecases.compose import OpenMenu
from bot.usecases.exploring import meeting
from bot.usecases.exploring.deeds import (
    Ask,
    Go,
    GoToSquare,
    OpenContainer,
    TakeLoot,
    TakeStairs,
    Work,
)
from bot.usecases.exploring.meeting import Meet, Opening
from bot.usecases.scene import JoinScene
from bot.usecases.scene_end import EndScene
from bot.usecases.square_picker import PickSquare
from bot.usecases.turn_card import UndoOnCard
from bot.usecases.visits.walks import heroes_of
from bot.views import exploring
from bot.views.projection import Known
from bot.views.reports import Page, Section
from bot.views.viewer import TABLE

GO = "Go…"
_TALK = "Talk…"
_ELSEWHERE, _KNOWN_ROOMS, _THINGS = 4, 6, 3
"""How many of each the card itself lists."""


def for_card(known: Known, scene: Scene) -> list[Offer]:
    """The card is everyone's, so `known` is what the whole table knows."""
    play, scene = known.play, known.scene(scene)
    if not (play.map_of(scene) and (lead := exploring.lead(play, scene))):
        return [Offer.of("Join", JoinScene(scene=scene.id), Tone.PRIMARY).kept()]
    if scene.paused:
        return [Offer.of("Map", ShowMap(scene=scene.id))]
    controls = Surroundings(play, scene, lead)
    offers = [*second_chances.offers(play, scene), *controls.talk()]
    foes = [foe.id for foe in sleepers.foes_in_sight(play, scene)]
    if foes and scene.runs_itself:
        offers.append(Offer.of("Go for them", Meet(foes=foes), Tone.DANGER))
    else:
        offers += [*controls.ways(), *controls.deeds()]
    if not scene.runs_itself:
        if foes:
            fight = Meet(foes=foes, opening=Opening.FIGHT)
            offers.append(Offer.of("Fight (GM)", fight, Tone.DANGER))
        end = Offer.of("End scene (GM)", EndScene(scene=scene.id))
        offers.append(end.listed_in(GO, "Stop here for now"))
    return [
        *offers,
        Offer.of("Map", ShowMap(scene=scene.id)),
        Offer.of("Look", Look(scene=scene.id)),
        Offer.of("Act…", OpenMenu()),
        Offer.of("Undo", UndoOnCard(stack=scene.id)),
    ]


@dataclass
class Surroundings:
    """What can be done from where someone stands."""

    play: Play
    scene: Scene
    hero: Character
    alone: bool = False
    """Whether the choices are this hero's own, and not the party's."""

    @cached_property
    def _names(self) -> dict[int, str]:
        return places.names(self.play, self.scene)

    @cached_property
    def _room(self) -> int:
        return exploring.room_of(self.play, self.scene, self.hero) or 0

    @cached_property
    def _exits(self) -> list[Exit]:
        return places.exits(self.play, self.scene, self._room) if self._room else []

    @property
    def _by(self) -> dict[str, int | None]:
        return {"scene": self.scene.id, "hero": self.hero.id if self.alone else None}

    def _go(self, label: str, goal: Goal, detail: str = "", menu: str = GO) -> Offer:
        request = Go.model_validate(self._by | {"goal": goal, "alone": self.alone})
        return Offer.of(label, request).listed_in(menu, detail)

    def ways(self) -> list[Offer]:
        """Unexplored ways first, and then the rooms that are known."""
        unexplored = [x for x in self._exits if places.is_unexplored(self.scene, x)]
        stairs = [
            Offer.of(x.name, TakeStairs(scene=self.scene.id, at=x.at)).listed_in(
                GO, "The whole party"
            )
            for x in places.stairs_in(self.play, self.scene, self._room)
        ]
        elsewhere = GoElsewhere.model_validate(self._by | {"alone": self.alone})
        alone = Offer.of("Go alone…", GoAlone(scene=self.scene.id))
        party = (x for x in self.play.fighters(self.scene) if x.is_of_the_party and x.alive)
        return [
            *self._through(unexplored),
            *stairs,
            *islice(self.unexplored_elsewhere(GO), _ELSEWHERE),
            *islice(self.known_rooms(GO), _KNOWN_ROOMS),
            Offer.of("Somewhere else…", elsewhere).listed_in(
                GO, "Any room or square that is known"
            ),
            *(
                [alone.listed_in(GO, "Leave the others, or rejoin them")]
                * (not self.alone and len(list(party)) > 1)
            ),
        ]

    def _through(self, exits: list[Exit], where: str = "", menu: str = GO) -> Iterator[Offer]:
        assert self.hero.at
        for label, way_on in zip(places.told_apart(exits, self.hero.at), exits, strict=True):
            text = f"{where}: {label}" if where else label.capitalize()
            yield self._go(text, way_on.goal, self._state(way_on), menu)

    def _state(self, way_on: Exit) -> str:
        if not way_on.way or way_on.way.door is None:
            return "Unexplored"
        if self._is_known_to_be_locked(way_on):
            return "Locked"
        is_shut = battle_map.require(self.play, self.scene)[1].doors[way_on.way.door].is_shut
        return f"{'Shut' if is_shut else 'Open'}, and unexplored"

    def _is_known_to_be_locked(self, way_on: Exit) -> bool:
        door = way_on.way.door if way_on.way else None
        locked = None if door is None else locks.on_door(self.play, self.scene, door)
        return locked is not None and locked.at in prepared.progress_of(self.scene).tried_locks

    def _nearest_first(self, numbers: list[int]) -> list[int]:
        """The rooms next door, and then those that were entered last."""
        next_door = {way_on.way.room for way_on in self._exits if way_on.way}
        entered = prepared.progress_of(self.scene).entered
        others = (number for number in numbers if number != self._room)
        return sorted(others, key=lambda n: (n not in next_door, -entered.index(n)))

    def unexplored_elsewhere(self, menu: str) -> Iterator[Offer]:
        for room in self._nearest_first(places.unexplored_rooms(self.play, self.scene)):
            exits = places.exits(self.play, self.scene, room)
            unexplored = [x for x in exits if places.is_unexplored(self.scene, x)]
            yield from self._through(unexplored, self._names[room], menu)

    def known_rooms(self, menu: str) -> Iterator[Offer]:
        for room in self._nearest_first(list(self._names)):
            yield self._go(f"Back to {places.the(self._names[room])}", Goal(room=room), menu=menu)

    def talk(self) -> Iterator[Offer]:
        for npc in self.play.fighters(self.scene):
            for number, topic in talking.open_topics(self.play, self.scene, npc).items():
                ask = Ask.model_validate(self._by | {"npc": npc.id, "topic": number})
                detail = f"To {npc.name}" + " · it takes a Social Skills test" * bool(topic.tn)
                yield Offer.of(topic.ask, ask).listed_in(_TALK, detail)

    def _work(self, label: str, action: str, **where: object) -> Offer:
        return Offer.of(label, Work.model_validate(self._by | {"action": action} | where))

    def deeds(self) -> Iterator[Offer]:
        yield self._work("Search", "Search")
        yield from islice(self._containers(), _THINGS)
        yield from self._locks()
        rooms = prepared.rooms_of(self.play, self.scene)
        known = prepared.traps_known_to(self.play, self.hero)
        for trap in [trap for trap in known if rooms.at(trap.at) == self._room][:1]:
            label = f"Make {places.the(trap.name)} safe"
            yield self._work(label, delving.DISARM_TRAP.label, beside=trap.at)
        yield from loot(self.play, self.scene, self.hero, alone=self.alone)
        yield from self._lights()

    def _containers(self) -> Iterator[Offer]:
        opened = prepared.progress_of(self.scene).opened
        for box in spoils.containers_near(self.play, self.scene, self.hero):
            if box.at not in opened:
                request = OpenContainer.model_validate(self._by | {"at": box.at})
                yield Offer.of(f"Open {places.the(box.name)}", request, Tone.PRIMARY)

    def _locks(self) -> Iterator[Offer]:
        """For the lock here that was tried last."""
        tried = prepared.progress_of(self.scene).tried_locks
        here = {
            box.at: {"beside": box.at}
            for box in spoils.containers_near(self.play, self.scene, self.hero)
            if locks.on_container(self.scene, box)
        }
        for way in (x.way for x in self._exits if x.way and self._is_known_to_be_locked(x)):
            if way.door is not None and (locked := locks.on_door(self.play, self.scene, way.door)):
                here[locked.at] = {"stand_at": way.here}
        for at in [at for at in tried if at in here][-1:]:
            yield self._work("Pick the lock", delving.PICK_LOCK.label, **here[at])
            yield self._work("Force the lock", delving.FORCE_LOCK.label, **here[at])

    def _lights(self) -> Iterator[Offer]:
        party = [x for x in self.play.fighters(self.scene) if x.is_of_the_party and not x.down]
        called_for = {
            label
            for hero in ([self.hero] if self.alone else party)
            for label in lights.called_for(self.play, hero)
        }
        if lights.LIGHT.label in called_for:
            yield self._work("Light", lights.LIGHT.label)


def loot(play: Play, scene: Scene, hero: Character, *, alone: bool = False) -> Iterator[Offer]:
    if any(spoils.sources(play, scene, hero)):
        take = TakeLoot(scene=scene.id, hero=hero.id if alone else None)
        yield Offer.of("Take the loot", take, Tone.PRIMARY)
        if sum(not x.npc and x.alive for x in play.fighters(scene)) > 1:
            yield Offer.of("Share it out", take.model_copy(update={"shared": True}))


class _Page(Reading):
    sender = Sender.PLAYER
    good_for = GoodFor.THE_TURN

    scene: int
    hero: int | None = None

    async def surroundings(self, ctx: Context, *, alone: bool) -> Surroundings:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        hero = await lookup.actor(ctx, self.hero) if self.hero else heroes_of(ctx, scene)[0]
        if not (scene.exploring and hero.at and ctx.play.scene_of(hero) is scene):
            raise Refusal(f"{hero} is not exploring just now. The newest card has the controls.")
        known = ctx.known(TABLE)
        return Surroundings(known.play, known.scene(scene), known.play.characters[hero.id], alone)


class GoElsewhere(_Page):
    alone: bool = False

    async def run(self, ctx: Context) -> Post:
        around = await self.surroundings(ctx, alone=self.alone)
        offers = [*around.unexplored_elsewhere("Unexplored…"), *around.known_rooms("A known room…")]
        at = around.hero.at
        assert at
        go = Offer.of("Go", GoToSquare(scene=self.scene, hero=self.hero, at=at, alone=self.alone))
        offers.append(
            Offer.of("A square…", PickSquare(scene=self.scene, then=go, at=at, keeps_in_view=at))
        )
        return reply(Page("Where to?"), *offers, replaces=True)


class GoAlone(_Page):
    async def run(self, ctx: Context) -> Post:
        around = await self.surroundings(ctx, alone=True)
        play, scene, hero = around.play, around.scene, around.hero
        offers = [*around.ways(), *around.deeds()]
        lead = exploring.lead(play, scene)
        if hero.id in prepared.progress_of(scene).apart and lead and lead is not hero:
            back = Go(scene=scene.id, hero=hero.id, goal=Goal(at=lead.at), alone=True)
            offers.insert(0, Offer.of("Rejoin the party", back, Tone.PRIMARY))
        others = [x for x in heroes_of(ctx, ctx.play.scenes[scene.id]) if x.id != hero.id]
        offers += [
            Offer.of(x.name, GoAlone(scene=scene.id, hero=x.id)).listed_in("Someone else…")
            for x in others
        ]
        lines = ["The others stay where they are.", *exploring.surroundings(play, scene, hero)]
        return reply(Page(f"{hero.name}, alone", lines), *offers, replaces=True)


class Look(_Page):
    """The room's text again, in private. A GM has their own note of it too."""

    async def run(self, ctx: Context) -> Post:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        play = ctx.known().play
        scene = play.scenes[scene.id]
        own = (x for x in play.fighters(scene) if ctx.asker.plays(x) and x.at)
        hero = next(own, None) or exploring.lead(play, scene)
        if not (hero and (number := exploring.room_of(play, scene, hero))):
            raise Refusal("Nobody stands in a room just now.")
        room = prepared.described_rooms(play, scene).get(number)
        lines = [
            *(room.text.splitlines() if room else ()),
            *exploring.surroundings(play, scene, hero),
        ]
        page = Page(places.names(play, scene)[number], lines or ["Nothing stands out."])
        if not ctx.asker.is_gm:
            return reply(page)
        page.sections.append(
            Section(f"Your note on room {number}", room.gm_note.splitlines() if room else [])
        )
        foes = [x.id for x in play.fighters(scene) if not (x.is_of_the_party or x.down)]
        return reply(page, *(meeting.offers(foes) if foes else ()))
