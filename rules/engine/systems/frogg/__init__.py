"""Frogg's variant of Boogey's system, in which skills grow with use."""
