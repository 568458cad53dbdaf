import json

import pytest
from django.test import Client
from django.urls import reverse

from tests.mistakes import helper_of, undo
from tests.night import soup, text

JUNIORS = "Kovács Anna 1400\nNagy Péter 1300\nDUPONT Élodie 1200\nBen Okafor 1100"


@pytest.fixture
def night(new_night):
    return new_night(JUNIORS, short_names="on").play()


def save(night, page, names=None, **fields):
    """Sends the whole form as `page` showed it, with these changes."""
    form = soup(page).select_one("main form.form-page")
    for label in form.select("label[for]"):
        if (name := label.bdi.text) in (names or {}):
            fields[form.find(id=label["for"])["name"]] = names[name]
    inputs = [i for i in form.select("input") if i["type"] != "checkbox" or i.has_attr("checked")]
    shown = {i["name"]: i.get("value", "on" if i["type"] == "checkbox" else "") for i in inputs}
    return night.post("public-names/", **shown | fields)


def public_names(night):
    return [link.text for link in soup(night.public("standings/")).select("tbody th a")]


def test_the_switch_and_a_correction_change_what_is_public_and_can_be_undone(night):
    before = public_names(night)
    assert set(before) == {"Kovács A.", "Nagy P.", "Élodie D.", "Ben O."}
    assert "Public names" in text(night.get("more/"))
    page = night.get("public-names/")
    assert {field["value"] for field in soup(page).select("[type=text]")} == set(before)

    save(night, page, surname_first="on")
    assert set(public_names(night)) == {"Anna K.", "Péter N.", "Élodie D.", "Okafor B."}
    save(night, night.get("public-names/"), {"Ben Okafor": " Benny  O. "})
    assert set(public_names(night)) == {"Anna K.", "Péter N.", "Élodie D.", "Benny O."}
    save(night, night.get("public-names/"), {"Ben Okafor": ""})
    assert "Okafor B." in public_names(night)
    undo(night)
    assert "Benny O." in public_names(night)


def test_a_stale_page_saves_only_what_was_changed_on_it(night):
    stale = night.get("public-names/")
    save(night, stale, {"Ben Okafor": "Benny"}, surname_first="on")
    save(night, stale, {"Nagy Péter": "Peti"})
    assert set(public_names(night)) == {"Anna K.", "Peti", "Élodie D.", "Benny"}
    assert "Saved now: Benny Yours: Ben" in text(save(night, stale, {"Ben Okafor": "Ben"}))


def test_two_corrections_never_read_alike(night):
    save(night, night.get("public-names/"), {"Ben Okafor": "Sam", "Nagy Péter": "Sam"})
    assert {"Sam (1)", "Sam (2)"} < set(public_names(night))


def test_a_saved_copy_keeps_both(night):
    save(night, night.get("public-names/"), {"Ben Okafor": "Benny"}, surname_first="on")
    saved = json.dumps(night.client.get(reverse("tournament-json", args=[night.slug])).json())
    assert '"surname_first": true' in saved and '"public_name": "Benny"' in saved


@pytest.mark.parametrize(
    "path",
    [
        *("print/players/", "print/rounds/1/", "print/rounds/1/slips/", "print/standings/"),
        *("downloads/standings.csv", "downloads/crosstable.csv", "downloads/games.pgn"),
    ],
)
def test_only_the_organisers_own_sheets_and_files_have_full_names(night, path):
    own = night.get(f"full-names/{path}")
    assert "Okafor" in own.text and "no-store" in own["Cache-Control"]
    assert "Okafor" not in night.public(path).text
    assert Client().get(f"{night.url}manage/full-names/{path}").status_code == 403
    assert helper_of(night).get(f"full-names/{path}").status_code == 403


def test_a_sheet_with_full_names_leads_to_others_like_it(night):
    links = soup(night.get("full-names/print/rounds/1/")).select(".pills a")
    assert links and all("Okafor" in night.client.get(link["href"]).text for link in links)
