"""What comes with a level: HP, MP, starting gil and the XP for the next."""
