"""A message in, its text and its clip out. Each language has a folder."""
