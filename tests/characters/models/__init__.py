"""Tests of stored formats and their upgrades."""
