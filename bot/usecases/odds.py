"""/odds. It plans the same action that play would, and rolls nothing."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Posts
from bot.context.request import Text, Voice
from bot.rules import odds
from bot.rules.actions import planning
from bot.rules.actions.book import melee
from bot.rules.actions.parts.action import Act
from bot.rules.core import contests
from bot.rules.harm import horror
from bot.rules.model.character import Character
from bot.rules.model.conditions import AIMING
from bot.rules.model.dice import Term
from bot.rules.model.events import Leaned
from bot.rules.model.order import Order
from bot.rules.model.stats import PRISMS
from bot.rules.model.tags import Tag, is_a_blow
from bot.rules.model.vocabulary import Level, Track
from bot.text.refusal import Refusal
from bot.usecases import unused
from bot.usecases.act import Declaration
from bot.usecases.forecast.request import foretell
from bot.usecases.horror import threat_rank
from bot.usecases.roll import Roll, pool_name, read_test
from bot.views import secrecy
from bot.views.reports import OddsReport, Wager


def _forget_secrets(ctx: Context) -> dict[int, Character]:
    """Work from what the caller knows, so that no secret shows in the numbers. Nothing is saved."""
    ctx.play.characters = ctx.known().play.characters
    return ctx.play.characters


def _is_closed(ctx: Context, character: Character) -> bool:
    return not ctx.asker.is_gm and ctx.known().is_closed(character)


_FOES = {"weak": 0, "ordinary": 1, "skilled": 2}
"""What such a foe has in every PRISM and skill. These are only for comparison."""
_OF_AN_ACTION = ("action", "weapon", "option", "amount", "location", "precision")
_UNSEEN = "Its sheet is closed to you, so this is against an ordinary foe. Add tn if you know it."


def _as_a(foe: str, npc: Character, ctx: Context) -> Character:
    """Put a foe of that quality in the closed sheet's place. Nothing that /odds does is saved."""
    stand_in = ctx.play.characters[npc.id] = _as_seen(npc)
    stand_in.prisms = dict.fromkeys(PRISMS, _FOES[foe])
    stand_in.skills = dict.fromkeys(ctx.tables.stats.usual_prism, _FOES[foe])
    return stand_in


def _against(foe: str) -> str:
    return f"Against {'an' if foe == 'ordinary' else 'a'} {foe} foe (+{2 * _FOES[foe]})"


