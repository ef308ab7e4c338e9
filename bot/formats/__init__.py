"""What people type and upload, and the files that the bot writes."""
