"""An unofficial Discord bot for the tabletop game Kingsmark."""

from bot import compat

compat.install()
