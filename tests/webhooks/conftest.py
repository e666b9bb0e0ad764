import pytest

from tests.discord import ADDRESS, catch_up


@pytest.fixture
def channel(discord, mc):
    """The stand-in, once the MC has connected and its greeting has been cleared away."""
    mc.do("connect-discord", {"address": ADDRESS})
    catch_up()
    discord.heard.clear()
    discord.channel.clear()
    return discord
