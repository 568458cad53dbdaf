from tournaments.actions.rounds import ending
from tournaments.actions.write import Actor
from tournaments.event import load_event
from tournaments.event.cache import forget_events


def test_refreshing_a_row_does_not_pass_an_old_event_off_as_new(new_night):
    tournament = new_night(8).tournament
    forget_events()
    load_event(tournament)
    ending.add_round(Actor(tournament, "organiser"), 5)
    tournament.refresh_from_db()
    assert load_event(tournament).phase.planned_rounds == 5


def test_values_carried_over_a_result_equal_those_of_a_fresh_load(new_night):
    def derived(event):
        sheets = event.public.sheets
        return event.public.phase.groups[0].history, [dict(s.scores_before) for s in sheets]

    night = new_night(9, planned_rounds=4).play(2)
    night.start_round()
    for number, result in ((3, "01"), (1, "=="), (2, "-+"), (3, "??")):
        before = derived(night.event)
        night.enter(night.event.sheet(number).boards[0], result, confirmed="on")
        carried = derived(night.event)
        forget_events()
        assert before != carried == derived(night.event)


def test_a_result_reuses_what_it_cannot_change_and_nothing_else(new_night):
    def derived(event):
        return [
            value
            for each in (event, event.public)
            for value in (each.competitors, each.sheet(1).records, each.sheet(2).records)
        ]

    night = new_night(8).play(1)
    night.start_round()
    before = derived(night.event)
    night.enter(night.event.sheet(2).boards[0], "10")
    reused = [old is new for old, new in zip(before, derived(night.event), strict=True)]
    assert reused == [True, True, False] * 2
