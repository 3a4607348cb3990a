"""Tests of signing up, signing in and staying signed in."""
