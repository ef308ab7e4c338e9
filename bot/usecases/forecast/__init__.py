"""/odds encounter: a fight played out before it starts."""
