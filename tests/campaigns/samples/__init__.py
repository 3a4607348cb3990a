"""Tests of the sample campaigns."""
