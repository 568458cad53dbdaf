"""Every public page, in every format, and what each says."""

from fractions import Fraction

import pytest

from pairing.tiebreaks import CATALOGUE
from tests.night import NAMES, Night, soup, text
from tests.tournaments.formats.test_playoff import two_groups
from tests.tournaments.formats.test_teams import league, score
from tournaments.display.card import Card
from tournaments.display.working import explain
from tournaments.event import Event
from tournaments.event.privacy import distinct_short_names
from tournaments.event.rows import read_rows
from tournaments.models import Stage

pytestmark = pytest.mark.django_db

FORMATS = {
    "swiss": lambda: Night.create(5),
    "round robin": lambda: Night.create(3, system="round-robin", cycles=2),
    "knockout": lambda: Night.create(5, system="knockout", legs=2),
    "league": lambda: league(3, 5),
    "groups": lambda: two_groups(7),
}


def paths(night):
    event = night.event
    pages = ["", "standings/", "crosstable/", "players/", "screen/", "screen/?show=standings"]
    pages += [f"print/{name}/" for name in ("standings", "crosstable", "players", "poster")]
    for player in (min(event.players), max(event.players)):
        pages += [f"players/{player}/{page}" for page in ("", "now/", "tiebreaks/")]
    if event.tournament.for_teams:
        pages += [f"teams/{min(event.competitors)}/{page}" for page in ("", "tiebreaks/")]
    if event.phases[0].format.has_schedule:
        pages += ["schedule/", "schedule/?by=cycles", "print/schedule/"]
    if event.phase.format.has_bracket:
        pages += ["bracket/", "print/bracket/"]
    if event.current:
        pages += [f"print/rounds/1/{sheet}" for sheet in ("", "a-z/", "slips/", "cards/")]
    return pages


def page_of(night, name, page=""):
    return night.public(f"players/{night.competitor(name).player.pk}/{page}")


def rows(response, selector):
    found = soup(response).select(f"{selector} tbody tr")
    return [[" ".join(c.get_text(" ").split()) for c in row.select("th, td")] for row in found]


@pytest.mark.parametrize("create", FORMATS.values(), ids=FORMATS)
def test_every_page_answers_without_a_cookie_before_and_during_play(create):
    night = create()
    for _round in range(2):
        for path in paths(night):
            response = night.public(path)
            assert (response.status_code, dict(response.cookies)) == (200, {}), path
        night.play()


def test_what_a_tournament_does_not_have_is_not_found(new_night):
    night, other = new_night(4), new_night(4)
    stranger, own = min(other.event.players), min(night.event.competitors)
    missing = ["schedule/", "bracket/", "print/rounds/1/", f"players/{stranger}/", f"teams/{own}/"]
    assert [night.public(path).status_code for path in missing] == [404] * 5


def test_a_card_gives_board_colour_and_opponent_or_the_bye(new_night):
    night = new_night(5)
    assert "Waiting for round 1" in text(page_of(night, "Ana Ruiz", "now/"))
    board = night.start_round().boards[1]
    card = text(page_of(night, board.black.name, "now/"))
    assert f"Round 1 Board 2 Colour Black Opponent {board.white.name}" in card
    assert "You have the bye" in text(page_of(night, "Elif Kaya", "now/"))


def test_a_team_player_sees_team_table_and_board_and_a_reserve_is_told():
    night = league(4, 5)
    table = night.event.current.tables[1]
    team = table.white.competitor
    page = text(night.public(f"players/{team.players[1].pk}/"))
    assert team.name in page
    assert f"Table 2 Board 2 Colour Black Opponent {table.black.competitor.players[1].name}" in page
    assert "not in the line-up" in text(night.public(f"players/{team.players[4].pk}/now/"))


def test_team_standings_and_the_grid_show_match_and_game_points():
    night = league(4)
    table = score(night, night.event.current.tables[0], "11=0")
    first = rows(night.public("standings/"), ".standings")[0]
    assert (first[1].startswith(table.white.competitor.name), first[2:4]) == (True, ["2", "2½"])
    grid = rows(night.public("crosstable/"), ".crosstable")
    assert (grid[0][2:6], grid[1][2:6]) == (["", "2½", "·", "·"], ["1½", "", "·", "·"])


