"""SQL and migrations: the progress database, on SQLite or PostgreSQL."""
