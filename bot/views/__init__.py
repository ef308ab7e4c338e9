"""Pure functions from the state of play and a viewer to plain data, ready to be drawn."""
