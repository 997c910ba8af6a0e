"""The microphone at the table: hearing shouts in a game, and being taught voices."""
