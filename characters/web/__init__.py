"""What every page is built from: forms, actions, fragments and tags."""
