"""The words that cards use, each explained in a line or three, for /rules."""

Terms = dict[tuple[str, ...], tuple[str, ...]]
"""Each term's names, its title first, and then its lines. A line that ends in † is a stand-in."""