@pytest.mark.parametrize("teams", [False, True])
def test_every_working_ends_in_the_value_that_the_standings_show(teams):
    night = (league(5, system="club-dutch") if teams else Night.create(7)).play(3)
    codes = [name for name, each in CATALOGUE.items() if each.teams_only == teams]
    Stage.objects.update(tiebreaks=[*codes, "BH/C1"])
    group = Event(read_rows(night.tournament)).phase.groups[0]
    summed = 0
    for line in group.lines:
        for code, working in zip(group.phase.columns, explain(group, line), strict=True):
            assert working.steps or working.notes, code
            if working.steps and not code.startswith(("DE", "EDE", "PTP", "TBR", "BBE")):
                assert working.steps[-1][1] == working.value, code
                summed += 1
    assert summed > 30


def test_a_tie_break_leads_to_its_working_with_the_bye_and_the_cut(new_night):
    night = new_night(5).play(3)
    rows = soup(night.public("standings/")).select("tr")
    row = next(r for r in rows if "Elif Kaya 2" in " ".join(r.text.split()))
    path, anchor = row.select("a[href$=t2]")[0]["href"].split("#")
    working = soup(night.client.get(path)).select_one(f"#{anchor}")
    assert "Bye*" in working.text
    assert len(working.select("s")) == 1
    terms = [Fraction(term.text.replace("½", ".5")) for term in working.select("tbody b")]
    line = next(n for n in night.event.phase.groups[0].lines if n.competitor.name == "Elif Kaya")
    assert (len(terms), sum(terms)) == (2, line.standing.values[1])


def test_the_chart_follows_a_corrected_result(new_night):
    night = new_night(4, system="round-robin").play(2)

    def places():
        return [place.text for place in soup(page_of(night, "Ana Ruiz")).select(".chart .place")]

    assert places() == ["1", "1"]
    night.enter(night.event.sheet(1).boards[0], "01", confirmed="on")
    assert places() == ["3", "1"]  # all four now have one win, in a ring


def test_the_standings_own_up_to_postponed_games_and_dropped_tie_breaks(new_night):
    night = new_night("Ana Ruiz 1800\nBen Okafor")
    Stage.objects.update(tiebreaks=["ARO"])
    night.tournament.__class__.objects.update(epoch="renewed")
    night.enter(night.start_round().boards[0], "PP")
    page = text(night.public("standings/"))
    assert "a postponed game counts as a draw" in page
    assert "not everyone has a rating: Average rating of opponents" in page


def test_phones_are_told_of_a_withdrawn_round_and_then_of_a_changed_one(new_night):
    night = new_night(6)
    night.start_round()
    assert "have changed" not in text(night.public())
    night.post("rounds/1/take-back/")
    night.draw()
    page = night.public()
    assert "round 1 have been withdrawn" in text(page)
    assert "Ana Ruiz" not in text(page)
    night.publish()
    page = text(night.public())
    assert ("have changed" in page, "withdrawn" in page) == (True, False)


def test_a_to_z_lists_everyone_once(new_night):
    night = new_night(11).play()
    listed = rows(night.public("print/rounds/1/a-z/"), ".a-to-z")
    assert [row[0] for row in listed] == sorted(NAMES[:11])
    assert listed[-1] == ["Kira Novak", "–", "Bye"]


def test_the_projector_turns_from_pairings_to_standings(new_night):
    night = new_night(4)
    night.start_round()
    assert soup(night.public("screen/")).h2.text.strip() == "Round 1"
    night.finish_round()
    assert soup(night.public("screen/")).h2.text.strip() == "Standings after round 1"
    assert soup(night.public("screen/", show="pairings")).h2.text.strip() == "Round 1"


def test_an_announcement_stays_text_and_one_too_long_is_kept_in_the_box(new_night):
    night = new_night(4)
    night.post("announce/", text="<b>Tea</b> at 8")
    for path in ("", "screen/"):
        assert soup(night.public(path)).select_one("#announcement").text == "<b>Tea</b> at 8"
    refused = night.post("announce/", text="x" * 281)
    assert (refused.status_code, soup(refused).textarea.text) == (422, "x" * 281)
    assert night.post("timer/", minutes="soon").status_code == 422
    night.post("announce/", text="Tea", clear="")
    assert night.tournament.announcement == ""


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (("Ana Ruiz", "Ben Ruiz"), ("Ana R.", "Ben R.")),
        (("Ana Ruiz", "Rossi, Ana"), ("Ana Ru.", "Ana Ro.")),
        (("Ana Ruiz", "Ana Rosa Rubio"), ("Ana Rui.", "Ana Rub.")),
        (("Ana Martin", "Ana Marsh"), ("Ana M. (1)", "Ana M. (2)")),
        (("Mei Li", "Mei Lu"), ("Mei L. (1)", "Mei L. (2)")),
    ],
)
def test_two_children_never_share_a_short_name(names, shown):
    assert distinct_short_names(names) == shown


