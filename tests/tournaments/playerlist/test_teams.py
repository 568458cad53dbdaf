import pytest

from tests.tournaments.playerlist.reading import players, problem, read

TEAMS = [("Lions", "Ana", 1650), ("Lions", "Ben", None), ("Owls", "Cy", 1400), ("Owls", "Di", 900)]


@pytest.mark.parametrize(
    "text",
    [
        "Lions\nAna 1650\nBen\n\nOwls\nCy 1400\nDi 900",
        "Lions\n\nAna 1650\nBen\n\nOwls\n\nCy 1400\nDi 900",
        "Lions:\nAna: 1650\nBen\nOwls:\nCy: 1400\nDi: 900",
        "Lions\n  Ana 1650\n  Ben\nOwls\n\tCy 1400\n\tDi 900",
        "Lions\n- Ana 1650\n- Ben\nOwls\n1. Cy 1400\n2. Di 900",
        "1. Lions\n- Ana 1650\n- Ben\n2. Owls\n- Cy 1400\n- Di 900",
        "Lions: Ana 1650, Ben\nOwls: Cy, 1400, Di (900)",
        "Team: Lions\nBoard 1: Ana 1650\nReserve: Ben\nTeam: Owls\nCy 1400\nDi 900",
        "Winter League 2026\n\n*Lions*\nAna 1650\nBen\n\n*Owls*\nCy 1400\nDi 900",
        "Team,Name,Rating\nLions,Ana,1650\nlions,Ben,\nOwls,Cy,1400\nOwls,Di,900",
        "Team,Name,Rating\nLions,Ana,1650\n,Ben,\nOwls,,\n,Cy,1400\n,Di,900",
        "Name,Rating,School\nAna,1650,Lions\nBen,,Lions\nCy,1400,Owls\nDi,900,Owls",
        "Lions\tAna\t1650\nLions\tBen\t\nOwls\tCy\t1400\nOwls\tDi\t900",
        "Lions\t\nAna\t1650\nBen\t\n\t\nOwls\t\nCy\t1400\nDi\t900",
        "Team,Board 1,Rating,Board 2,Board 2 rating\nLions,Ana,1650,Ben,\nOwls,Cy,1400,Di,900",
        "Ana\tLions\t1650\nBen\tLions\t\nCy\tOwls\t1400\nDi\tOwls\t900",
        "Ana, 1650, Lions\nBen, 0, Lions\nCy, 1400, Owls\nDi, 900, Owls",
    ],
)
def test_teams_however_they_are_laid_out(text):
    assert players(text, "team name rating", teams=True) == TEAMS


def test_a_team_keeps_a_number_in_its_name():
    text = "SK 1920:\nAna\nBen\n\nLeeds 2:\nCy\nDi"
    assert players(text, "team", teams=True) == ["SK 1920", "SK 1920", "Leeds 2", "Leeds 2"]


def test_a_team_named_like_a_club_is_not_a_title():
    text = "Leeds Chess Club\n\nAna\nBen\n\nYork Chess Club\n\nCy\nDi"
    assert players(text, "team", teams=True)[::2] == ["Leeds Chess Club", "York Chess Club"]


def test_semicolons_part_players_written_surname_first():
    text = "Lions: Ruiz, Ana; Cole, Ben"
    assert players(text, "name", teams=True) == ["Ruiz, Ana", "Cole, Ben"]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Lions\nAna\nBen\nOwls\nCy\nDi", None, "cannot be told"),
        ("Ana\nLions:\nBen", 1, "in no team"),
        ("Lions:\nOwls:\nAna", 1, "no players"),
        ("Lions:\nAna\nlions:\nBen", 3, "already on line 1"),
        ("Lions:\nAna\nBen\n\nOwls\nCy", 5, "a team or a player"),
        ("Lions\nAna 1650\n\nBen 1500\nCy 1400", 4, "a team or a player"),
        ("Lions\n- Ana\nBen\n- Al\n\nOwls\n- Cy", 3, "a team or a player"),
        ("Name,Team\nAna,Lions\nBen,Lions\nCy,", 4, "in no team"),
    ],
)
def test_unclear_teams_are_pointed_out(text, line, cause):
    found = problem(text, teams=True)
    assert found.line == line
    assert cause in found.message


def test_teams_side_by_side_are_not_misread():
    assert read("Lions\tOwls\nAna\tCy\nBen\tDi", teams=True).problems
