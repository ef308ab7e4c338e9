"""State as one reader may see it, ready to be made into a card."""
