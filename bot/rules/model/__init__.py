"""What is written down: sheets, gear, conditions, orders, events and tables."""
