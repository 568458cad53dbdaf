"""A damaged or newer file is refused whole, with the reason."""

import json

import pytest

from tests.tournaments.transfer.files import document, saved
from tournaments.files import BadFileError, read_file

GONE = object()
ROUND = "stages.0.rounds.0"
TABLE = f"{ROUND}.tables.0"
GAME = f"{TABLE}.games.0"


def refusal(data):
    with pytest.raises(BadFileError) as caught:
        read_file(data.encode() if isinstance(data, str) else data)
    return str(caught.value)


def changed(name, path, value):
    """A function as the `value` is given the old one."""
    root = parent = document(name)
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        parent = parent[step]
    if value is GONE:
        del parent[last]
    else:
        parent[last] = value(parent[last]) if callable(value) else value
    return json.dumps(root)


def twice(items):
    return [*items, items[-1]]


def forfeited_by_both(games):
    return [game | {"result": "0F-0F"} for game in games]


def opponents_exchanged(tables):
    one, other = tables[:2]
    one["black"], other["black"] = other["black"], one["black"]
    for ours, theirs in zip(one["games"], other["games"], strict=True):
        seat = "white" if ours.get("swapped") else "black"
        ours[seat], theirs[seat] = theirs[seat], ours[seat]
    return tables


@pytest.mark.parametrize(
    ("name", "path", "value", "reason"),
    [
        ("dutch", "version", 3, "newer ChessHost, in format version 3"),
        ("dutch", "version", "1", "at version. It must be a whole number"),
        ("dutch", "format", "other", "not a tournament saved by ChessHost"),
        ("dutch", "tournament.name", "", "at tournament.name. This field cannot be blank"),
        ("dutch", "tournament.name", "x" * 101, "at most 100 characters"),
        ("dutch", "tournament.slug", "abc", "at tournament.slug. The format has no such key"),
        ("dutch", "tournament.first_day", "2026-02-30", "must be a date"),
        ("dutch", "tournament.timer_ends_at", "0001-01-01T00:00+09:00", "must be a time"),
        ("dutch", "tournament.finished", 0, "true or false"),
        ("dutch", "tournament.variant", "bughouse", "a match has two boards"),
        ("dutch", "tournament.boards_in_a_match", 2, "a team needs a name"),
        ("dutch", "entrants.1.id", 1, "entrants[1].id. The id 1 is used twice"),
        ("dutch", "entrants.1.players.0.id", 1, "The id 1 is used twice"),
        ("dutch", "entrants.0.players.0.rating", 4001, "less than or equal to 4000"),
        ("dutch", "entrants.0.players.0.rating", True, "whole number"),
        ("dutch", "entrants.0.players.0.fide_id", "12a", "digits only"),
        ("dutch", "entrants.0.players.0.born", "soon", "must be a date"),
        ("dutch", "entrants.0.team", "Rooks", "an entrant is one player"),
        ("dutch", "keep_apart.0.entrants", [1, 99], "Nobody in the file has the id 99"),
        ("dutch", "stages", [], "Stages: there is one"),
        ("dutch", "stages.0.system", "dubov", "must be one of: club-dutch, monrad"),
        ("dutch", "stages.0.points_for_win", GONE, "points_for_win. It is missing"),
        ("dutch", "stages.0.points_for_win", 0, "a win must be worth more"),
        ("dutch", "stages.0.points_for_draw", 0.25, "one decimal at most"),
        ("dutch", "stages.0.points_for_draw", float("nan"), "one decimal at most"),
        ("dutch", "stages.0.tiebreaks", ["XYZ"], "there is no tie-break 'XYZ'"),
        ("dutch", "stages.0.tiebreaks", ["BC"], "for team events only"),
        ("dutch", "stages.0.tiebreaks", ["BH", "bh"], "listed twice"),
        ("dutch", "stages.0.games_in_a_match", 2, "only a knockout"),
        ("dutch", "stages.0.groups", 2, "only a round robin has groups"),
        ("dutch", "stages.0.seeds", twice, "two pairing numbers"),
        ("dutch", "stages.0.seeds.1.number", 1, "a pairing number is used twice"),
        ("dutch", "stages.0.seeds.0.virtual_points", ["1"], "number of points"),
        ("dutch", "stages.0.rounds", twice, "a number is used twice"),
        ("dutch", ROUND, GONE, "Round 1: it is missing"),
        ("dutch", f"{ROUND}.state", "planned", "Round 1: it is missing"),
        ("dutch", ROUND, lambda r: r | {"state": "draft", "out_of_date": False}, "be a draft"),
        ("dutch", f"{ROUND}.tables", twice, "is seated twice"),
        ("dutch", f"{ROUND}.byes", [{"entrant": 1, "kind": "rest"}], "Ana Ruiz is seated twice"),
        ("dutch", "stages.0.rounds.3.byes.0.kind", "allocated", "nothing but booked byes"),
        ("dutch", f"{TABLE}.white", 99, "tables[0].white. Nobody in the file has the id 99"),
        ("dutch", f"{TABLE}.reasons", [["luck"]], "must be one of"),
        ("dutch", f"{TABLE}.reasons", [["float", 1]], "wrong number of entrants"),
        ("dutch", f"{TABLE}.reasons", [["float", 1, 99]], "the id 99"),
        ("dutch", f"{TABLE}.decider", "lots", "a decider belongs to a knockout"),
        ("dutch", f"{TABLE}.games", [], "a table has no game"),
        ("dutch", f"{TABLE}.games", twice, "do not fill each board once"),
        ("dutch", f"{GAME}.result", "2-0", "games[0].result. It must be one of: pending"),
        ("dutch", f"{GAME}.white", None, "a game lacks a player"),
        ("dutch", f"{GAME}.swapped", True, "plays in the wrong seat"),
        ("teams", f"{TABLE}.games.1", GONE, "do not fill each board once"),
        ("teams", f"{TABLE}.games", lambda g: [g[0], g[0] | {"board": 2}, g[2]], "two boards"),
        ("teams", "entrants.0.team", GONE, "a team needs a name"),
        ("round-robin", "stages.0.seeds.0.number", 9, "must run from 1"),
        ("round-robin", "stages.0.seeds.4", GONE, "not seeded together"),
        ("knockout", f"{ROUND}.tables", opponents_exchanged, "not the bracket’s"),
        ("knockout", f"{TABLE}.games", forfeited_by_both, "a loser plays on"),
        ("playoff", "stages.0.groups", 1, "groups are not those of the stage"),
        ("playoff", "stages.1.seeds", [], "the playoff has no seeds"),
        ("playoff", "stages.1.system", "monrad", "and then a knockout"),
        ("playoff", "stages.1.order_at_the_line", [99], "the id 99"),
    ],
)
def test_a_fault_is_named(name, path, value, reason):
    assert reason in refusal(changed(name, path, value))


