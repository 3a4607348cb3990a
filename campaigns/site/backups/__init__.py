"""Backing a site up, and restoring it."""
