"""Tests of `campaigns.timeline`."""
