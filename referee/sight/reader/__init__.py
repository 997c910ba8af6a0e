"""Frames in, sightings out. It has no file, thread, process or device."""
