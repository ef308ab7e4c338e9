"""What every rule builds on: the state of play, tests, conditions and movement."""
