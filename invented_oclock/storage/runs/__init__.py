"""The run file: one SQLite database that holds the items and every call."""
