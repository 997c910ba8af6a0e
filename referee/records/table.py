"""`table.json`: who sat where in the latest game, and what the box has explained to each."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, field

from referee.errors import Damaged, Refused
from referee.rules.players import Player, refuse_twins
from referee.rules.seats import SEATS
from referee.storage import files
from referee.storage.stored_file import StoredFile

FORMAT = 1


class StoredTable(files.Versioned):
    players: tuple[Player, ...] = ()
    # By each player's `voice`, and then by topic: how many times they have been told.
    explained: dict[str, dict[str, Annotated[int, Meta(ge=0)]]] = field(default_factory=dict)


def stored(path: Path) -> StoredFile[StoredTable]:
    return StoredFile(path, _read)


def _read(path: Path) -> StoredTable:
    table = files.read_json(path, StoredTable, FORMAT)
    try:
        if any(player.seat not in SEATS for player in table.players):
            raise Refused('each player needs a "seat"')
        refuse_twins((p.seat for p in table.players), "two players are in seat {}".format)
    except Refused as refusal:
        raise Damaged(path, refusal) from None
    return table
