import pytest


@pytest.fixture(autouse=True)
async def heroes(tavern):
    await tavern.heroes()
