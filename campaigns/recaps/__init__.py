"""Wrapping up an evening."""
