"""What Play it would have a group do, in a line for the GM."""

from bot.rules.core.play import Play
from bot.rules.model.character import Character
from bot.rules.tactics import choosing, knowledge, styles
from bot.text.mentions import spell_out
from bot.text.names import some_of

_ASKED = 8
_NAMED = 3
_PLANS = 4


def line(play: Play, crew: list[Character]) -> str:
    """Each one's first step, as things stand. Those that intend the same are named together."""
    play = play.unheard()
    able = [member for member in crew if not member.down]
    plans: dict[tuple[str, str], list[str]] = {}
    for member in able[:_ASKED]:
        step = choosing.choose(knowledge.outlook(play, member))
        intent = spell_out(step.intent) if step else "end the turn"
        plans.setdefault((styles.tactic_of(member), intent), []).append(member.name)
    parts = [
        f"{some_of(names, _NAMED)} ({tactic}) will {intent}"
        for (tactic, intent), names in plans.items()
    ]
    more = ["and so on"] if parts[_PLANS:] or able[_ASKED:] else []
    return f"Play it: {'; '.join([*parts[:_PLANS], *more]) or 'the turn ends'}."
