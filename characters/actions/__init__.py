"""Weapons’ attacks, spells, abilities and items: writing them, and rolling them."""
