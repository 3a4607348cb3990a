"""Tests of requests, contests and groupwork."""
