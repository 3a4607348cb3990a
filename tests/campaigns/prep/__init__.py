"""Prep: scenes, their beats, and firing them."""
