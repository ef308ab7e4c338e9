"""The pieces that an action is declared from."""
