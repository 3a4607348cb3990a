"""The rulings that bear on FFRPG's draft alone."""
