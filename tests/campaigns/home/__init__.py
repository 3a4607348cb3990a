"""Tests of `campaigns.home`."""
