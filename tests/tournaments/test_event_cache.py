from tournaments.actions import ending
from tournaments.actions.write import Actor
from tournaments.event import load_event
from tournaments.event.cache import forget_events


def test_refreshing_a_row_does_not_pass_an_old_event_off_as_new(new_night):
    tournament = new_night(8).tournament
    forget_events()
    load_event(tournament)
    ending.add_round(Actor(tournament, "Organiser"), 5)
    tournament.refresh_from_db()
    assert load_event(tournament).phase.planned_rounds == 5
