"""Who is in a campaign, and the invite link that brings them."""
