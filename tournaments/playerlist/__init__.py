"""The one reader of player lists, typed, pasted or uploaded. See docs/player-lists.md."""

from tournaments.playerlist.limits import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_NAME_LENGTH,
    MAX_PLAYERS,
    MAX_RATING,
    MAX_UNPACKED_BYTES,
)
from tournaments.playerlist.reader import read_players
from tournaments.playerlist.results import (
    Answers,
    Block,
    Choice,
    Column,
    LeftOut,
    ListedPlayer,
    PlayerList,
    Problem,
    Question,
    Role,
    UnreadableListError,
)
from tournaments.playerlist.uploads import upload_text
from tournaments.text.identity import name_key

__all__ = [
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_NAME_LENGTH",
    "MAX_PLAYERS",
    "MAX_RATING",
    "MAX_UNPACKED_BYTES",
    "Answers",
    "Block",
    "Choice",
    "Column",
    "LeftOut",
    "ListedPlayer",
    "PlayerList",
    "Problem",
    "Question",
    "Role",
    "UnreadableListError",
    "name_key",
    "read_players",
    "upload_text",
]
