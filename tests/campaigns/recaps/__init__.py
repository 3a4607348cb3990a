"""Tests of `campaigns.recaps`."""