def test_a_knockout_draft_that_is_not_the_brackets_cannot_pass_for_fresh():
    def as_a_draft(rounds):
        tables = opponents_exchanged(rounds[0]["tables"])
        return [rounds[0] | {"state": "draft", "out_of_date": False, "tables": tables}]

    assert "not the bracket’s" in refusal(changed("knockout", "stages.0.rounds", as_a_draft))


def test_a_newer_file_is_called_newer_whatever_else_it_holds():
    assert "newer" in refusal('{"format": "chesshost-tournament", "version": 7, "arenas": []}')


def test_a_file_cut_anywhere_is_refused():
    whole = saved("dutch").rstrip().encode()
    assert all("damaged" in refusal(whole[:end]) for end in range(1, len(whole), 97))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b" \r\n", "empty"),
        (b"[]", "not a tournament saved by ChessHost"),
        (b'{"a": 1,\n "b" 2}', "line 2, column 6"),
        (b'{"a": 1, "a": 2}', "“a” stands twice"),
        (b'{"a": "N\xfa\xf1ez"}', "not in UTF-8"),
        pytest.param(b"[" * 100_000, "lists within lists", id="deep"),
        pytest.param(b"[" + b"9" * 5_000 + b"]", "endless number", id="long"),
        (b"SQLite format 3\0", "chesshost restore"),
        (b"Ana Ruiz 1650\nBen Okafor", "not a TRF file"),
    ],
)
def test_what_is_no_tournament_is_told_apart(data, reason):
    assert reason in refusal(data)


def test_too_many_players_or_rounds_are_refused_before_any_work():
    crowd = [{"id": n, "players": [{"id": n, "name": "A"}]} for n in range(1, 2002)]
    assert "2001 players" in refusal(changed("dutch", "entrants", crowd))
    long = document("round-robin") | {"entrants": crowd[:2000]}
    empty = {"state": "published", "times_published": 1, "tables": [], "byes": []}
    long["stages"][0]["rounds"] = [empty | {"number": n} for n in range(1, 200)]
    assert "2000 players over 199 rounds" in refusal(json.dumps(long))
