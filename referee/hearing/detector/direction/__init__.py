"""Telling who shouted by where the sound came from. Blocks are [frames, channels] at RATE."""
