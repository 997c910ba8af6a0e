"""The optional speech recogniser, which names animals that have no take."""
