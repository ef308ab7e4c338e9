"""The book's actions, a module for each family."""
