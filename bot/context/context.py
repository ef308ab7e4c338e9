"""Everything that a use case is handed."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from bot.context.asker import Asker
from bot.context.caller import Caller
from bot.context.response import Response
from bot.context.unit_of_work import UnitOfWork
from bot.rules.actions.book import powers
from bot.rules.actions.parts.action import Action
from bot.rules.core.play import Play
from bot.rules.game import Game
from bot.rules.model import causes
from bot.rules.model.character import Character
from bot.rules.model.dice import Dice, Hand
from bot.rules.model.rulebook import Rulebook
from bot.rules.model.tables import Tables
from bot.store import journal, overview
from bot.store.drawings import Drawing
from bot.store.sql import Scope, Sql
from bot.text.refusal import Refusal
from bot.views.journal_entry import Entry
from bot.views.projection import Known, project
from bot.views.viewer import Viewer


class Source(NamedTuple):
    """The entry whose card offered the choice behind a request."""

    row: journal.Row
    entry: Entry


@dataclass
class Context:
    """Who is asking, the records that they work on, and what they are to be answered."""

    asker: Asker
    work: UnitOfWork
    repeated: bool
    """Whether this interaction has been handled already."""
    response: Response = field(default_factory=Response)
    pressed: Drawing | None = None
    """The drawing that the request was picked from, unless it was typed."""
    source: Source | None = None
    visited: list[UnitOfWork] = field(default_factory=list)
    """The work of any other campaigns that it has opened."""
    damaged: bool = False
    """Whether the caller should hear that a record has been set aside."""

    @classmethod
    async def open(cls, sql: Sql, caller: Caller, dice: Dice) -> Self:
        """The one place where a command's campaign is decided."""
        given = (getattr(caller, key) for key in overview.Whence._fields)
        seen = await overview.read(sql, overview.Whence._make(given))
        if caller.server not in {seen.guild, seen.campaign}:
            raise Refusal("That belongs to a campaign that is gone, or to another server.")
        work = UnitOfWork(Scope(sql, seen.campaign), dice, seen)
        asker = Asker.of(caller, work.settings, seen)
        damaged = seen.has_unseen_damage if asker.is_gm else seen.has_own_damage
        return cls(asker, work, seen.repeated, damaged=damaged)

    @property
    def caller(self) -> Caller:
        return self.asker.caller

    @property
    def campaign(self) -> int:
        return self.work.store.id

    @property
    def title(self) -> str:
        """The server and the campaign, for where the channel does not say."""
        return " · ".join(filter(None, (self.caller.server_name, self.work.settings.name)))

    async def in_campaign(self, campaign: int, server: int | None = None) -> Self:
        """The same caller in another campaign. In another server they have no rights."""
        caller = replace(self.caller, campaign=campaign)
        if server is not None:
            caller = replace(caller, server=server, roles=frozenset(), manages_server=False)
        there = await self.open(self.work.store.unscoped, caller, self.play.dice)
        self.visited.append(there.work)
        return there

    def require_source(self) -> Source:
        if not self.source:
            raise Refusal("What that card told of has been erased.")
        return self.source

    @property
    def game(self) -> Game:
        return Game(self.play)

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.asker.is_gm, self.caller.user)

    def known(self, viewer: Viewer | None = None) -> Known:
        """What has been loaded, as the caller or that viewer may know it now."""
        return project(self.play, viewer or self.viewer)

    @property
    def play(self) -> Play:
        return self.work.play

    @property
    def rulebook(self) -> Rulebook[Action]:
        """The actions and conditions that the caller may look up or name."""
        play = self.play
        if self.asker.is_gm:
            return play.rulebook
        heroes = (entry.name for entry in self.work.roster.values() if entry.player)
        return powers.as_players_know(play.rulebook, play.tables, play.party.powers_seen, heroes)

    @property
    def tables(self) -> Tables:
        return self.play.tables

    def may_watch(self, scene_id: int) -> bool:
        """Whether the caller can read where a scene is played, or has a character in it."""
        place, caller = self.work.places.get(scene_id), self.caller
        if self.asker.is_gm or not place or caller.channel == place.thread:
            return True
        return caller.can_see(place.audience) or any(
            entry.scene == scene_id and self.asker.plays(entry)
            for entry in self.work.roster.values()
        )

    def is_away_from(self, character: Character) -> bool:
        """Whether the caller is in a DM, or somewhere that this one's scene may not read."""
        place = self.work.places.get(character.fighter.scene) if character.fighter else None
        apart = self.asker.is_apart_from(place) if place else self.caller.restricted
        return self.caller.in_dm or apart

    def follow_the_card(self) -> None:
        """Have harm that a card's button deals go with that card, if it is voided."""
        if self.source:
            self.play.follows_from = causes.of(self.source.row.command)

    def take_dice(self, text: str, roller: Character | None) -> None:
        """Use faces that were rolled by hand. A player's serve only their own character's die."""
        if not text:
            return
        if not (self.asker.is_gm or self.work.settings.player_dice):
            raise Refusal(
                "Only a GM can enter dice here. Leave the dice option out, or ask for "
                "/setup player_dice:True."
            )
        self.play.hand = Hand.read(text)
        if not self.asker.is_gm:
            self.play.hand.only_for = roller.id if roller else None
