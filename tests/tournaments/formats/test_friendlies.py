import pytest

from tests.night import NAMES, Night, soup, text
from tests.tournaments.files.nights import imported
from tests.tournaments.views.desk.taps import press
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
    assert "has changed since" in enter(night, "01").said
    enter(night, "", expected="10")
    assert LISTED not in text(night.public())
    night.post("undo/", revisions=night.tournament.revision)
    assert f"{LISTED} 1–0" in text(night.public())


def test_it_goes_with_a_draw_that_is_taken_back(night):
    add(night)
    night.post("rounds/1/take-back/")
    assert not night.event.sheets and not Friendly.objects.exists()


@pytest.mark.parametrize("shown", ["??", "10"])
@pytest.mark.parametrize(
    ("wanted", "answer", "left"), [("01", "Change it to 0–1", ["01"]), ("", "Remove the game", [])]
)
def test_another_desks_result_is_asked_about(night, shown, wanted, answer, left):
    add(night)
    enter(night, "10")
    other = Night(night.slug)
    question = enter(other, wanted, expected=shown)
    assert "“1–0” was entered at another desk" in text(question)
    enter(night, "==", expected="10")
    question = press(other, question, answer)  # an answer holds only for what was asked
    assert "“½–½” was entered at another desk" in text(question)
    assert Friendly.objects.get().result == "=="
    press(other, question, answer)
    assert [game.result for game in Friendly.objects.all()] == left


def test_both_players_find_it_wherever_they_look(night):
    add(night)
    ana, ben = (f"players/{night.competitor(name).player.pk}/" for name in NAMES[:2])
    hers, his = "White against Ben Okafor, does not count", "Black against Ana Ruiz, does not count"
    assert hers in text(night.public(f"{ana}now/")) and his in text(night.public(f"{ben}now/"))
    assert f"Round 1 {his}" in text(night.public(ben))  # before his game of round 2
    for path in ("screen/", "print/rounds/1/a-z/"):
        listed = text(night.public(path))
        assert f"Ana Ruiz {hers}" in listed.replace(" – ", " ") and his in listed
    enter(night, "01")
    assert "not count Ana Ruiz 0–1 Ben Okafor" in text(night.public("print/rounds/1/"))
    night.play(2)
    for path in (ana, f"{ana}now/"):
        card = text(night.public(path))
        assert "Ben Okafor 2398 · does not count · 0–1" in card and hers not in card


def test_a_game_that_counts_comes_first_on_the_projector(night):
    add(night, 0, 2)
    assert "against Ana Ruiz" not in text(night.public("screen/"))
    assert "against Cleo Marsh" in text(night.public("screen/"))


def test_a_leavers_later_forfeit_does_not_hide_a_rest_or_count_as_played(night):
    card = text(night.public(f"players/{night.competitor(NAMES[0]).player.pk}/now/"))
    assert "Round 1 You rest this round" in card and "Elif Kaya" not in card
