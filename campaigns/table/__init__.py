"""The table: its panels, the game day, rest, levels and the dice box."""
