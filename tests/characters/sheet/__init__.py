"""Tests of the sheet's pages."""
