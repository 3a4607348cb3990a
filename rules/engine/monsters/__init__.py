"""Monsters: how they are typed in, worked out, and what beating them brings."""
