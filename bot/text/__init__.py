"""Text that every layer handles: names, mentions and refusals."""
