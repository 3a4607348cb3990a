"""Uploaded pictures: reading, keeping and serving any of them, and a character's portrait."""
