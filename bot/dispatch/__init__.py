"""Running a request in a transaction, and deciding who is told what."""
