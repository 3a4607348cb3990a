"""A campaign's notes."""
