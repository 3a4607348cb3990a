"""Boogey's percentile skill system for ZODIAC."""
