"""The speaker and the microphone."""
