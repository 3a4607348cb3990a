"""The monsters that a campaign's GMs keep, and the line that calls them up."""
