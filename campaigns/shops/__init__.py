"""Shops, the party’s stash and purse, and a GM’s rewards."""
