"""SQLite: transactions, queries, the journal and migrations."""
