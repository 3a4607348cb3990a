"""Actions: what a weapon, a spell, an ability or an item does."""
