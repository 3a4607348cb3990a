"""Tests of `campaigns.notices`."""
