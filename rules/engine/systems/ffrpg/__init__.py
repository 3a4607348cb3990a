"""The skills of the Returners' Final Fantasy RPG."""
