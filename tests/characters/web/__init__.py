"""Tests of the small kit of every page."""
