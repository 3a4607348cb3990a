"""Shops, the stash and rewards."""
