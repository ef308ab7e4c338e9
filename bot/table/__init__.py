"""Use cases: who may do this, then load, apply the rules and save, in one transaction."""
