"""`kingsmark demo`: the bot on a simulated Discord."""

from importlib.util import find_spec

from bot.cli.failure import Failure, Status

_HOW_TO_INSTALL = """\
The demo needs the `demo` extra. Install it from wherever you got the bot:
  in a checkout:  pip install ".[demo]"
  from a wheel:   pip install "kingsmark-VERSION-py3-none-any.whl[demo]"\
"""


def demo(port: int | None) -> None:
    if find_spec("simcord") is None:
        raise Failure(_HOW_TO_INSTALL, Status.MISCONFIGURED)
    import bot.demo

    bot.demo.run(port)
