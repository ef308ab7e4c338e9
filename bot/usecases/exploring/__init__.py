"""The exploring card, and what its controls do."""
