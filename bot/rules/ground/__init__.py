"""What a scene is played on: open ground, or a map."""
