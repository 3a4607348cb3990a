"""Tests of installing, serving and backing up a site."""
