"""The one error that users see."""


class Refused(ValueError):
    """Input that cannot be accepted. The message is one line that names the cause."""


class TooNew(Refused):
    """A file from a later release. It is not damaged, so it must be left as it is."""
