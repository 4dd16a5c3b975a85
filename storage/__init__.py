"""Every line of SQL, on SQLite or PostgreSQL."""
