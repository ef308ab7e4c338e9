"""Slash commands: read the options, build one request, hand it over."""
