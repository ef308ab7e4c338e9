"""Chapter 13: damage, Trauma, horror, R.A.D. and healing."""
