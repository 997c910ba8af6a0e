"""Sound files and folders of them, as `listen` and `teach` are given."""
