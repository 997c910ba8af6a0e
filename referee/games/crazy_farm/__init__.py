"""Crazy Farm at the table."""
