import pytest

from tests.night import NAMES, Night, soup, text
from tests.tournaments.files.nights import imported
from tournaments.files import parts, write_json
from tournaments.files.pgn import pgn
from tournaments.models import Friendly

pytestmark = pytest.mark.django_db

LISTED = "Games that do not count Ana Ruiz – Ben Okafor"


@pytest.fixture
def night():
    """Ana rests in round 1, and Ben's opponent has left."""
    night = Night.create(5, system="round-robin")
    night.set_status(NAMES[4], "left")
    return night


def add(night, white=0, black=1):
    first, second = (night.competitor(NAMES[n]).player.pk for n in (white, black))
    return night.post("rounds/1/friendlies/", white=first, black=second)


def enter(night, result, expected="??"):
    game = Friendly.objects.get().pk
    return night.post("rounds/1/friendlies/result/", game=game, expected=expected, result=result)


def test_the_two_who_are_idle_are_offered_each_other(night):
    assert "A game that does not count" in text(night.get())
    chosen = soup(night.get("rounds/1/friendlies/")).select("option[selected]")
    assert [option.text for option in chosen] == list(NAMES[:2])
    assert "does not count" not in text(Night.create(4, system="round-robin").get())
    assert Night.create(5).get("rounds/1/friendlies/").status_code == 404


def test_it_is_shown_and_saved_but_changes_no_table_or_rating_report(night):
    night.play(2)
    before = text(night.public("crosstable/")), parts(night.event)[0].text()
    add(night)
    add(night)
    enter(night, "01")
    assert (text(night.public("crosstable/")), parts(night.event)[0].text()) == before
    for each in (night, imported(write_json(night.event))):
        assert f"{LISTED} 0–1" in text(each.public("rounds/1/"))
    assert pgn(night.event).count("{Does not count} 0-1") == 1


def test_it_needs_two_players_of_whom_one_is_idle(night):
    assert "two different players" in add(night, 0, 0).said
    assert "must be without a game" in add(night, 2, 3).said
    assert not Friendly.objects.exists()


def test_a_stale_page_is_refused_and_a_removal_can_be_undone(night):
    add(night)
    enter(night, "10")
    assert "someone else has changed" in enter(night, "01").said
    enter(night, "", expected="10")
    assert LISTED not in text(night.public())
    night.post("undo/", revisions=night.tournament.revision)
    assert f"{LISTED} 1–0" in text(night.public())


def test_it_goes_with_a_draw_that_is_taken_back(night):
    add(night)
    night.post("rounds/1/take-back/")
    assert not night.event.sheets and not Friendly.objects.exists()
