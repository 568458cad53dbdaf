"""Season tables and the rating list, from the desk's forms to the public pages and files."""

import csv
import io
from datetime import date

import pytest
from django.core.exceptions import ValidationError

from clubs.forms.seasons import next_season, read_scale
from clubs.models import Member, Season
from containers.write import writing
from tests.night import name_of, soup, text

ANA, BEN, CLEO, DEV = map(name_of, range(1, 5))
RULES = {
    "name": "Winter",
    "starts_on": "2026-01-01",
    "ends_on": "2026-03-31",
    "automatic": "on",
    "scoring": "place",
    "scale": "10, 6, 3",
}


def start(club, **rules):
    response = club.post("seasons/new/", **RULES | rules)
    assert response.status_code == 302, soup(response).select(".errorlist")
    return f"seasons/{Season.objects.latest('pk').pk}/"


def night(club, day, names=(ANA, BEN), month=1, **options):
    return club.play(names, **{"rounds": 1, "starts_on": date(2026, month, day)} | options)


def rows(response):
    assert response.status_code == 200
    found = soup(response).select("table tbody tr")
    return [" ".join(row.get_text(" ").split()) for row in found]


def cells(response):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


def as_opened(response, selector="form:has([name=name])"):
    """What a browser would send of the form, untouched."""
    fields = {}
    for box in soup(response).select_one(selector).select("input"):
        if box.get("type") not in ("checkbox", "radio") or box.has_attr("checked"):
            fields.setdefault(box["name"], []).append(
                box.get("value", "on" * box.has_attr("checked"))
            )
    return fields


def test_new_nights_fall_into_the_season_and_only_the_best_count(new_club):
    club = new_club(3)
    season = start(club, best=2, turning_up="½")
    night(club, 6)
    night(club, 13, [BEN, CLEO])
    night(club, 20)
    night(club, 1, month=4)
    assert rows(club.public(season)) == [
        f"1 {ANA} 10 10 2 21",
        f"2 {BEN} 6 10 (6) 3 17½",
        f"3 {CLEO} 6 1 6½",
    ]
    assert rows(club.public(f"{season}members/{club.member(BEN).pk}/")) == [
        "Club night 6 Jan 2026 2 0 6",
        "Club night 13 Jan 2026 1 1 10",
        "Club night 20 Jan 2026 · does not count 2 0 (6)",
        "For turning up 1½",
        "Total 17½",
    ]
    assert rows(club.public(f"{season}print/"))[1] == f"2 {BEN} 17½ 6 10 (6) 1½"
    assert cells(club.public(f"{season}table.csv"))[2] == f"2,{BEN},17.5,3,6,10,6,6,1.5".split(",")
    assert rows(club.public())[0] == f"1 {ANA} 2 21"
    assert rows(club.public("seasons/")) == rows(club.public(season))


@pytest.mark.parametrize(
    ("scoring", "points"),
    [("place", ["10", "6", "3", "0"]), ("level", ["10", "4½", "4½", "0"]), ("score", list("2110"))],
)
def test_points_by_place_or_by_score(new_club, scoring, points):
    club = new_club(4)
    season = start(club, scoring=scoring)
    night(club, 6, None, rounds=2, stage={"tiebreaks": ["TPN"]})
    assert [row.split()[-1] for row in rows(club.public(season))] == points


def test_a_guest_has_no_row_until_they_join_and_a_no_show_gets_nothing(new_club):
    club = new_club(3)
    season = start(club, turning_up=1)
    played = club.night(guests=["Gus"], starts_on=date(2026, 1, 6), stage={"planned_rounds": 1})
    for board in played.start_round().boards:
        is_guests = "Gus" in (board.white.name, board.black.name)
        wins = board.white.name in ("Gus", ANA)
        played.enter(board, ("10" if is_guests else "+-")[:: 1 if wins else -1])
    assert rows(club.public(season)) == [f"1 {ANA} 6 1 7", f"2 {BEN} 3 1 4"]
    with writing(club.actor, "test") as write:
        member = Member.like(played.competitor("Gus").player)
        member.club = write.container
        write.create(member)
    assert rows(club.public(season))[0] == "1 Gus 10 1 11"


