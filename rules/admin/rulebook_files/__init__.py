"""A rulebook as one TOML file: the book that it extends, and what differs."""
