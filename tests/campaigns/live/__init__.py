"""What open tabs are told, and who is here."""
