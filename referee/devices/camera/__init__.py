"""A USB camera. Only `capture` loads OpenCV."""
