"""How large a player list may be."""

MAX_PLAYERS = 2_000
MAX_BYTES = 5 * 1024 * 1024
MAX_NAME_LENGTH = 100  # also a club's, a team's and a tag's
MAX_NOTE_LENGTH = 300
MAX_RATING = 3_500
MAX_UNPACKED_BYTES = 30 * 1024 * 1024
MAX_CELLS = 1_000_000  # of a workbook's sheets, each from A1 to its last filled cell
MAX_COLUMNS = 200
MAX_LINES = 20_000  # up to the last filled one
