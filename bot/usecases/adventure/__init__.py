"""The adventure that comes with the bot, and what stands in for the GM while it is played."""
