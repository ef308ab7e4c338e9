"""Discord's limits on commands and autocomplete, which the simulator does not enforce."""

import re

import pytest
from discord import app_commands

import cogs
from bot.app import create_bot
from tests.tools.manual import leaves

NAME = re.compile(r"[-_a-z0-9]{1,32}")


@pytest.fixture
def payloads(tmp_path):
    tree = create_bot(tmp_path / "unused.db").tree
    return [command.to_dict(tree) for command in tree.get_commands()]


def size(node):
    texts = (node.get(key) for key in ("name", "description", "value"))
    own = sum(len(text) for text in texts if isinstance(text, str))
    return own + sum(map(size, [*node.get("options", ()), *node.get("choices", ())]))


def nodes(node):
    yield node
    for child in node.get("options", ()):
        yield from nodes(child)


def test_the_tree_is_within_discords_limits(payloads):
    assert len(payloads) <= 100
    for payload in payloads:
        assert size(payload) <= 8000, payload["name"]
        assert sorted(payload["contexts"]) == [0, 1]
        for node in nodes(payload):
            options = node.get("options", [])
            assert NAME.fullmatch(node["name"])
            assert 1 < len(node["description"]) <= 100
            assert not node["description"].endswith("…"), node["description"]
            assert len(options) <= 25
            assert len(node.get("choices", ())) <= 25
            assert not (node.get("choices") and node.get("autocomplete"))
            assert len({option["name"] for option in options}) == len(options)
            required = [option.get("required", False) for option in options]
            assert required == sorted(required, reverse=True)


def test_no_two_commands_share_a_name():
    names = [command.qualified_name for command in leaves(cogs.COMMANDS)]
    assert len(set(names)) == len(names)


def test_commands_used_mid_fight_have_one_required_option_at_most():
    mid_fight = {
        "roll",
        "attack",
        "grapple",
        "act",
        "horror",
        "rad",
        "chase",
        "scene",
        "harm",
        "heal",
    }
    for command in leaves(one for one in cogs.COMMANDS if one.name in mid_fight):
        assert sum(option.required for option in command.parameters) <= 1, command.qualified_name


def test_the_bot_asks_for_no_privileged_intent(tmp_path):
    intents = create_bot(tmp_path / "unused.db").intents
    assert [name for name, wanted in intents if wanted] == ["guilds"]


async def test_every_autocomplete_answers_within_discords_limits(tavern):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("npc add", name="N" * 60, stats="club", count=30)
    asked = set()
    for command in leaves(cogs.COMMANDS):
        assert isinstance(command, app_commands.Command)
        for option in command.parameters:
            if not option.autocomplete or (option.name, option.description) in asked:
                continue
            asked.add((option.name, option.description))
            for typed in ("", "n" * 90 + ", n"):
                choices = await tavern.ann.member.autocomplete(
                    tavern.here, command.qualified_name, option.name, typed
                )
                assert len(choices) <= 25
                assert all(0 < len(c["name"]) <= 100 >= len(c["value"]) > 0 for c in choices)
    assert len(await tavern.ann.suggestions("attack", "target")) == 25
    assert await tavern.ann.suggestions("attack", "weapon") == ["Sword", "Bow", "Unarmed"]
