"""Tests of a campaign's members."""
