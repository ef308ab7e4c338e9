"""Tactics: small pure functions from what a fighter knows to its next legal step."""
