"""What the standings, the pairings and the entries show beside a name, and why a place is so."""

from datetime import date

import pytest

from tests.mistakes import press
from tests.night import NAMES, soup, text
from tests.tournaments.files.test_results import edit
from tests.tournaments.formats.test_keizer import cells
from tests.tournaments.formats.test_playoff import two_groups
from tests.tournaments.formats.test_teams import league
from tournaments.actions.write import Actor, writing
from tournaments.formats import FORMATS

pytestmark = pytest.mark.django_db

ANA, BEN, CLEO, DEV = NAMES[:4]
MASTER = {"title": "WFM", "club": "Old <Mill>", "federation": "ESP"}
FOR_INDIVIDUALS = [key for key, system in FORMATS.items() if system.allows_individuals]


def everywhere(night):
    """Each page that has a table of standings."""
    paths = ("standings/", "print/standings/", "embed/standings/", "downloads/results.html")
    return [night.get("standings/"), *map(night.public, paths)]


def headings(page):
    return cells(page, ".standings thead tr")[0]


def entries(page):
    return [" ".join(cell.text.split()) for cell in soup(page).select(".standings tbody th")]


def reasons(page):
    """By name, for each row that can be opened."""
    rows = soup(page).select(".standings tr:has(details)")
    return {row.th.a.text: row.find_next_sibling().text for row in rows}


@pytest.mark.parametrize("system", FOR_INDIVIDUALS)
def test_standings_show_title_rating_club_and_federation(new_night, system):
    night = new_night(4, system=system)
    if night.event.phase.draft:
        night.publish()
    edit(night, MASTER, embeddable=True)
    for page in everywhere(night):
        assert headings(page)[1] == "Name Rating Club or school Fed."
        assert {f"WFM {ANA} 2399 Old <Mill> ESP", f"{BEN} 2398"} <= set(entries(page))
    assert f"WFM {ANA} 2399 · Old <Mill> · ESP" in text(night.public("screen/", show="standings"))


def test_a_column_that_nobody_fills_is_left_out(new_night):
    night = new_night("\n".join(NAMES[:4])).play()
    assert headings(night.public("standings/"))[1] == "Name"
    assert "Rating" not in cells(night.public("crosstable/"), "thead tr")[0]
    edit(night, {"club": "Leeds"})
    assert headings(night.public("standings/"))[1] == "Name Club or school"
    press(night, night.get("history/"), "Undo", f"#change-{night.tournament.revision}")
    assert headings(night.public("standings/"))[1] == "Name"


def test_short_names_keep_the_federation_to_the_organiser(new_night):
    night = new_night(4).play()
    edit(night, MASTER, short_names=True, embeddable=True)
    desk, *public = everywhere(night)
    for page in (*public, night.public("screen/")):
        assert "Old <Mill>" in text(page)
        assert not [word for word in ("ESP", "Fed.", "Ruiz") if word in page.text]
    for page in (desk, night.get("full-names/print/standings/")):
        assert f"WFM {ANA} 2399 Old <Mill> ESP" in entries(page)


def test_a_team_has_only_what_all_its_players_share():
    night = league(4).play()
    first, second, *_others = night.event.competitors.values()
    with writing(Actor(night.tournament, "organiser"), "players") as write:
        for player in (*first.players, second.player):
            write.update(player, **MASTER)
    shown = entries(night.public("standings/"))
    assert f"{first.name} {first.rating} Old <Mill> ESP" in shown
    assert f"{second.name} {second.rating}" in shown


def test_the_final_places_of_a_playoff_have_the_same_facts():
    night = two_groups().play(3)
    night.post("playoff/start/")
    night.play(2).post("finish/")
    edit(night, MASTER)
    assert entries(night.public("bracket/"))[0] == f"WFM {ANA} 2399 Old <Mill> ESP"
    assert f"WFM {ANA} 2399 · Old <Mill> · ESP" in text(night.public("screen/"))


def test_screens_have_two_tie_breaks_and_paper_every_one_that_is_not_blank(new_night):
    night = new_night(4, system="round-robin").play(1)
    assert night.event.phase.stage.tiebreaks == ["DE", "WIN", "SB", "KS"]
    assert headings(night.public("standings/"))[2:] == ["Points", "WIN", "SB"]
    assert "Direct encounter; Wins (WIN); Sonneborn-Berger (SB); Koya." in text(
        night.public("standings/")
    )
    for path in ("print/standings/", "downloads/results.html"):
        assert headings(night.public(path))[2:] == ["Points", "WIN", "SB", "KS"]
    assert "DE" not in cells(night.public("crosstable/"), "thead tr")[0]
    assert (
        ",Direct encounter,Wins,Sonneborn-Berger,Koya\r\n"
        in night.public("downloads/standings.csv").text
    )


def in_two_pairs(night):
    """Ana and Ben have 2 points, Cleo and Dev 1, and in each pair the second won their game."""
    winners = {(1, 2): 2, (1, 3): 1, (1, 4): 1, (2, 3): 3, (2, 4): 2, (3, 4): 4}
    for board in [board for sheet in night.event.sheets for board in sheet.boards]:
        white, black = (side.competitor.entrant.entry for side in board.table.sides)
        night.enter(board, "10" if winners[min(white, black), max(white, black)] == white else "01")
    return night


