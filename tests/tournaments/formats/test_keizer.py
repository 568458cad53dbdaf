"""A Keizer season, through the pages that an organiser and the players use."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from django.test import Client

from pairing.cli import main
from tests.night import NAMES, soup, text
from tests.tournaments.files.nights import as_json, as_trf, imported, standings, teams
from tournaments.display.steps import next_step
from tournaments.files.assembly import BadFileError
from tournaments.models import AbsenceRequest

ANA, BEN, CLEO, DEV, ELIF, FINN = NAMES[:6]
SIGNS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "⅙": "1/6", "⅚": "5/6", "¼": "1/4", "¾": "3/4"}


@pytest.fixture
def season(new_night):
    return lambda players=5, **form: new_night(players, system="keizer", later=True, **form)


def book(night, name, number, kind, shown=""):
    return night.post("byes/", cell=f"{night.competitor(name).id}:{number}:{shown}", kind=kind)


def page_of(night, name, rest=""):
    return f"players/{night.competitor(name).player.pk}/{rest}"


def not_coming(night, name, *rounds, kind="H"):
    url = night.url + page_of(night, name, "not-coming/")
    return Client().post(url, {"rounds": rounds, "kind": kind}, follow=True)


def requests():
    return list(AbsenceRequest.objects.order_by("pk").values_list("pk", flat=True))


def undo(night, kind):
    change = night.tournament.changes.filter(kind=kind).latest("revision")
    return night.post("undo/", revisions=change.revision)


def cells(response, rows):
    return [
        [" ".join(cell.get_text(" ").split()) for cell in row.select("td, th")]
        for row in soup(response).select(rows)
    ]


def value_of(written):
    whole, sign = re.fullmatch(r"([0-9.]*)(.?)", written).groups()
    return Fraction(whole or 0) + Fraction(SIGNS.get(sign, 0))


def why(night, name, number):
    return text(night.get(f"rounds/{number}/why/{night.competitor(name).id}/"))


@pytest.fixture
def two_weeks(season):
    """Ben beats Ana and Cleo beats Dev. Then Ana is absent with notice."""
    night = season()
    for board, result in zip(night.start_round().boards, ("10", "01"), strict=True):
        night.enter(board, result)
    book(night, ANA, 2, "H")
    for board in night.start_round().boards:
        names = board.white.name, board.black.name
        night.enter(board, "==" if BEN in names else "10" if names[0] == ELIF else "01")
    return night


def test_the_ladder_shows_score_value_games_percentage_and_movement(two_weeks):
    assert two_weeks.pairs(1) == [(2, 1), (4, 3)]
    assert cells(two_weeks.public("standings/"), ".standings tbody tr") == [
        ["1", f"{BEN} 2398", "16½", "8", "2", "75"],
        ["2", f"{CLEO} 2397", "15", "7", "2", "75"],
        ["3", f"{ELIF} 2395", "14", "6", "1", "100"],
        ["4", f"{ANA} 2399", "6⅔", "5", "1", "0"],
        ["5", f"{DEV} 2396", "4", "4", "2", "0"],
    ]
    before = {line.competitor.name: line.place for line in two_weeks.event.phase.groups[0].lines}
    two_weeks.play(1, "01")
    rows = soup(two_weeks.public("standings/")).select(".standings tbody tr")
    moves = {row.select_one("th a").text: row.select_one(".moved") for row in rows}
    for line in two_weeks.event.phase.groups[0].lines:
        gained, shown = before[line.competitor.name] - line.place, moves[line.competitor.name]
        assert (shown and shown.text) == (f"{'▲▼'[gained < 0]}{abs(gained)}" if gained else None)
    assert any(moves.values())
    assert "Ties are broken" not in text(two_weeks.public("standings/"))


def test_a_round_without_results_changes_nothing_on_the_ladder(two_weeks):
    two_weeks.play()
    before = cells(two_weeks.public("standings/"), ".standings tbody tr")
    book(two_weeks, DEV, 4, "F")
    two_weeks.start_round()
    assert cells(two_weeks.public("standings/"), ".standings tbody tr") == before


@pytest.mark.parametrize(
    "rules", [{}, {"keizer_without_own_value": "on", "keizer_absence": "1/6", "keizer_bye": "1/2"}]
)
def test_every_working_adds_up_as_it_is_printed(season, rules):
    night = season(6, **rules)
    book(night, ANA, 2, "H")
    book(night, BEN, 3, "F")
    night.play(2).play(1, "==").play(1, "+-")
    night.post("players/", players="New Comer 2397")
    night.enter(night.start_round().boards[0], "PP")
    for row in soup(night.public("standings/")).select(".standings tbody .points a"):
        page = Client().get(row["href"])
        amounts = [value_of(b.text) for b in soup(page).select("#working tbody .amount b")]
        assert len(amounts) == 5 + (not rules)
        assert (
            sum(amounts) == value_of(row.text) == value_of(cells(page, "#working tfoot tr")[0][1])
        )
    assert "counts for nothing until its result is in" in text(night.public("standings/"))
    assert "½*" not in text(night.public("crosstable/"))


def test_each_kind_of_absence_has_its_name_and_value_everywhere(season):
    night = season(6, keizer_first_value=60, keizer_duty="7/10", keizer_most_absences=1)
    book(night, ANA, 1, "F")
    book(night, ANA, 3, "H")
    book(night, ANA, 2, "H")
    assert "Ana Ruiz, round 2: Absent with notice." in text(night.get("byes/"))
    night.play(3)
    assert f"Away for the club {ANA} 70% × own value" in text(night.public("rounds/1/"))
    assert f"Absent with notice {ANA} ⅓ × own value" in text(night.public("rounds/2/"))
    assert f"Absent with notice {ANA} 0 points" in text(night.public("rounds/3/"))
    assert "past the limit on absences" in text(night.public(page_of(night, ANA, "score/")))
    assert "club abs abs" in text(night.public("crosstable/"))
    pages = ("", "screen/", "print/rounds/2/", "downloads/", page_of(night, ANA))
    shown = [*map(night.public, pages), night.get("history/"), night.get("byes/")]
    assert not [page for page in shown if re.search("(?i)(half|full)-point", text(page))]


def test_each_week_begins_with_the_roll_call_and_only_those_ticked_play(two_weeks):
    assert next_step(two_weeks.event).label == "Roll call for round 3"
    book(two_weeks, DEV, 3, "F")
    page = two_weeks.get("roll-call/")
    assert soup(page).select_one("#next-step").text == "Pair round 3"
    assert f"{DEV} Away for the club" in text(page)
    two_weeks.post("roll-call/", away="all")
    assert "It takes at least two to play. Add players" in two_weeks.draw().said
    for name in (BEN, CLEO):
        two_weeks.post("roll-call/", here=two_weeks.competitor(name).id)
    (table,) = two_weeks.start_round().tables
    assert two_weeks.pairs(3)[0] == two_weeks.pairs(2)[0][::-1]
    assert table.labels == ["Early rematch"]
    assert "Early rematch" in text(two_weeks.public())
    assert "sooner than the gap between rematches allows" in why(two_weeks, BEN, 3)


def test_a_newcomer_takes_the_place_of_their_rating_and_a_leaver_keeps_a_value(two_weeks):
    two_weeks.post("players/", players="Top Newcomer 2500", missed="half")
    assert "Each missed round counts as an absence with notice." in text(two_weeks.get("history/"))
    assert two_weeks.event.phase.numbers[two_weeks.competitor("Top Newcomer").id] == 1
    points = two_weeks.points()
    two_weeks.set_status(BEN, "left")
    assert two_weeks.points() == points
    assert two_weeks.competitor(BEN).id not in two_weeks.start_round().places


def test_the_reasons_name_who_was_passed_over(season):
    night = season(4).play()
    night.enter(night.event.current.boards[1], "--")
    night.draw()
    said = why(night, ANA, 2)
    assert f"{ANA} was the highest on the ladder still to be paired, and {CLEO} the next" in said
    assert f"Passed over, having met {ANA} lately: {BEN}." in said
    assert f"{ANA} has White, with the lower balance of Whites." in said


def test_pairing_by_hand_knows_the_gap(season):
    night = season(4, rematch_gap=1).play(2)
    night.post("rounds/3/empty/")

    def pair(number, table):
        seen = soup(night.get("rounds/3/hand/")).select_one("[name=seen]")["value"]
        who = [side.competitor.id for side in night.event.sheet(number).tables[table].sides]
        return night.post("rounds/3/hand/", do="pair", who=who, seen=seen)

    assert "sooner than the gap" in text(pair(2, 0))
    pair(1, 0)
    night.post("rounds/3/pair-the-rest/")
    assert [table.labels for table in night.event.sheet(3).tables] == [["By hand"], []]


def test_a_forfeits_winner_is_never_recorded_as_away_for_the_club(season):
    night = season()
    board = night.start_round().boards[0]
    night.enter(board, "+-")
    late, free = board.black_side.competitor.id, night.competitor(ELIF).id
    night.post(f"rounds/1/turned-up/{late}/", who=free)
    assert [(bye.competitor.name, bye.label) for bye in night.event.current.byes] == [(BEN, "Bye")]


def test_new_values_count_every_round_again_and_put_a_draft_out_of_date(two_weeks):
    before = two_weeks.points()
    two_weeks.draw()
    two_weeks.post("settings/", name="Ladder", system="keizer", keizer_first_value=60)
    assert two_weeks.event.phase.draft_is_stale
    assert two_weeks.points()[DEV] == 56
    assert "Value of first place" in text(two_weeks.get("history/"))
    undo(two_weeks, "settings")
    assert (two_weeks.points(), two_weeks.event.phase.draft_is_stale) == (before, False)


def test_a_correction_flows_through_and_can_be_undone(two_weeks):
    before = two_weeks.points()
    two_weeks.enter(two_weeks.event.sheet(1).boards[0], "01", confirmed="on")
    assert two_weeks.points()[ANA] > two_weeks.points()[BEN]
    undo(two_weeks, "result")
    assert two_weeks.points() == before


def test_it_has_no_tiebreaks_and_ends_when_the_organiser_says(two_weeks):
    assert "Tie-breaks" not in text(two_weeks.get("more/"))
    two_weeks.post("tiebreaks/", codes="BH", save="")
    assert two_weeks.event.phase.stage.tiebreaks == []
    assert "Finish the season" in text(two_weeks.get())
    two_weeks.post("finish/", early="")
    assert f"1 {BEN} 16½ points" in text(two_weeks.public("standings/"))
    assert "Not coming?" not in text(two_weeks.public(page_of(two_weeks, BEN)))


def test_the_grid_of_a_long_season_starts_near_this_week(season):
    night = season(2).play(6)

    def rounds(**query):
        page = soup(night.get("byes/", **query))
        return [cell.text.split()[-1] for cell in page.select(".bye-grid li:first-child small")]

    assert rounds() == [str(number) for number in range(3, 15)]
    assert rounds(earlier=1)[0] == "1"
    assert "too far ahead" in book(night, ANA, 15, "H").said


def test_not_coming_changes_nothing_until_it_is_accepted(two_weeks):
    assert "Not coming?" in text(two_weeks.public(page_of(two_weeks, DEV, "now/")))
    assert "The organiser has your message" in text(not_coming(two_weeks, DEV, 3, 4))
    revision = two_weeks.tournament.revision
    not_coming(two_weeks, DEV, 3)
    assert two_weeks.tournament.revision == revision
    not_coming(two_weeks, DEV, 4, kind="F")
    not_coming(two_weeks, ANA, 4)
    two_weeks.draw()
    assert two_weeks.competitor(DEV).id in two_weeks.event.phase.draft.places
    assert "3 “not coming” are waiting for you" in text(two_weeks.get())
    assert f"{DEV} Round 4: Away for the club" in text(two_weeks.get("roll-call/"))
    assert not two_weeks.event.public.rows.of(AbsenceRequest)

    two_weeks.post("not-coming/", accept_all="", shown=requests())
    assert (requests(), two_weeks.event.phase.draft_is_stale) == ([], True)
    undo(two_weeks, "accept-absence")
    assert (len(requests()), two_weeks.event.phase.draft_is_stale) == (3, False)
    two_weeks.post("not-coming/", accept_all="", shown=requests())
    two_weeks.play(2)
    labels = [
        sheet.places[two_weeks.competitor(DEV).id].label for sheet in two_weeks.event.sheets[2:]
    ]
    assert labels == ["Absent with notice", "Away for the club"]


def test_not_coming_can_be_accepted_after_the_round_unless_they_were_paired(two_weeks):
    for name in (ANA, BEN):
        not_coming(two_weeks, name, 3)
    two_weeks.set_status(ANA, "away")
    two_weeks.play()
    ana, ben = requests()
    page = two_weeks.get("byes/")
    assert [each["value"] for each in soup(page).select("[name=accept]")] == [str(ana)]
    assert "already paired in round 3" in two_weeks.post("not-coming/", accept=ben).said
    two_weeks.post("not-coming/", accept=ana)
    assert two_weeks.event.current.places[two_weeks.competitor(ANA).id].outcome.value == "H"
    two_weeks.post("not-coming/", decline=ben)
    assert requests() == []
    assert "no longer open" in text(not_coming(two_weeks, CLEO, 3))


def test_not_coming_blocks_no_undo_and_comes_back_once(season):
    night = season()
    night.post("players/", players="Wrong Name")
    not_coming(night, "Wrong Name", 1)
    undo(night, night.tournament.changes.order_by("-revision")[1].kind)
    assert (len(night.event.competitors), requests()) == (5, [])
    not_coming(night, ANA, 1)
    night.post("not-coming/", decline=requests())
    not_coming(night, ANA, 1, kind="F")
    undo(night, "decline-absence")
    assert [row.kind for row in AbsenceRequest.objects.all()] == ["F"]


@pytest.mark.parametrize("form", [{"system": "keizer", "absences_in_person": "on"}, {}])
def test_not_coming_is_taken_only_where_it_is_offered(new_night, form):
    night = new_night(4, **form)
    assert "Not coming?" not in text(night.public(page_of(night, ANA)))
    assert "Please tell the organiser yourself" in text(not_coming(night, ANA, 1))
    assert requests() == []


def test_a_junior_is_named_in_short(season):
    night = season(short_names="on").play()
    for rest in ("score/", "not-coming/"):
        page = text(night.public(page_of(night, ANA, rest)))
        assert ("Ana R." in page, "Ruiz" in page or "Okafor" in page) == (True, False)


def test_a_season_travels_with_its_numbers_and_pairs_the_same(season, tmp_path, capsys):
    rules = {"keizer_first_value": 70, "keizer_notice": "7/20", "rematch_gap": 2}
    night = season(7, **rules, keizer_without_own_value="on", keizer_most_absences=8).play(3)
    book(night, ANA, 4, "H")
    book(night, BEN, 9, "F")
    night.set_status(FINN, "left")
    not_coming(night, CLEO, 5)
    assert as_json(imported(as_json(night))) == as_json(night)
    (report,) = as_trf(night)
    copies = [imported(as_json(night)), imported(report)]
    assert (as_trf(copies[1]), copies[1].warnings) == ([report], [])
    assert copies[1].competitor(FINN).has_left
    for each in (night, *copies):
        assert standings(each) == standings(night)
        each.draw()
        assert each.pairs(4) == night.pairs(4)
    (tmp_path / "club.trf").write_text(report)
    boards, bye = [f"{w} {b}" for w, b in night.pairs(4)], night.event.sheet(4).byes[0]
    assert main([str(tmp_path / "club.trf"), "--keizer", "-p"]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == [
        *boards,
        f"{bye.competitor.entrant.entry} 0",
    ]
    odd = imported(report.replace("7/20", "3/7"))
    assert (odd.event.phase.stage.system, "as a Swiss" in odd.warnings[0]) == ("club-dutch", True)


def test_the_spreadsheet_has_the_ladders_columns(two_weeks):
    header, first = two_weeks.public("downloads/standings.csv").text.splitlines()[:2]
    assert header.endswith("Points,Value,Games,Percentage")
    assert first.endswith("16.5,8,2,75")


def test_a_saved_season_opens_whole(db):
    saved = (Path(__file__).parents[1] / "transfer" / "version2" / "keizer.json").read_text()
    night = imported(saved)
    assert as_json(night) == saved
    assert night.points()[ANA] == 59 + 58 + Fraction("0.35") * 59
    assert "Round 5: Absent with notice" in text(night.get("byes/"))


def test_a_file_that_makes_a_keizer_of_teams_is_refused(new_night):
    saved = as_json(new_night(teams(4, 4), boards=2)).replace('"club-dutch"', '"keizer"')
    with pytest.raises(BadFileError, match="a Keizer is for individuals"):
        imported(saved)
