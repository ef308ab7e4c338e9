"""An unofficial Discord bot for the tabletop game Kingsmark."""
