"""A seeded monkey on the real commands, autocomplete, buttons, selects and forms, offline."""
