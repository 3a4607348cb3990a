"""Portraits and covers."""
