"""What another site may show in a frame."""

import json
from pathlib import Path

from tests.mistakes import undo
from tests.night import soup, text
from tests.tournaments.files.nights import as_json, imported

PAGES = ("embed/standings/", "embed/pairings/", "embed/rounds/1/")


def can_be_framed(response):
    policy = response["Content-Security-Policy"]
    assert ("frame-ancestors 'none'" in policy) == (response.get("X-Frame-Options") == "DENY")
    return "frame-ancestors *" in policy


def shows_players(night):
    return {"Ana Ruiz" in night.public(path).text for path in PAGES}


def test_it_is_off_until_the_organiser_allows_it_and_after_an_undo(new_night):
    night = new_night(4).play(1)
    assert shows_players(night) == {False}
    assert "Tuesday" not in night.public(PAGES[0]).text
    assert "may now show" in night.post("website/", on="").said
    assert shows_players(night) == {True}
    undo(night)
    assert shows_players(night) == {False}
    assert night.public(PAGES[0], have="old").status_code == 404
    night.post("website/", on="")
    night.post("website/")
    assert shows_players(night) == {False}


def test_only_those_pages_can_be_framed(new_night):
    night = new_night(4).play(1)
    night.post("website/", on="")
    for path in PAGES * 2:  # the second time from the cache
        response = night.public(path)
        assert can_be_framed(response)
        assert not response.cookies
        assert not soup(response).select("form")
    others = [night.get(), night.get("website/"), night.get("standings/"), night.public()]
    assert not any(map(can_be_framed, [*others, night.public("sign-up/")]))


def test_a_draft_is_not_shown_and_a_finished_tournament_can_be_allowed(new_night):
    night = new_night(4, planned_rounds=2).play(1)
    night.post("website/", on="")
    night.draw()
    assert "Round 2" not in text(night.public("embed/pairings/"))
    assert night.public("embed/rounds/2/").url == f"{night.url}embed/pairings/"
    night.post("website/")
    night.play(1).post("finish/")
    night.post("website/", on="")
    assert "Final standings" in text(night.public("embed/standings/"))


def test_the_code_to_paste_has_the_public_address(new_night, settings):
    night = new_night(4)
    assert "no public address" in text(night.get("website/"))
    settings.PUBLIC_URL = "https://chess.example.org"
    night.post("website/", on="")
    page = night.get("website/")
    assert "no public address" not in text(page)
    code = soup(page).select_one("#standings-frame").text
    assert f'src="https://chess.example.org{night.url}embed/standings/"' in code


def test_a_saved_copy_keeps_the_choice(db):
    saved = (Path(__file__).parents[2] / "transfer" / "version2" / "embeddable.json").read_bytes()
    night = imported(saved)
    assert night.public("embed/standings/").status_code == 200
    assert json.loads(as_json(night))["tournament"]["embeddable"] is True
    night.post("website/")
    assert "embeddable" not in json.loads(as_json(night))["tournament"]
