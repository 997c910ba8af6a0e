"""Crazy Farm's views in, pixels out."""
