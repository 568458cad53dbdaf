"""Record 192 of FIDE's Swiss Team Pairing System, such as `FIDE_TEAM_TYPEB_GP_MP_BAKU`."""

from __future__ import annotations

import re

from pairing.history import ColourType, TeamRules, TeamSwissRules

_CODE = re.compile(r"FIDE_TEAM(_TYPEA|_TYPEB)?(_MP_GP|_GP_MP|_MP|_GP)?(?:_BAKU)?")
_TYPES = {"_TYPEA": ColourType.A, "_TYPEB": ColourType.B, "": ColourType.NONE}


def read_team_code(code: str, *, ranked_by_games: bool) -> TeamSwissRules | None:
    """None if it is not one of this system's codes."""
    if not (match := _CODE.fullmatch(code)):
        return None
    kind, scores = match[1] or "", match[2] or "_MP_GP"
    games_first = scores.startswith("_GP")
    return TeamSwissRules(
        # Scores without a type mean no preferences, but the bare code means FIDE's defaults.
        _TYPES[kind] if match[2] or kind else ColourType.A,
        second_score=scores in ("_MP_GP", "_GP_MP"),
        game_points_first=None if games_first == ranked_by_games else games_first,
    )


def team_code(rules: TeamSwissRules, *, ranked_by_games: bool, baku: bool) -> str:
    kind = next(word for word, each in _TYPES.items() if each is rules.colours)
    games_first = ranked_by_games if rules.game_points_first is None else rules.game_points_first
    first, second = ("_GP", "_MP") if games_first else ("_MP", "_GP")
    return f"FIDE_TEAM{kind}{first}{second if rules.second_score else ''}{'_BAKU' if baku else ''}"


def corrected_team_code(code: str, teams: TeamRules) -> str:
    """The code as it is, unless it would be read as other rules than those that the teams have."""
    by_games = teams.game_points_first
    stated = read_team_code(code, ranked_by_games=by_games)
    if teams.swiss is None or stated == teams.swiss or (code and not stated):
        return code
    return team_code(teams.swiss, ranked_by_games=by_games, baku=code.endswith("_BAKU"))
