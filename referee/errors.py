"""The errors that users see. The class is the kind of refusal."""

from typing import Protocol

from referee.messages import Text, _, in_words


class _File(Protocol):
    @property
    def name(self) -> str: ...


class Refused(ValueError):
    """Input that cannot be accepted. `message` is for a screen, and `str` gives it in English."""

    def __init__(self, message: Text) -> None:
        super().__init__(in_words(message))
        self.message = message


class Damaged(Refused):
    """A file whose content is wrong. Only the command line has room for the cause."""

    def __init__(self, path: _File, cause: object, line: int = 0) -> None:
        super().__init__(f"{path}, line {line}: {cause}" if line else f"{path}: {cause}")
        self.message = _("{file} is damaged")(file=path.name)
        if line:
            self.message = _("{file} is damaged at line {line}")(file=path.name, line=line)


class Unreadable(Refused):
    """A file that the system will not hand over. It may be whole, so it must be left as it is."""

    def __init__(self, path: _File, cause: Text) -> None:
        super().__init__(f"{path}: cannot be read: {in_words(cause)}")
        self.message = _("{file} cannot be read: {cause}")(file=path.name, cause=cause)


class TooNew(Refused):
    """A file from a later release. It is not damaged, so it must be left as it is."""

    def __init__(self, path: _File, version: int, newest: int, line: int = 0) -> None:
        where = f"{path}, line {line}" if line else path
        cause = f"format {version} is newer than this referee knows ({newest}): upgrade it"
        super().__init__(f"{where}: {cause}")
        self.message = _("{file} needs a newer referee")(file=path.name)
