"""FFRPG's finished third edition, as far as it differs from the draft."""
