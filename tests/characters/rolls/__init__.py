"""Tests of rolls and their amendments."""
