"""A campaign's own settings, from its making to its deletion."""
