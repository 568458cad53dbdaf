"""What the desk's bar says, and where it leads."""

from django.test import Client

from tests.night import Night, soup
from tournaments.models import Link


def bar(page, part):
    found = soup(page).select_one(f"#bar {part}")
    return found and " ".join(found.get_text(" ").split())


def helper_of(night):
    night.post("helpers/", name="Sam")
    client = Client()
    client.get(Link.objects.get(role="helper").get_absolute_url())
    return Night(night.slug, client)


def test_an_earlier_round_leads_to_the_one_in_play_and_not_to_another_pairing(new_night):
    night = new_night(8).play(1)
    night.start_round()

    assert bar(night.get("rounds/1/"), ".primary") == "Go to round 2"
    assert bar(night.get("rounds/2/"), ".primary") == "Pair round 3"


def test_a_helper_is_led_on_once_a_round_of_a_schedule_is_complete(new_night):
    night = new_night(4, system="round-robin")
    helper = helper_of(night)
    assert bar(helper.get("rounds/1/"), ".primary") is None

    night.finish_round()

    assert bar(helper.get("rounds/1/"), ".primary") == "Go to round 2"


def test_a_level_match_is_not_called_still_playing(new_night):
    night = new_night(4, system="random-knockout")
    night.start_round()
    night.finish_round("==")

    assert bar(night.get(), "p span") == "2 matches are level"


def test_a_postponed_game_is_not_called_a_result(new_night):
    night = new_night(4)
    first, second = night.start_round().boards
    night.enter(first, "10")
    night.enter(second, "PP")

    assert bar(night.get(), "p span") == "All in but 1 postponed"


def test_the_boards_of_a_team_match_are_counted_one_by_one(new_night):
    teams = "Team,Name\nRooks,Ana Ruiz\nRooks,Ben Okafor\nPawns,Cleo Marsh\nPawns,Dev Patel"
    night = new_night(teams, boards=2, system="round-robin")

    assert bar(night.get(), "p span") == "2 still playing"
