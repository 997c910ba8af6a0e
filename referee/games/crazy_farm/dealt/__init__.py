"""Crazy Farm dealt by the box."""