def test_no_page_of_a_junior_event_holds_a_surname(new_night):
    night = new_night(5, short_names="on").play(2)
    for path in paths(night):
        page = night.public(path).content.decode().lower()
        assert not [name for name in NAMES[:5] if name.split()[1].lower() in page], path


def test_a_playoff_ends_in_one_podium_a_bracket_and_merged_places():
    night = two_groups(playoff_third_place="on").play(3)
    assert len(soup(night.public("standings/")).select(".last-qualifier")) == 2
    night.post("playoff/start/")
    night.start_round()
    assert "You have no more games" in text(page_of(night, "Hugo Núñez", "now/"))
    night.play(2).post("finish/")
    assert [night.public(path).status_code for path in paths(night)] == [200] * len(paths(night))
    podium = soup(night.public("standings/")).select(".podium b")
    assert [name.text for name in podium] == list(NAMES[:3])
    assert rows(night.public("bracket/"), ".standings")[3:5] == [
        ["4", f"{NAMES[3]} 2396"],
        ["5=", f"{NAMES[4]} 2395"],
    ]
    assert "Final result Place 2" in text(page_of(night, "Ben Okafor", "now/"))
    assert "Next week" in text(night.get())


def test_a_bracket_shows_a_drawn_game_as_drawn_and_the_wall_chart_names_opponents(new_night):
    knockout = new_night(2, system="knockout")
    knockout.enter(knockout.start_round().boards[0], "==")
    assert [b.text for b in soup(knockout.public("bracket/")).select(".tie-line b")] == ["½", "½"]
    chart = rows(new_night(3).play().public("crosstable/"), ".crosstable")
    assert {row[0][2:]: row[2] for row in chart} == {
        "Ana Ruiz": "3 1",
        "Ben Okafor": f"{[row[0][2:] for row in chart].index('Ana Ruiz') + 1} 0",
        "Cleo Marsh": "bye 1",
    }


def test_in_a_schedule_a_card_moves_on_to_the_next_game(new_night):
    night = new_night(4, system="round-robin", cycles=2)
    night.draw()
    night.enter(night.event.sheet(1).boards[0], "10")
    assert "Round 2, cycle 1 Board" in text(page_of(night, "Ana Ruiz", "now/"))
    assert "Round 1, cycle 1 Board 2" in text(page_of(night, "Ben Okafor", "now/"))
    cycles = soup(night.public("schedule/", by="cycles")).select(".cycle h3")
    headings = [" ".join(cycle.text.split()) for cycle in cycles]
    assert headings == ["Cycle 1 rounds 1 to 3", "Cycle 2 rounds 4 to 6"]


def test_each_board_of_a_team_match_names_the_teams():
    seats = soup(league(4).public()).select(".game")[1].select(".seat")
    assert [seat.text for seat in seats] == ["Wolve Bx Wolves · 2070", "Lion Bx Lions · 2100"]


def test_a_card_does_not_wait_for_new_standings_unless_its_own_score_has_changed(new_night):
    def card(name):
        answer = night.public(f"players/{night.competitor(name).player.pk}/now/")
        return " ".join(
            soup(answer).select_one(".score-line").text.split()
        ), "Retry-After" in answer

    night = new_night(4)
    board, other = night.start_round().boards
    winner, bystander = board.white.name, other.white.name
    assert card(bystander) == ("0 points place 1= of 4", False)
    night.enter(board, "10")
    public = night.event.public
    with public.phase.groups[0]._ranking:  # as while another request works them out
        assert card(bystander) == ("0 points place 1= of 4", True)
        assert not Card(
            public, public.competitors[board.white.entrant_id], board.white
        ).use_previous_place()
    assert card(winner) == ("1 point place 1 of 4", False)
    place = next(
        n.place_text for n in public.phase.groups[0].lines if n.competitor.name == bystander
    )
    assert card(bystander) == (f"0 points place {place} of 4", False)
    assert place != "1="
