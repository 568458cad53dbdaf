"""Uploads that are not Unicode are shown first, with a choice of encoding."""

import pytest
from django.core.management import call_command
from django.test import Client

from tests.night import soup, text
from tests.tournaments.files.nights import upload
from tests.tournaments.forms.test_list_preview import create, file, resent
from tournaments.models import Player, Tournament

pytestmark = pytest.mark.django_db
NAMES = ["Dvořák, Jiří", "Černý, Tomáš"]


def report(names):
    return "012 Open\r\nXXR 3\r\n" + "".join(
        f"001 {number:4}      {name:33} {2000 - number}{'':28} 0.0 {number:4}\r\n"
        for number, name in enumerate(names, 1)
    )


REPORT = report(NAMES)


def stored():
    return list(Player.objects.order_by("pk").values_list("name", flat=True))


def confirmed(page, **changes):
    form = soup(page)
    fields = {"encoding": form.select_one("[name=encoding] [selected]")["value"]}
    fields |= {box["name"]: box["value"] for box in form.select("[name=content], [name=passcode]")}
    return Client().post("/import/", fields | changes)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_unicode_report_is_imported_at_once(encoding):
    upload(REPORT.encode(encoding))
    assert stored() == NAMES


def test_another_report_waits_for_a_look_at_its_spelling(settings):
    settings.PASSCODE = "rook"
    page = upload(REPORT.encode("cp1250"), passcode="rook")
    assert not Tournament.objects.exists()
    assert soup(page).select_one("[selected]").text.startswith("Central European: Dvořák Jiří")
    confirmed(page, passcode="pawn")
    assert not Tournament.objects.exists()
    confirmed(page)
    assert stored() == NAMES


def test_the_encoding_chosen_for_a_report_is_used():
    confirmed(upload(REPORT.encode("cp1250")), encoding="cp1252")
    assert stored() == ["Dvoøák, Jiøí", "Èerný, Tomáš"]


def test_bytes_that_the_guess_cannot_read_are_kept_for_the_chosen_encoding():
    names = ["Rossi, Niccolò", "François, Michèle"]
    data = report(names).encode("mac_roman") + b"\x1a"
    confirmed(upload(data), encoding="mac_roman")
    page = create(upload=file("Niccolò Rossi\nMichèle François".encode("mac_roman")))
    resent(page, **{"file-list-encoding": "mac_roman"})
    assert stored() == [*names, "Niccolò Rossi", "Michèle François"]


def test_a_refusal_keeps_the_file_and_a_damaged_form_asks_for_it_again():
    page = confirmed(upload("Jürgen Müller 1650".encode("cp1252")))
    assert page.status_code == 422 and "cannot be read as TRF" in text(page)
    assert confirmed(page, encoding="rot13").status_code == 422
    assert "Choose a file" in text(confirmed(page, content="é"))


@pytest.mark.parametrize(
    ("flags", "name"), [([], "Dvořák, Jiří"), (["--encoding", "cp1252"], "Dvoøák, Jiøí")]
)
def test_the_command_names_its_guess_and_takes_another(tmp_path, capsys, flags, name):
    (tmp_path / "open.trf").write_bytes(REPORT.encode("cp1250"))
    call_command("import", str(tmp_path / "open.trf"), *flags)
    assert stored()[0] == name
    assert ("read as cp1250" in capsys.readouterr().err) == (not flags)


def test_a_list_is_shown_in_the_guessed_encoding_and_stored_in_the_chosen_one():
    page = create(upload=file("José Núñez\nAna Ruiz".encode("mac_roman")))
    assert not Tournament.objects.exists()
    assert "Western European, Mac: José Núñez" in text(page)
    assert resent(page, **{"file-list-encoding": "mac_roman"}).status_code == 302
    assert stored() == ["José Núñez", "Ana Ruiz"]
