"""Carrying out a step. A step is plain data, so that it can be replayed."""

import json
from copy import deepcopy

from bot.app import create_bot
from tests.strict_discord import Lagging
from tests.tools.monkey.failures import Failure
from tests.tools.monkey.words import PLAYERS, TABLE
from tests.tools.monkey.world import controls_in


class Runner:
    def __init__(self, world, checks, dice):
        self.world, self.checks, self.dice = world, checks, dice

    async def run(self, number, step):
        self.dice.seed(number)
        match step:
            case ["slash", who, where, command, options]:
                await self.slash(number, who, where, command, options)
            case ["suggest", *question]:
                await self.suggest(*question)
            case ["press", who, source, label]:
                await self.press(number, who, source, label)
            case ["press twice", who, source, label]:
                await self.press(number, who, source, label, times=2)
            case ["press as it was", who, source, label]:
                await self.press_as_it_was(number, who, source, label)
            case ["restart"]:
                await self.restart()
            case ["form", who, where, changes]:
                shown = await self.slash(number, who, where, "sheet edit", {})
                await self.fill_in(number, self.world.actor(who, where)[0], shown, changes)
            case ["undone", who, where, command, options]:
                await self.do_and_undo(number, who, where, command, options)
            case ["audit"]:
                await self.checks.exports()
                await self.try_scenes(number)
                self.checks.documents()

    async def suggest(self, who, where, command, option, typed, filled):
        actor, place = self.world.actor(who, where)
        choices = await actor.autocomplete(*place, command, option, typed, **filled)
        self.checks.counts["autocomplete"] += 1
        if actor.name in PLAYERS:
            self.checks.secrets(json.dumps(choices), f"autocomplete of /{command} {option}")
        self.checks.log()
        return [choice["value"] for choice in choices]

    def value(self, given):
        match given:
            case {"user": who}:
                return self.world.members[who]
            case {"role": _}:
                return self.world.guild.create_role("Nobody")
            case {"file": name, "text": text}:
                return name, text.encode()
        return given

    async def slash(self, number, who, where, command, options):
        world, checks = self.world, self.checks
        actor, place = world.actor(who, where)
        given = {key: self.value(value) for key, value in options.items()}
        before, campaign = world.state(), place and world.campaign_of(where)
        result = await actor.slash(*place, command, **given)
        checks.counts["commands"] += 1
        changed = await checks.after(number, result, before, f"/{command}")
        if place and changed - {campaign} and not command.startswith("campaign"):
            raise Failure("another campaign changed", f"/{command}")
        public = place and result.response and not result.response.ephemeral
        if public and not world.in_the_den(place[0].id):
            checks.secrets(json.dumps(options), f"the options shown on /{command}'s reply")
        return result

    def live(self, source):
        stored = self.world.env.backend.messages
        posted = self.checks.posted.get(source, ())
        return [one for one in posted if one.id in stored.get(one.channel_id, ())]

    def _control(self, who, drawn, label):
        """The first of these drawings that they can see with such a control, and that control."""
        stored = self.world.env.backend.messages
        for message, components in drawn:
            found = [control for control in controls_in(components) if control[0] == label]
            is_there = message.id in stored.get(message.channel_id, ())
            if found and is_there and self.world.can_see(who, message):
                return message, components, found[0]
        return None

    async def press(self, number, who, source, label, times=1):
        """A second tap is made before the first has redrawn anything."""
        drawn = [(message, deepcopy(message.components)) for message in self.live(source)]
        if not (found := self._control(who, drawn, label)):
            return
        did_act = await self._tap(number, who, *found)
        if times > 1 and found[0] in self.live(source):
            self.checks.counts["double taps"] += 1
            is_once_only = did_act and not self.world.is_reusable(*found[2][1:])
            if await self._tap(number, who, *found) and is_once_only:
                raise Failure("a double tap acted twice", f"[{label}]")

    async def press_as_it_was(self, number, who, source, label):
        """On a client that still shows the message as that step drew it."""
        if found := self._control(who, self.checks.drawn.get(source, ()), label):
            self.checks.counts["stale presses"] += 1
            is_retired = self.world.drawing(found[2][1]) is None
            if await self._tap(number, who, *found) and is_retired:
                raise Failure("a stale press acted", f"[{label}]")

    async def _tap(self, number, who, message, components, control):
        """Returns whether it changed anything."""
        world, (label, custom_id, value) = self.world, control
        in_dm = message.channel_id == world.users[who].dm_channel.id
        actor, before = (world.users if in_dm else world.members)[who], world.state()
        with Lagging(world.env, message, components) as shown:
            if value is None:
                result = await actor.click(shown, custom_id=custom_id)
            else:
                result = await actor.select(shown, [value], custom_id=custom_id)
        self.checks.counts["presses" if value is None else "selections"] += 1
        changed = await self.checks.after(number, result, before, f"[{label}]")
        await self.fill_in(number, actor, result, [(number, str(number % 13))])
        return bool(changed)

    async def restart(self):
        env, before = self.world.env, self.world.state()
        old = env.bot
        await env.restart_bot(create_bot(self.world.path, dice=self.dice))
        await old.close()
        self.checks.counts["restarts"] += 1
        self.checks.log()
        self._expect(before, "a restart")

    async def fill_in(self, number, actor, shown, changes):
        if shown.modal:
            boxes = [row["component"] for row in shown.modal["components"]]
            values = {box["custom_id"]: box.get("value") or "" for box in boxes}
            values |= {boxes[n % len(boxes)]["custom_id"]: text for n, text in changes}
            before = self.world.state()
            result = await actor.submit_modal(shown, values)
            self.checks.counts["forms"] += 1
            await self.checks.after(number, result, before, "the form")

    async def undo(self, number, gm, where):
        await self.slash(number, gm, where, "undo", {})
        if "Undo it" in self.checks.said:
            self.checks.posted[number].reverse()
            await self.press(number, gm, number, "Undo it")

    async def do_and_undo(self, number, who, where, command, options):
        world = self.world
        before, gm = world.state(), who if where is None else world.gm_of(where)
        await self.slash(number, who, where, command, options)
        after = world.state()
        if after == before or command.startswith(("undo", "redo", "campaign")):
            return
        await self.undo(number, gm, where)
        self._expect(before, f"undo of /{command}")
        await self.slash(number, gm, where, "redo", {})
        self._expect(after, f"redo of /{command}")
        await self.undo(number, gm, where)
        self._expect(before, f"second undo of /{command}")
        self.checks.counts["undo checks"] += 1

    def _expect(self, state, what):
        now = self.world.state()
        if differing := [key for key in state | now if state.get(key) != now.get(key)]:
            was, became = (json.loads(docs.get(differing[0], "{}")) for docs in (state, now))
            keys = [key for key in was | became if was.get(key) != became.get(key)]
            said = self.checks.said[:200]
            raise Failure(what, f"{keys} of {differing} not restored: {said!r}")

    async def try_scenes(self, number):
        """Every running scene must let its GM pass the turn, where anyone is up, and end it."""
        checks = self.checks
        for where in self.world.running()[-3:]:
            gm = self.world.gm_of(where)
            if where > TABLE and self.world.campaign_of(where) not in {1, self.world.guild.id}:
                continue
            await self.slash(number, gm, where, "scene resume", {})
            await self.slash(number, gm, where, "scene next", {})
            if "Nothing was changed" in checks.said and "/scene add" not in checks.said:
                raise Failure("stuck scene", repr(checks.said[:200]))
            await self.do_and_undo(number, gm, where, "scene end", {})
            await self.slash(number, gm, where, "scene show", {})
            if "No scene is running" in checks.said:
                raise Failure("stuck scene", repr(checks.said[:200]))
            checks.counts["scene checks"] += 1
