"""The home page, and starting a campaign or a character."""
