"""What the uses of skills do in a fight."""
