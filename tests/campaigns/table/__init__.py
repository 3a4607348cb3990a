"""Tests of the campaign's page."""
