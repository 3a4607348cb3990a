"""Scenes that a GM prepares, and fires beat by beat from the table."""