class ShowOdds(Declaration):
    writes = False
    voice = Voice.QUIET

    test: Text = ""
    horror: Text = ""
    level: Text = ""
    encounter: Text = ""

    async def run(self, ctx: Context) -> Posts:
        if self.encounter:
            ctx.asker.require_gm("A forecast")
            unused.refuse(ctx, self, *unused.all_but(self, "encounter"), why="this is a forecast")
            return await foretell(ctx, self.encounter)
        if self.horror:
            report = await self._of_horror(ctx)
        elif self.test:
            report = await self._of_test(ctx)
        elif self.target or self.action:
            report = await self._of_action(ctx)
        else:
            raise Refusal("Name a target to attack, an action, a test with its tn, or a horror.")
        veils = ctx.known().veils
        leaned = [
            event for event in secrecy.view(ctx.play.events, veils) if isinstance(event, Leaned)
        ]
        die = ["exploding 12"] if ctx.tables.is_stand_in("switches", "exploding_die") else []
        report.stand_ins = list(dict.fromkeys([*die, *(event.name for event in leaned)]))
        if report.wager and report.wager.tn:
            report.wager.tn[:] = [
                Term(secrecy.text(t.label, veils), t.value) for t in report.wager.tn
            ]
        return report

    async def _of_horror(self, ctx: Context) -> OddsReport:
        others = (*_OF_AN_ACTION, "test", "tn", "defense")
        unused.refuse(ctx, self, *others, why="these are the odds of a horror")
        if self.character:
            unused.refuse(ctx, self, "target", why="character says who faces the horror")
        target, *_ = await lookup.subjects(ctx, self.character or self.target)
        target = _forget_secrets(ctx)[target.id]
        faced, rank = horror.HORRORS.pick(self.horror), threat_rank(self.level)
        title = f"{target.name} faces {faced.name} ({Level.of(Track.MENTAL, rank).title()})"
        immune = horror.immune(target, faced)
        chances = odds.of_horror(
            ctx.play, target, rank, self.given, supernatural=faced.supernatural, immune=immune
        )
        return OddsReport(
            title, "to lessen it", chances, remarks=["Immune, by badge."] if immune else []
        )

    async def _of_test(self, ctx: Context) -> OddsReport:
        unused.refuse(ctx, self, *_OF_AN_ACTION, "level", why="these are the odds of a test")
        if self.tn is not None:
            unused.refuse(ctx, self, "defense", why="tn takes the place of the target's roll")
        actor = await lookup.actor(ctx, self.character)
        pool, modifier = read_test(ctx, self.test)
        opponents = await lookup.many(ctx, self.target, lookup.viewpoint(ctx, actor))
        if len(opponents) > 1:
            raise Refusal("One character opposes a test. Name just one as the target.")
        known = _forget_secrets(ctx)
        actor, opponent = known[actor.id], next((known[other.id] for other in opponents), None)
        if self.tn is None and opponent is None:
            raise Refusal("Add the tn, or a target who opposes it.")
        fields = self.model_dump(
            include={"test", "tn", "advantage", "disadvantage", "bonus", "situation"}
        )
        roll = Roll(**fields, against_test=self.defense)
        title = f"{actor.name}: {pool_name(ctx, pool)}"

        def against(other: Character | None) -> OddsReport:
            contest = roll.contest(ctx, actor, pool, other, modifier)
            return OddsReport(title, "to succeed", odds.of_test(ctx.play, contest), _wager(contest))

        if not (opponent and self.tn is None and _is_closed(ctx, opponent)):
            return against(opponent)
        reports = {foe: against(_as_a(foe, opponent, ctx)) for foe in _FOES}
        report = reports["ordinary"]
        report.alternatives = [(_against(foe), one.odds) for foe, one in reports.items()]
        report.remarks = [_UNSEEN]
        return report

    async def _of_action(self, ctx: Context) -> OddsReport:
        unused.refuse(ctx, self, "level", why="no horror is named")
        play, actor = ctx.play, await lookup.actor(ctx, self.character)
        order = self.order(
            ctx, actor, await lookup.many(ctx, self.target, lookup.viewpoint(ctx, actor))
        )
        _forget_secrets(ctx)
        target, remarks = planning.plan(play, order).maybe_target, []
        closed = target is not None and _is_closed(ctx, target)
        if target and closed:
            play.characters[target.id] = _as_seen(target)
            remarks.append(
                "Wounds are shown before its defense roll and armor, which you cannot see."
            )
        act = planning.plan(play, order)
        self.refuse_unread(ctx, [order])
        contest = act.action.test.contest(act) if act.action.test else None
        foes = []
        if contest and contest.opponent and _is_closed(ctx, defender := contest.opponent.character):
            for foe in _FOES:
                _as_a(foe, defender, ctx)
                foes.append(
                    (_against(foe), odds.of_action(planning.plan(play, order), resisted=False))
                )
            _as_a("ordinary", defender, ctx)
            act, remarks = planning.plan(play, order), [_UNSEEN, *remarks]
            contest = act.action.test.contest(act) if act.action.test else None
        if obstacle := next(planning.obstacles(act), None):
            why = secrecy.text(obstacle.text, ctx.known().veils)
            remarks.append(f"Not possible just now: {why}")
        whom = f" on {act.target.name}" if act.maybe_target and order.targets else ""
        tool = (
            f" with {act.weapon.name}" if act.weapon and act.weapon.name != act.action.label else ""
        )
        report = OddsReport(
            f"{actor.name}: {act.action.label}{whom}{tool}",
            "to hit" if is_a_blow(act.tags) else "to succeed",
            odds.of_action(act, resisted=not closed),
            _wager(contest) if contest else None,
            foes + _alternatives(act, order, resisted=not closed),
            remarks,
        )
        is_physical = is_a_blow(act.tags) and report.odds.track is Track.PHYSICAL
        if target and target.incorporeal and is_physical:
            report.alternatives = []
            report.remarks = [f"{target.name} has no body for that to wound."]
        return report


def _as_seen(npc: Character) -> Character:
    """Only what any onlooker knows of a closed sheet."""
    return Character(
        id=npc.id,
        side=npc.side,
        name=npc.name,
        size=npc.size,
        body=npc.body,
        incorporeal=npc.incorporeal,
        weapons=[npc.held_weapon] if npc.held_weapon else [],
        items=[item.model_copy(update={"weight": 0}) for item in npc.items],  # For what it needs.
        conditions=npc.conditions,
        situation=npc.situation,
        fighter=npc.fighter,
    )


def _wager(contest: contests.Contest) -> Wager:
    opponent = contest.opponent
    against = (
        (f"{opponent.character.name}'s {opponent.label}", opponent.bonuses) if opponent else None
    )
    return Wager(contest.actor.bonuses, list(contest.tn or ()), against)


def _alternatives(act: Act, order: Order, *, resisted: bool) -> list[tuple[str, odds.Odds]]:
    if not (act.maybe_target and Tag.ATTACK in act.tags):
        return []
    maneuvers = melee.open_maneuvers(act)[1:] if act.action is melee.STRIKE else []
    found = [(one.action.label, odds.Odds(odds.of_action(one).success)) for one in maneuvers]
    aim = act.actor.condition(AIMING, other=act.target)
    if not aim or aim.amount < AIMING.stacks_to:
        melee.take_aim(act)  # Nothing that a reading changes is saved.
        aimed = odds.of_action(planning.plan(act.play, order), resisted=resisted)
        found.insert(0, ("One more Aim (2 AP)", aimed))
    return found
