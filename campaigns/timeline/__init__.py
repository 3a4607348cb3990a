"""The story of a campaign: its posts, rolls and changes, in order."""
