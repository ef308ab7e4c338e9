from tests.tools.monkey.run import play


async def test_a_short_stretch_of_random_play_breaks_nothing():
    assert [str(failure) for failure, _ in await play(seed=2, count=250)] == []
