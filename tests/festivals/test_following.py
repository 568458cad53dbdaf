"""An event's public pages, and what they must not show."""

import re

import pytest

from festivals.views.public import home
from tests.night import NAMES, soup, text
from tests.tournaments.event.test_public_event import SECRET, leaks, with_secrets
from tournaments.actions.write import Actor, writing

PAGES = (
    *("", "about/", "players/", "players/?find=a", "schools/", "screen/", "sign-up/"),
    *("print/a-z/", "print/poster/"),
)


@pytest.fixture
def day(new_day):
    return new_day({"U10": 4, "U12": 5})


def change_players(night, **columns):
    """Each column has a value for each player, in the order entered."""
    with writing(Actor(night.tournament, "organiser"), "players") as write:
        for at, competitor in enumerate(write.event.competitors.values()):
            write.update(competitor.player, **{name: each[at] for name, each in columns.items()})


def page(day, path):
    path, _, query = path.partition("?")
    response = day.public(path, **dict(re.findall(r"(\w+)=(\w+)", query)))
    assert response.status_code == 200
    return response


def everything_public(day):
    paths = [*PAGES, *(f"screen/?section={part.slug}" for part in day.overview.parts)]
    stamp = day.overview.stamp
    bodies = (page(day, path).text.replace(stamp, "") for path in paths)
    return [re.sub(r'(csrfmiddlewaretoken" value=)"\w+"', "", body) for body in bodies]


def found(day, typed):
    return [name.text for name in soup(day.public("players/", find=typed)).select("#roll .name")]


def rows(response):
    return [" ".join(row.get_text(" ").split()) for row in soup(response).select("tbody tr")]


def test_before_play_the_first_page_has_the_notes_and_the_entries(day):
    day.post("notes/", notes="Park <b>behind</b> the hall.\r\nMap: https://maps.example/a")
    first = day.public()
    assert "Park <b>behind</b> the hall." in text(first)
    assert soup(first).select_one("#notes a")["href"] == "https://maps.example/a"
    assert "U12 (5) Elif Kaya 2395" in text(first)
    day.section("U10").start_round()
    assert "U10 Round 1: pairings are out" in text(day.public())
    assert "Park" not in text(day.public())
    assert "Park" in text(day.public("about/"))


def test_one_search_covers_every_section_and_a_long_list_is_only_searched(day, monkeypatch):
    assert found(day, "") == sorted(NAMES[:9])
    assert found(day, "nunez") == ["Hugo Núñez"]
    assert found(day, "u10 r") == ["Ana Ruiz", "Ben Okafor", "Cleo Marsh"]
    monkeypatch.setattr(home, "MOST_LISTED", 8)
    day.post("notes/", notes="A new revision.")
    assert (found(day, ""), found(day, "ines")) == ([], ["Ines Costa"])
    assert "Ana Ruiz" not in text(day.public())


def test_a_full_name_finds_a_short_one_whether_or_not_the_surname_is_right(new_day):
    day = new_day({"U10": 4, "U12": 5}, short_names=True)
    assert found(day, "Ana Ruiz") == found(day, "Ana Roberts") == ["Ana R."]
    assert found(day, "Ruiz") == []


def test_the_a_to_z_sheet_has_everyone_with_a_board_and_names_the_sections_without(day):
    day.section("U12").start_round()
    assert "Not on this sheet: U10 (Not started)" in text(day.public("print/a-z/"))
    day.section("U10").start_round()
    sheet = rows(day.public("print/a-z/"))
    assert [" ".join(row.split()[:2]) for row in sheet] == sorted(NAMES[:9])
    assert re.fullmatch(r"Ana Ruiz U10 1 (White|Black) Cleo Marsh", sheet[0])
    day.section("U10").finish_round()
    assert len(rows(day.public("print/a-z/"))) == 5


def test_schools_add_up_their_best_from_any_section(day):
    change_players(day.section("U10"), club=["Oak", "Elm", "Oak", "Elm"])
    change_players(day.section("U12"), club=["oak", "Oak", "Elm", "Elm", ""])
    for name in ("U10", "U12"):
        day.section(name).play(1)
    assert rows(day.public("schools/", best=2)) == [
        "1 Oak Ana Ruiz (U10) 1, Elif Kaya (U12) 1 2",
        "2 Elm Ben Okafor (U10) 1, Dev Patel (U10) 0 1",
    ]
    assert rows(day.public("schools/", best=3))[0].endswith(" 3")


def test_someone_who_left_one_section_for_another_is_listed_and_counted_once(day):
    young, older = day.section("U10"), day.section("U12")
    change_players(young, club=["Oak", "", "", ""])
    young.play(1).set_status("Ana Ruiz", "left")
    older.post("players/", players="Name,Club\nAna Ruiz,Oak")
    older.start_round()
    assert found(day, "ruiz") == ["Ana Ruiz"]
    assert rows(day.public("schools/")) == ["1 Oak Ana Ruiz (U12) 0 0"]


def test_the_projector_names_the_next_section_and_shows_the_events_code(day, settings):
    settings.PUBLIC_URL = "https://chess.example"
    slugs = [part.slug for part in day.overview.parts]
    last = soup(day.public("screen/", section=slugs[1]))
    assert last.select_one("#section")["data-next"] == slugs[0]
    assert last.select_one("#showing").text.split() == ["U12", "·", "Players"]
    for shown in (last, soup(day.public("print/poster/"))):
        assert shown.select_one(".address").text == f"chess.example/e/{day.slug}"


def test_a_draft_changes_nothing_public(day):
    day.post("sign-ups/open/", open="")
    day.section("U10").play(1)
    before = everything_public(day)
    for name in ("U10", "U12"):
        day.section(name).draw()
        assert day.part(name).event.phase.draft
    assert everything_public(day) == before


def test_private_details_change_nothing_public(day):
    day.post("sign-ups/open/", open="")
    night = day.section("U10").play(1)
    before = everything_public(day)
    change_players(night, note=[SECRET] * 4, paid=["yes"] * 4, national_id=list("1234"))
    assert everything_public(day) == before


def test_with_short_names_no_surname_is_public_but_the_organiser_can_print_them(new_day):
    day = new_day({"U10": 4, "U12": 5}, short_names=True)
    surnames = re.compile("|".join(["nunez", *(name.split()[1] for name in NAMES[:9])]), re.I)
    change_players(day.section("U10"), club=["Oak"] * 4)
    before = everything_public(day)
    day.section("U10").start_round()
    day.section("U12").play(1)
    assert not [hit for body in before + everything_public(day) for hit in surnames.findall(body)]
    assert "Ana R." in text(day.public("print/a-z/"))
    assert "Ana Ruiz" in text(day.get("full-names/print/a-z/"))


def test_the_pages_are_given_nothing_private_and_set_no_cookie(day):
    day.section("U12").start_round()
    night = with_secrets(day.section("U10").play(1))
    for path in PAGES:
        response = page(day, path)
        assert leaks(response.context["overview"], night) == [], path
        assert SECRET not in response.text, path
        assert path == "sign-up/" or not response.cookies, path
