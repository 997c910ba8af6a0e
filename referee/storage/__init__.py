"""Reading and writing a family's files."""
