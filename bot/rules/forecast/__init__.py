"""A fight played out many times on copies, and what came of it."""
