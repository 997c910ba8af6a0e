"""The display, with its touches and keys."""
