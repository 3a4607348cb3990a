"""The table: the party, the feed, the game day, levels and the dice box."""
