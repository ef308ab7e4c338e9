"""Pictures for cards. Nothing is imported here, so Pillow loads only once one is drawn."""
