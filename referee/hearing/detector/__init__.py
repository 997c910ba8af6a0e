"""Samples in, shouts out. Opens no device."""
