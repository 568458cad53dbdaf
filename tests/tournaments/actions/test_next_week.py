from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.formats import date_format

from tests.mistakes import helper_of, press, state, team_list
from tests.night import Night, soup, text
from tournaments.actions.write import Actor, values_of, writing
from tournaments.models import KeepApart, KeptApart, Tournament
from tournaments.web import rate_limits

DETAILED = """Name,Rating,Club,Title,Federation,FIDE ID,Sex,Born
Ana Ruiz,2300,North,WGM,ESP,2212345,f,2001-04-05
Ben Okafor,1800,South,,NGR,,m,2011
Cleo Marsh,,North,,,,,
Dev Patel,1500,,,,,,"""


def create_next(night, button="Create it"):
    page = press(night, night.get("next-week/"), button)
    return Night(page.request["PATH_INFO"].split("/")[2], night.client)


def people(night):
    return [
        (c.entrant.name, [values_of(player) | {"entrant_id": 0} for player in c.players])
        for c in night.event.competitors.values()
    ]


def rules(night):
    own = {"tournament_id": 0, "random_seed": 0, "basis": ""}
    return [values_of(phase.stage) | own for phase in night.event.phases]


def test_it_keeps_the_settings_and_every_detail_and_nothing_of_the_night(new_night):
    today = timezone.localdate()
    night = new_night(
        DETAILED, minutes=5, increment=3, venue="The Crown", starts_on=today, point_system="3"
    ).play()
    night.set_status("Dev Patel", "left")
    helper_of(night)
    night.post("finish/", early="")
    before = state(night)

    new = create_next(night)

    assert new.get().status_code == 200 and state(night) == before
    assert people(new) == people(night) and rules(new) == rules(night)
    assert new.competitor("Ana Ruiz").player.fide_id == "2212345"
    assert new.competitor("Dev Patel").is_here and not new.event.sheets
    made = new.tournament
    assert (made.name, made.venue, made.minutes) == ("Tuesday Rapid", "The Crown", 5)
    assert (made.starts_on, made.finished) == (today + timedelta(days=7), False)
    assert new.event.phase.stage.random_seed != night.event.phase.stage.random_seed
    assert [link.role for link in made.links.all()] == ["organiser"] and new.link != night.link


@pytest.mark.parametrize(
    "setup",
    [
        {"players": team_list(4, 3), "boards": 2},
        {"players": 6, "system": "round-robin", "groups": 2, "qualifiers": 1},
        {"players": 5, "system": "knockout", "legs": 2},
    ],
    ids=["teams", "playoff", "knockout"],
)
def test_it_keeps_teams_and_stages_and_can_pair_at_once(new_night, setup):
    night = new_night(**setup).play()
    new = create_next(night, "Create and pair round 1")
    new.play()
    assert people(new) == people(night) and rules(new) == rules(night)
    assert new.pairs(1) == night.pairs(1)


def test_those_unticked_stay_behind_and_siblings_stay_apart(new_night):
    night = new_night(6, later=True)
    ids = list(night.event.competitors)
    with writing(Actor(night.tournament, "organiser"), "keep-apart") as write:
        for name, members in (("Twins", ids[:2]), ("Cousins", ids[4:])):
            group = write.create(KeepApart(tournament=write.tournament, name=name))
            write.create_all([KeptApart(group=group, entrant_id=pk) for pk in members])

    answer = night.post("next-week/", name="Again", planned_rounds=2, entrants=ids[:5])

    event = Night(answer.url.split("/")[2]).event
    assert len(event.competitors) == 5 and event.phase.planned_rounds == 2
    assert [group.name for group in event.rows.of(KeepApart).values()] == ["Twins"]
    apart = {event.competitors[m.entrant_id].name for m in event.rows.of(KeptApart).values()}
    assert apart == {"Ana Ruiz", "Ben Okafor"}


def test_a_name_that_was_the_date_moves_on_week_after_week(new_night):
    night = new_night(4, name="", starts_on=timezone.localdate())
    day = timezone.localdate() + timedelta(days=14)
    assert (
        create_next(create_next(night)).tournament.name == f"Club night, {date_format(day, 'j F')}"
    )


def test_a_ladder_named_after_its_first_day_is_followed_by_a_ladder(new_night):
    night = new_night(4, name="Ladder from 8 March", system="keizer", starts_on="2131-03-08")
    assert create_next(night).tournament.name == "Ladder from 15 March"


def test_the_last_days_of_the_calendar_are_no_error(new_night):
    night = new_night(4, starts_on="9999-12-29", ends_on="9999-12-31")
    assert night.get("next-week/").status_code == 200
    assert night.post("next-week/", starts_on="9999-12-31").status_code == 302


def test_bad_input_is_named_and_kept(new_night):
    night = new_night(4)
    page = night.post("next-week/", name="Again", planned_rounds=100, entrants=[0])
    assert page.status_code == 422 and "The list has changed" in text(page) and "99" in text(page)
    assert soup(page).select_one("[name=name][value=Again]") and Tournament.objects.count() == 1


def test_it_needs_the_passcode_and_counts_against_the_creation_limit(
    new_night, settings, monkeypatch
):
    night = new_night(4)
    settings.PASSCODE = "rook lift"
    assert "not the passcode" in text(night.post("next-week/", passcode="guess"))
    monkeypatch.setitem(rate_limits._ALLOWANCES, rate_limits.Limit.CREATE, (1, 3600))
    rate_limits.reset()  # so that the new allowance applies
    assert night.post("next-week/", passcode="rook lift").status_code == 302
    assert Night(night.slug).post("next-week/", passcode="rook lift").status_code == 429
    assert Tournament.objects.count() == 2


def test_the_desk_says_that_it_is_the_new_tournament(new_night):
    night = new_night(4)
    page = press(night, night.get("next-week/"), "Create it")
    assert night.slug not in page.request["PATH_INFO"]
    assert "This is the new tournament" in soup(page).select_one("#messages").text
