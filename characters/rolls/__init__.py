"""Rolling a check, what follows from it, who may see it, and amending it."""