def test_a_night_counts_once_it_is_over_and_the_desk_says_so(new_club):
    club = new_club(4)
    season = start(club)
    playing = club.night(starts_on=date(2026, 1, 6), stage={"planned_rounds": 3}).play()
    assert rows(club.public(season)) == []
    assert "counts once its last result is in" in text(club.get(season))
    playing.post("finish/", early="1")
    assert len(rows(club.public(season))) == 4


def test_ticks_overrule_dates_and_a_stale_page_takes_nothing_back(new_club):
    club = new_club(2)
    season = start(club)
    inside, outside = (night(club, 1, month=month).tournament.pk for month in (1, 6))
    page = as_opened(club.get(season), "form[action$='tournaments/']")
    assert page["ticked"] == [str(inside)]
    club.post(f"{season}tournaments/", **page | {"ticked": [inside, outside]})
    night(club, 8)
    assert rows(club.public(season))[0] == f"1 {ANA} 10 10 10 3 30"
    club.post(f"{season}tournaments/", **page | {"ticked": []})
    assert rows(club.public(season))[0] == f"1 {ANA} 10 10 2 20"
    club.undo()
    assert rows(club.public(season))[0] == f"1 {ANA} 10 10 10 3 30"


def test_another_clubs_tournament_and_season_are_out_of_reach(new_club):
    club, other = new_club(2), new_club(2)
    season, theirs = start(club), night(other, 6).tournament
    assert "no longer the club’s" in club.post(f"{season}tournaments/", ticked=theirs.pk).said
    assert "no longer the club’s" in club.post("ratings/tournaments/", was=theirs.pk).said
    other.post(f"{season}remove/")
    assert (other.public(season).status_code, club.public(season).status_code) == (404, 200)


def test_two_desks_edit_one_season(new_club):
    club = new_club(2)
    rules = f"{start(club)}rules/"
    page = as_opened(club.get(rules))
    club.post(rules, **page | {"best": 5, "name": "Spring"})
    clash = club.post(rules, **page | {"best": 3, "scale": "5 4"})
    assert clash.status_code == 409 and "changed this to “5”" in text(clash)
    assert Season.objects.get().scale == [100, 60, 30]
    club.post(rules, **as_opened(clash))
    season = Season.objects.get()
    assert (season.name, season.best, season.scale) == ("Spring", 3, [50, 40])


def test_a_removed_season_comes_back_with_its_ticks(new_club):
    club = new_club(2)
    season = start(club, automatic="")
    club.post(f"{season}tournaments/", ticked=night(club, 6).tournament.pk)
    night(club, 13)
    assert club.post(f"{season}remove/").said == "The season Winter is removed."
    assert club.public(season).status_code == 404
    club.undo()
    assert rows(club.public(season))[0] == f"1 {ANA} 10 1 10"


def test_categories_go_by_age_sex_tag_and_the_rating_when_the_season_began(new_club):
    club = new_club(
        [
            Member(name=ANA, birth_date="2014-12-31", sex="w", start_rating=1399),
            Member(name=BEN, birth_date="1976", tag="Novice, Left-handed", start_rating=1400),
            Member(name=CLEO, sex="w", start_rating=1500),
        ]
    )
    season = start(club, categories="u12, under 11; 50+, WOMEN, novice, U1400")
    night(club, 6)
    night(club, 13, [BEN, CLEO])

    def names(category):
        page = soup(club.public(season, category=category))
        return [link.text for link in page.select("tbody th a")]

    found = {code: names(code) for code in Season.objects.get().categories}
    assert found == {
        "U12": [ANA],
        "U11": [],
        "50+": [BEN],
        "women": [ANA, CLEO],
        "novice": [BEN],
        "U1400": [ANA],
    }
    assert club.public(season, category="U13").status_code == 404
    assert f"in no table by age: {CLEO}." in text(club.get(season))