def test_both_players_of_a_tie_are_told_what_decided_it_but_paper_has_the_figures(new_night):
    night = in_two_pairs(new_night(4, system="round-robin"))
    edit(night, embeddable=True)
    top, bottom = (
        f"{above} is ahead of {below} after winning their game."
        for above, below in ((BEN, ANA), (DEV, CLEO))
    )
    desk, phone, paper, embedded, kept = everywhere(night)
    for page in (desk, phone, embedded, kept):
        assert reasons(page) == {BEN: top, ANA: top, DEV: bottom, CLEO: bottom}
        assert not soup(page).select(".standings details[open]")
    assert top in text(night.public(f"players/{night.competitor(ANA).player.pk}/"))
    assert not soup(paper).select(".standings details, .reason")
    assert headings(paper)[2:] == ["Points", "DE", "WIN", "SB", "KS"]


def test_a_reason_gives_the_figures_on_both_sides_and_none_when_points_decide(new_night):
    night = new_night(6)
    for board, result in zip(night.start_round().boards, ("10", "==", "=="), strict=True):
        night.enter(board, result)
    with writing(Actor(night.tournament, "organiser"), "settings") as write:
        write.update(write.event.phase.stage, tiebreaks=["RTNG"])
    assert reasons(night.public("standings/"))[CLEO] == (
        f"{BEN} is ahead of {CLEO} on Rating, 2398 to 2397. "
        f"{CLEO} is ahead of {NAMES[4]} on Rating, 2397 to 2395."
    )
    assert set(reasons(night.public("standings/"))) == {BEN, CLEO, *NAMES[4:6]}


def test_a_shared_place_says_that_nothing_separates_it(new_night):
    night = new_night(2).play(1, "==")
    assert set(reasons(night.public("standings/")).values()) == {
        "The place is shared: no tie-break separates those who have it."
    }


def test_part_of_a_long_table_has_the_rows_of_the_whole(new_night):
    night = new_night(64).play(2)
    edit(night, MASTER)
    whole, part = night.public("standings/"), night.public("standings/", rows=15)
    rows = ".standings tbody tr:not(.reason)"
    assert cells(part, rows) == cells(whole, rows)[15:45]
    assert headings(part) == headings(whole)
    assert reasons(part) and reasons(part).items() < reasons(whole).items()


def test_pairings_show_titles_and_the_crosstable_ratings(new_night):
    night = new_night(5)
    night.start_round()
    edit(night, MASTER, {}, {}, {}, {"title": "CM"}, embeddable=True)
    sheets = [f"print/rounds/1/{sheet}" for sheet in ("", "slips/", "cards/", "a-z/")]
    for path in ("", "embed/pairings/", "screen/", "downloads/results.html", *sheets):
        assert f"WFM {ANA}" in text(night.public(path)), path
    for path in ("", sheets[0]):
        assert f"CM {NAMES[4]}" in text(night.public(path))  # who has the bye
    for path in ("screen/", sheets[-1]):  # in these the name leads, to be looked up
        assert f"{ANA} WFM" in text(night.public(path))
    for path in ("crosstable/", "print/crosstable/"):
        head, *rows = cells(night.public(path), ".crosstable tr")
        assert head[1] == "Rating"
        assert [row[1] for row in rows if row[0].endswith(f"WFM {ANA}")] == ["2399"]


def test_before_round_1_the_front_page_has_the_date_and_the_entries(new_night):
    night = new_night(f"{DEV}\n{BEN} 1500\n{ANA} 1900\n{CLEO} 1700", starts_on="2027-03-13")
    night.set_status(CLEO, "left")
    page = night.public()
    assert soup(page).h2.text.strip() == "Saturday 13 March 2027"
    assert "3 players have entered" in text(page)
    assert entries(page) == [f"{ANA} 1900", f"{BEN} 1500", DEV]
    edit(night, ends_on=date(2027, 3, 14), short_names=True)
    assert "Saturday 13 March – Sunday 14 March 2027" in text(night.public())
    assert entries(night.public())[0] == "Ana R. 1900"
    night.start_round()
    assert "have entered" not in text(night.public())


def test_a_long_list_of_entries_leads_to_the_rest(new_night):
    night = new_night(51, later=True)
    page = night.public()
    assert (len(entries(page)), "51 players have entered" in text(page)) == (50, True)
    assert soup(page).select_one("#entries > a")["href"] == f"{night.url}players/"


def test_the_starting_list_is_numbered_and_has_no_scores(new_night):
    page = new_night(3, later=True).public("standings/")
    assert cells(page, ".standings tr") == [
        ["No.", "Name Rating"],
        *([str(number), f"{name} {2400 - number}"] for number, name in enumerate(NAMES[:3], 1)),
    ]
    assert "Ties are broken" not in text(page)


def test_a_name_stays_text_in_the_reason_for_a_place(new_night):
    night = new_night(6).play(2)
    edit(night, *({"name": f'"><u>É{number}</u>'} for number in range(6)))
    table = soup(night.public("standings/")).select_one(".standings")
    assert not table.select("u")
    assert any('"><u>É' in reason.text for reason in table.select(".reason p"))
