"""What a family can set, and where it is kept."""
