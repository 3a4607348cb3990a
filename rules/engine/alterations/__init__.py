"""What alters a character: the effects of traits, statuses and abilities."""
