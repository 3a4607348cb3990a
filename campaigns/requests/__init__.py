"""What a GM asks the party to roll: checks, contests and groupwork."""
