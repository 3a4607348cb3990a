"""Tests of `campaigns.calls`."""
