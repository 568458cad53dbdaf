"""PGN headers for the games, ready for their moves to be entered elsewhere."""

from collections.abc import Iterable
from datetime import date

from django.utils import translation

from pairing.scoring import DRAWS, FORFEITS, Outcome
from tournaments.display.friendlies import FriendlyGame, friendlies_of
from tournaments.event import Board, Event, Phase, Sheet, Side
from tournaments.models import Player
from tournaments.text.names import tidy
from tournaments.text.results import PENDING, POSTPONED, is_unrated, mark, outcomes

_Tags = dict[str, object]
_RESULTS = frozenset({"1-0", "0-1", "1/2-1/2"})
_VARIANTS = {"chess960": "Chess960", "bughouse": "Bughouse"}


def pgn(event: Event) -> str:
    return rounds_pgn(event.published)


def rounds_pgn(sheets: Iterable[Sheet]) -> str:
    games = []
    with translation.override(None):  # its tags and comments are in English for every reader
        for sheet in sheets:
            games += [_game(board) for board in sheet.boards if _is_game(board)]
            games += [_friendly(sheet, game) for game in friendlies_of(sheet)]
    return "".join(games)


def _is_game(board: Board) -> bool:
    """Not an empty board, nor the rest of a match that is already won."""
    needed = board.is_playing or board.game.result != PENDING
    return bool(board.white and board.black and needed)


def _game(board: Board) -> str:
    result, comment = _result(board.game.result)
    sheet = board.table.sheet
    roster = _roster(sheet, f"{sheet.number}.{board.label}", board, result)
    return _written(roster | _further_tags(board), comment, result)


def _friendly(sheet: Sheet, game: FriendlyGame) -> str:
    """PGN's round is "-" for a game that has no place in the event's rounds."""
    result, _comment = _result(game.row.result)
    return _written(
        _roster(sheet, "-", game, result) | _start_tags(sheet), "Does not count", result
    )


def _written(tags: _Tags, comment: str, result: str) -> str:
    lines = [f'[{name} "{_escaped(value)}"]' for name, value in tags.items() if value]
    moves = f"{{{comment}}} {result}" if comment else result
    return "\n".join([*lines, "", moves, "", ""])


def _result(code: str) -> tuple[str, str]:
    """PGN has no way to write ½–0 or 0–0: those are "*", with the score in a comment."""
    if code in (PENDING, POSTPONED):
        return "*", "Postponed" if code == POSTPONED else ""
    both = outcomes(code)
    score = "-".join("1/2" if outcome in DRAWS else mark(outcome) for outcome in both)
    result = score if score in _RESULTS else "*"
    if both[0] not in FORFEITS:
        notes = [
            f"Scored {score}" if result == "*" else "",
            "Not rated" if is_unrated(code) else "",
        ]
        return result, ". ".join(filter(None, notes))
    if Outcome.FORFEIT_WIN not in both:
        return result, "Both players forfeit"
    return result, f"{'White' if both[0] is Outcome.FORFEIT_WIN else 'Black'} wins by forfeit"


def _roster(sheet: Sheet, round_tag: str, board: Board | FriendlyGame, result: str) -> _Tags:
    """The seven tags that every game has, in the standard's order."""
    tournament = sheet.event.tournament
    return {
        "Event": tournament.name or "?",
        "Site": tournament.venue or "?",
        "Date": _date(sheet.date) or "????.??.??",
        "Round": round_tag,
        "White": board.white,
        "Black": board.black,
        "Result": result,
    }


def _further_tags(board: Board) -> _Tags:
    sheet = board.table.sheet
    tournament = sheet.event.tournament
    group = sheet.phase.group_of(board.white_side.competitor.id)
    tags: _Tags = {
        "Board": board.game.board if tournament.for_teams else board.table.number,
        "EventDate": _date(tournament.starts_on),
        "Section": group.title if group else "",
        "Stage": sheet.title if sheet.phase.format.names_rounds else "",
        "Termination": "abandoned" if outcomes(board.game.result)[0] in FORFEITS else "",
        "TimeControl": _time_control(sheet.phase),
        **_start_tags(sheet),
        **_player_tags("White", board.white, board.white_side),
        **_player_tags("Black", board.black, board.black_side),
    }
    return dict(sorted(tags.items()))


def _start_tags(sheet: Sheet) -> _Tags:
    tags: _Tags = {"Variant": _VARIANTS.get(sheet.event.tournament.variant)}
    if rank := sheet.back_rank:
        fen = f"{rank.lower()}/pppppppp/8/8/8/8/PPPPPPPP/{rank} w KQkq - 0 1"
        tags |= {"SetUp": 1, "FEN": fen}
    return dict(sorted(tags.items()))


def _player_tags(colour: str, player: Player | None, side: Side) -> _Tags:
    assert player
    return {
        f"{colour}Elo": player.rating,
        f"{colour}FideId": player.fide_id,
        f"{colour}Team": side.competitor.entrant.name,
        f"{colour}Title": player.title,
    }


def _time_control(phase: Phase) -> str:
    """In seconds. A playoff may have a clock of its own."""
    clock = phase.stage if phase.stage.minutes else phase.event.tournament
    if not clock.minutes:
        return ""
    return f"{clock.minutes * 60}" + (f"+{clock.increment}" if clock.increment else "")


def _date(day: date | None) -> str:
    return day.isoformat().replace("-", ".") if day else ""


def _escaped(value: object) -> str:
    return tidy(str(value)).replace("\\", "\\\\").replace('"', '\\"')
