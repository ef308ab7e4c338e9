"""Initiative, turns, timers and chases."""
