"""A database backend: Django's SQLite, in a file that only its owner can read."""
