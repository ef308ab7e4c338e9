"""What a use case works with."""
