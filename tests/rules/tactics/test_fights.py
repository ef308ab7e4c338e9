"""A slice of what `tests.tools.fights` plays in full."""

import pytest

from tests.tools import fights


@pytest.mark.parametrize("first", range(0, 36, 6))
def test_fights_on_every_map_end_with_no_refused_order_and_nobody_idle(first):
    assert [fault for seed in range(first, first + 6) for fault in fights.faults(seed)] == []


def test_tactics_beat_all_attack_between_like_sides():
    """Too few fights to show 60%, and enough to show a tactic that has become a bad one."""
    assert sum(map(fights.tactics_win, range(72))) > 36
