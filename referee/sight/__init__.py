"""Seeing the cards through a camera. Only `reader/` and what runs in the child load OpenCV."""
