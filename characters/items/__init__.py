"""The inventory and the workshop."""
