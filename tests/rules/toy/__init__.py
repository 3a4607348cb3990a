"""A system that the app has never heard of."""
