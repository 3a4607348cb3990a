"""What ZODIAC's three skill systems have in common."""
