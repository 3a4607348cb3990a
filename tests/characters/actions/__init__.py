"""Writing actions, rolling them and applying them."""
