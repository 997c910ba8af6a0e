"""A folder for each game: all that it shows and says."""
