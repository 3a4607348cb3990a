"""What is about the site and no campaign: settings, the server and backups."""
