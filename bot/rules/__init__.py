"""The game itself: synchronous, with no Discord, SQL, clock or global chance."""
