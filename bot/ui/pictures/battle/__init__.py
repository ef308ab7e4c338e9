"""The picture of a placed scene."""