def test_juniors_names_are_short_everywhere_but_at_the_desk(new_club):
    club = new_club(2, short_names=True)
    season = start(club)
    night(club, 6)
    ana = club.member(ANA)
    pages = ["", f"{season}members/{ana.pk}/", f"{season}table.csv", "ratings/list.csv"]
    for path in [*pages, season, f"{season}print/", "ratings/", "ratings/print/"]:
        shown = club.public(path).text
        assert "Ana R." in shown and "Ruiz" not in shown and ana.key not in shown, path
    assert ANA in club.get(f"{season}table.csv").text and ANA in club.get("ratings/list.csv").text


def test_last_seasons_table_leads_until_the_new_one_has_a_result(new_club):
    club = new_club(2)
    start(club)
    night(club, 6)
    suggested = as_opened(club.get("seasons/new/"))
    assert (suggested["starts_on"], suggested["scale"]) == (["2026-04-01"], ["10, 6, 3"])
    club.post("seasons/new/", **suggested)
    assert "Winter" in text(club.public()) and "2026/27" not in text(club.public())
    night(club, 7, month=4)
    assert "Winter" not in text(club.public()) and "2026/27" in text(club.public())
    assert "Winter" in text(club.public("seasons/", all=""))


@pytest.mark.parametrize(
    ("first", "last", "name"),
    [("2026-01-01", "2026-12-31", "2026"), ("2028-02-29", "2029-02-28", "2028/29")],
)
def test_a_new_season_lasts_a_year(first, last, name):
    season = next_season(None, date.fromisoformat(first))
    assert (str(season.ends_on), season.name) == (last, name)


@pytest.mark.parametrize(
    "typed",
    ["10, 7.5, 5", "10 7,5 5", "10;7,5;5", "10,7.5,5,", "10-7½-5", "10, 7,5, 5", "10\t7.50\t5"],
)
def test_a_scale_as_people_type_it(typed):
    assert read_scale(typed) == [100, 75, 50]


@pytest.mark.parametrize("typed", ["10, -5", "1 2 3", "10 7.25", "ten", "5000", "1 " * 201, "٣"])
def test_a_scale_that_makes_no_sense(typed):
    with pytest.raises(ValidationError):
        read_scale(typed)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"name": "winter"}, "cannot have the same name"),
        ({"ends_on": "2025-12-31"}, "before the first"),
        ({"scale": ""}, "first place at least"),
        ({"turning_up": "x"}, "not a number of points"),
        ({"categories": "Juniors"}, "No member has the tag “Juniors”"),
    ],
)
def test_a_refused_season_keeps_what_was_typed(new_club, typed, said):
    club = new_club(2)
    start(club)
    response = club.post("seasons/new/", **RULES | {"name": "Other", "best": 7} | typed)
    assert said in text(response) and as_opened(response)["best"] == ["7"]
    assert Season.objects.count() == 1


def test_the_rating_list_and_leaving_a_night_unrated(new_club):
    club = new_club(3)
    played = club.play([ANA, BEN], rounds=1).tournament
    listed = [f"1 {ANA} 2009? +19 1", f"2 {BEN} 1961? −19 1", f"– {CLEO} 1970? 0"]
    assert rows(club.public("ratings/")) == rows(club.public("ratings/print/")) == listed
    assert cells(club.public("ratings/list.csv"))[2] == ["2", BEN, "1961", "1", "yes", "-19"]
    said = club.post("ratings/tournaments/", was=played.pk).said
    assert said == "No longer counted for club ratings: Club night."
    assert rows(club.public("ratings/"))[0] == f"– {ANA} 1990? 0"
    club.undo()
    assert rows(club.public("ratings/")) == listed


def test_the_starting_value_is_not_replaced_from_a_stale_page(new_club):
    club = new_club([Member(name=ANA)])
    club.post("ratings/", rating=1000, was=1200)
    stale = club.post("ratings/", rating=900, was=1200)
    assert "changed to 1000 at another desk" in text(stale)
    assert rows(club.public("ratings/")) == [f"– {ANA} 1000? 0"]
    club.post("ratings/", **as_opened(stale, "form:has([name=rating])"))
    assert rows(club.public("ratings/")) == [f"– {ANA} 900? 0"]
