"""What `serve` runs: its processes, and the edge in front of Django."""
