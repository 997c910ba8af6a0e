"""Buzzers, control buttons and their lights."""
