"""One round of the Dutch system, from the history to the boards."""

from pairing.colours import allocate, colours_by_number
from pairing.errors import ResultsMissingError, TooFewPlayersError
from pairing.fide.explain import bye_reasons, explained_pairs
from pairing.fide.field import Field
from pairing.fide.search import pair_brackets
from pairing.history import History
from pairing.matching import bits
from pairing.pairs import Bye, Pairing
from pairing.scoring import Outcome


def pair_dutch(history: History) -> Pairing:
    """Pair the next round for the players present, in board order.

    Raises `TooFewPlayersError`, `ResultsMissingError`, or `NoLegalPairingError` when the absolute
    criteria leave no complete pairing (C.04.3 art. 1.9.3).
    """
    check_ready(history)
    field = Field(history)
    brackets = list(pair_brackets(field))
    boards = [board for bracket in brackets for board in explained_pairs(*bracket)]
    # C.04.2 art. 3.6. Among equal scores, rank is the order of pairing numbers.
    scores = field.scores
    boards.sort(key=lambda board: (-scores[board[0]], -scores[board[1]], board[0]))
    numbers = [player.number for player in field.players]
    prefs, by_number = field.preferences, colours_by_number(history)
    pairs = [
        allocate(numbers[a], numbers[b], (prefs[a], prefs[b]), by_number[numbers[a]], reasons)
        for a, b, reasons in boards
    ]
    _, last = brackets[-1]
    byes = [Bye(numbers[p], reasons=bye_reasons(field, p)) for p in bits(last.downfloaters)]
    return Pairing(tuple(pairs), tuple(byes))


def check_ready(history: History) -> None:
    if len(history.present) < 2:
        raise TooFewPlayersError
    pending = Outcome.PENDING
    unfinished = [
        number
        for player in history.players
        for number, record in enumerate(player.records, 1)
        if record.outcome is pending
    ]
    if unfinished:
        raise ResultsMissingError(min(unfinished))
