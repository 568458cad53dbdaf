"""What we write in each real language, our own readers read back."""

import pytest
from django.utils import translation

from tests.clubs.secretary import Secretary
from tests.languages import CODES, speaking
from tests.night import NAMES, Night
from tournaments.actions.setup.tiebreaks import MOST_TIEBREAKS, offered
from tournaments.actions.write import Actor, writing
from tournaments.files import parts, read_file, write_json
from tournaments.playerlist import read_players

pytestmark = [pytest.mark.parametrize("code", CODES), pytest.mark.usefixtures("db")]

PLAYERS = "Name,Rating,Club\n" + "\n".join(
    f"{name},{2000 - 10 * n},{('Harbour', 'Oakfield')[n % 2]}" for n, name in enumerate(NAMES[:5])
)


def listed(response):
    assert response.status_code == 200
    found = read_players(response.content)
    assert not found.problems
    return sorted((player.name, player.rating, player.club) for player in found.entries)


def test_a_tournaments_spreadsheets_are_lists_of_its_players(code):
    with speaking(code):
        night = Night.create(PLAYERS).play(2)
    entered = sorted((p.name, p.rating, p.club) for p in night.event.players.values())
    assert len(entered) == 5 and all(map(all, entered))
    for name in ("players", "standings", "crosstable"):
        for query in ({}, {"semicolons": ""}):
            assert listed(night.public(f"downloads/{name}.csv", **query)) == entered, name


def test_a_clubs_rating_list_is_a_list_of_its_members(code):
    with speaking(code):
        club = Secretary.create(4)
    club.play()
    assert [name for name, *_ in listed(club.get("ratings/list.csv"))] == sorted(NAMES[:4])


def test_a_copy_and_a_rating_report_open_in_english(code):
    with speaking(code):
        night = Night.create(PLAYERS, name="Open").play(2)
        copy, report = night.get("tournament.json"), night.get("rating-report/1.trf")
    assert translation.get_language() == "en-gb"
    assert copy.text == write_json(night.event) and report.text == parts(night.event)[0].text()
    for file in (copy, report):
        assert read_file(file.content).rows.tournament.name == "Open"


def test_the_standings_read_back_with_every_tie_break(code):
    with speaking(code):
        night = Night.create(PLAYERS).play(2)
    entered = sorted((p.name, p.rating, p.club) for p in night.event.players.values())
    codes = offered(night.event.phase)
    assert {"ARO", "RTNG", "TPR"} < set(codes)
    for some in (codes[at : at + MOST_TIEBREAKS] for at in range(0, len(codes), MOST_TIEBREAKS)):
        with writing(Actor(night.tournament, "organiser"), "settings") as write:
            write.update(write.event.phase.stage, tiebreaks=some)
        for name in ("standings", "crosstable"):
            assert listed(night.public(f"downloads/{name}.csv")) == entered, some
