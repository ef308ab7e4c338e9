"""A scene in a site: what the commands that start, move and end one share."""
