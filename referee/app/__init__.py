"""The loop, start-up, and the one place where the parts are put together."""
