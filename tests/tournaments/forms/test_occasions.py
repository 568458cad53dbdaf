"""What is being run picks the format and settings, wherever the organiser has not."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.festivals.day import SCHOOL
from tests.night import NAMES, Night, player_list, soup, text
from tests.tournaments.formats.test_teams import team_list
from tournaments.forms.occasions import OCCASIONS
from tournaments.models import Stage, Tournament

pytestmark = pytest.mark.django_db


def pupils(*schools):
    lines = (f"{name},{school}" for name, school in zip(NAMES, schools, strict=False))
    return "\n".join(["Name,School", *lines])


MIXED = pupils(*["Oak", "Elm"] * 4)


def as_posted(page):
    """What a browser would send of the form on this page."""
    form, values = soup(page).select_one("#new-tournament"), {}
    for box in form.select("input[name]:not([type=file])"):
        if box["type"] not in ("radio", "checkbox"):
            values[box["name"]] = box.get("value", "")
        elif box.has_attr("checked"):
            values[box["name"]] = box.get("value", "on")
    for menu in form.select("select"):
        values[menu["name"]] = (menu.select_one("[selected]") or menu.option)["value"]
    return values | {box["name"]: box.text.removeprefix("\n") for box in form.select("textarea")}


def send(running, players, path="/", **chosen):
    typed = as_posted(Client().get("/")) | {"running": running, "players": players, "later": ""}
    return Client().post(path, typed | chosen)


def made():
    details = ("tournament__boards", "tournament__short_names")
    rules = ("clubs_apart_rounds", "shows_rating_changes")
    return set(Stage.objects.values_list("system", *details, *rules))


@pytest.mark.parametrize(
    ("running", "players", "chosen", "expected"),
    [
        ("club", MIXED, {}, ("club-dutch", 1, False, 0, False)),
        ("school", MIXED, {}, ("club-dutch", 1, True, 2, False)),
        ("school", "", {}, ("club-dutch", 1, True, 2, False)),
        ("school", pupils("Oak", "Oak", "Oak", "Elm"), {}, ("club-dutch", 1, True, 0, False)),
        ("school", MIXED, {"system": "dutch"}, ("dutch", 1, True, 0, False)),
        ("school", MIXED, {"system": "round-robin"}, ("round-robin", 1, True, 0, False)),
        ("school", MIXED, {"short_names": "false"}, ("club-dutch", 1, False, 2, False)),
        ("school", MIXED, {"clubs_apart_rounds": 0}, ("club-dutch", 1, True, 0, False)),
        ("open", MIXED, {}, ("dutch", 1, False, 0, True)),
        ("open", MIXED, {"shows_rating_changes": "false"}, ("dutch", 1, False, 0, False)),
        ("open", MIXED, {"variant": "chess960"}, ("dutch", 1, False, 0, False)),
        ("open", team_list(4, 2), {"boards": 2}, ("team-swiss", 2, False, 0, True)),
        ("league", team_list(4, 3), {}, ("round-robin", 3, False, 0, False)),
        ("league", team_list(4, 5), {"boards": 4}, ("round-robin", 4, False, 0, False)),
        ("league", player_list(6), {}, ("round-robin", 1, False, 0, False)),
        ("league", MIXED, {}, ("round-robin", 4, False, 0, False)),
        ("league", pupils("Oak", "Oak", "Oak"), {}, ("round-robin", 1, False, 0, False)),
        ("league", pupils("Oak", "Oak", "Elm", "Ash"), {}, ("round-robin", 1, False, 0, False)),
        ("league", "", {}, ("round-robin", 4, False, 0, False)),
        ("league", "", {"boards": 1}, ("round-robin", 1, False, 0, False)),
        ("league", "", {"system": "keizer"}, ("keizer", 1, False, 0, False)),
        ("cup", MIXED, {}, ("knockout", 1, False, 0, False)),
        ("cup", MIXED, {"short_names": "on"}, ("knockout", 1, True, 0, False)),
    ],
    ids=lambda value: "list" if "\n" in str(value) else str(value),
)
def test_the_occasion_picks_what_was_left_alone(running, players, chosen, expected):
    assert send(running, players, **chosen).status_code == 302
    assert made() == {expected}
    assert Tournament.objects.get().name == OCCASIONS[running].name_on(None)


@pytest.mark.parametrize(
    ("running", "players", "line"),
    [
        ("school", MIXED, "Swiss · no surnames in public · schoolmates apart for 2 rounds"),
        ("open", MIXED, "FIDE Dutch · ties by Buchholz Cut-1 · rating changes shown"),
        ("league", team_list(3, 2), "Round robin · teams on 2 boards"),
        ("cup", MIXED, "Seeded knockout · A bracket that keeps top seeds apart."),
    ],
    ids=["school", "open", "league", "cup"],
)
def test_a_line_says_what_was_picked(running, players, line):
    picked = soup(send(running, players, "/advice/")).select_one("#picked")
    assert " ".join(picked.text.split()) == line


def test_a_refusal_keeps_choices_as_choices_and_blanks_as_blanks():
    refused = send("school", MIXED, increment=3, shows_rating_changes="on")
    assert refused.status_code == 422
    again = as_posted(refused)
    assert again["running"] == "school"
    Client().post("/", again | {"minutes": 5, "running": "cup"})
    assert made() == {("knockout", 1, False, 0, True)}


def test_a_league_is_read_from_an_upload_and_a_choice_outlasts_its_preview():
    rows = (f"{'ABC'[number // 2]} team,{name}" for number, name in enumerate(NAMES[:6]))
    upload = SimpleUploadedFile("teams.csv", "\n".join(["Team,Name", *rows]).encode())
    preview = send("league", "", upload=upload, system="monrad")
    assert "Check how the list was read" in text(preview)
    assert Client().post("/", as_posted(preview)).status_code == 302
    assert made() == {("monrad", 2, False, 0, False)}


@pytest.mark.parametrize("chosen", [{"planned_rounds": 5}, {"baku": "on"}, {"qualifiers": 4}])
def test_a_setting_that_the_picked_format_lacks_is_refused_aloud(chosen):
    (name,) = chosen
    page = soup(send("cup", MIXED, **chosen))
    assert "does not apply to Seeded knockout" in page.select_one(f"#field-{name}").text
    assert name in page.select_one("[name=system][checked]")["data-settings"].split()
    assert "does not apply" in text(send("cup", MIXED, "/advice/", **chosen))
    assert not Tournament.objects.exists()


def test_an_unknown_occasion_is_refused():
    assert soup(send("party", MIXED)).select_one("#field-running .errorlist")


def test_a_form_that_names_no_occasion_is_given_nothing():
    assert soup(Client().post("/", {"players": MIXED})).select_one("#field-system .errorlist")
    night = Night.create(MIXED, name="", system="dutch")
    assert made() == {("dutch", 1, False, 0, False)}
    assert night.tournament.name.startswith("Club night, ")


@pytest.mark.parametrize(
    ("running", "chosen", "expected"),
    [
        ("school", {}, ("club-dutch", 1, True, 0, False)),
        ("school", {"short_names": "false", "system": "monrad"}, ("monrad", 1, False, 0, False)),
        ("open", {"clubs_apart_rounds": 1}, ("dutch", 1, True, 1, True)),
    ],
)
def test_a_list_with_sections_leads_on_to_an_event_with_all_that_was_set(running, chosen, expected):
    led_on = send(running, SCHOOL, **chosen)
    assert (led_on.status_code, led_on.url) == (307, "/e/new/")
    preview = send(running, SCHOOL, led_on.url, **chosen)
    assert Client().post("/e/new/", as_posted(preview) | {"later": ""}).status_code == 302
    assert made() == {expected}
    assert Tournament.objects.count() == 3


def test_short_names_can_be_unticked_on_the_events_page():
    form = as_posted(send("school", SCHOOL, "/e/new/"))
    del form["short_names"]
    assert Client().post("/e/new/", form | {"later": ""}).status_code == 302
    assert made() == {("club-dutch", 1, False, 0, False)}


def test_an_open_is_divided_by_rating_and_its_quads_keep_what_applies_to_them():
    form = as_posted(send("open", player_list(10), "/e/new/", clubs_apart_rounds=1))
    assert form["split"] == "ratings"
    seen = as_posted(Client().post("/e/new/", form | {"split": "quads"}))
    assert Client().post("/e/new/", seen | {"later": ""}).status_code == 302
    assert made() == {("round-robin", 1, False, 0, True), ("club-dutch", 1, False, 1, True)}
