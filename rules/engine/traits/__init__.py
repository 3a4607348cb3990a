"""Advantages and disadvantages."""
