"""What each command does, in a module named after it."""
