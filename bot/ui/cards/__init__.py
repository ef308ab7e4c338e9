"""From events and reports to cards. Nothing here knows where a card will go."""
