"""The use cases, a module for each family of commands."""
