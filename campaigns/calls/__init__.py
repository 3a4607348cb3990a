"""What waits for a person, on every page."""
