"""Tests of the ledger and its lock."""
