"""Crazy Farm with real cards, which the box cannot see."""
