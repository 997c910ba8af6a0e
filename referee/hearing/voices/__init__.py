"""What is stored of the players: their takes, what was learnt in play, and their seats."""
