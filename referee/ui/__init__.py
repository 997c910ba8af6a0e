"""Scenes, the context that they are given, and what they show and say."""
