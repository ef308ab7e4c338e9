"""Importing the bot without the garbage collector in the way."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def for_good() -> Iterator[None]:
    """What is made inside lasts as long as the process, so it is never worth scanning."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
