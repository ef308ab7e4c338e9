"""Everything that speaks to Discord: cards, buttons, autocomplete and delivery."""
