"""The club's logo, as people really have it."""

from io import BytesIO
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from clubs.logos import MOST_MEGABYTES, MOST_STORED_BYTES
from clubs.models import Logo
from tests.night import soup, text


def picture(kind="PNG", size=(400, 200), mode="RGB", colour="red", **options):
    Image.new(mode, size, colour).save(saved := BytesIO(), kind, **options)
    return saved.getvalue()


def noise(size=(700, 700)):
    """The hardest to make small."""
    pixels = Random(1).randbytes(4 * size[0] * size[1])
    Image.frombytes("RGBA", size, pixels).save(saved := BytesIO(), "PNG")
    return saved.getvalue()


def with_damaged_notes():
    """The artist's name is a fraction."""
    notes = Image.Exif()
    notes[0x0112], notes[0x011A] = 6, 72.0  # orientation, resolution
    return picture("JPEG", exif=notes).replace(b"\x01\x1a\x00\x05", b"\x01\x3b\x00\x05")


def upload(club, data, name="logo.png", **fields):
    return club.post("page/", logo=SimpleUploadedFile(name, data), **fields)


def served(page):
    return Client().get(soup(page).select_one("img.logo")["src"])


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("PNG", "RGBA"), ("PNG", "P"), ("JPEG", "CMYK"), ("GIF", "P"), ("WEBP", "RGB"), ("BMP", "1")],
)
def test_any_picture_is_served_as_a_small_one_of_our_own(new_club, kind, mode):
    club = new_club(2)
    assert upload(club, picture(kind, mode=mode) + b"<script>", "logo.html").status_code == 302
    logo = served(club.public())
    assert (logo["Content-Type"], logo["X-Content-Type-Options"]) == ("image/webp", "nosniff")
    assert "immutable" in logo["Cache-Control"] and not logo.cookies
    assert Image.open(BytesIO(logo.content)).size == (320, 160) and b"script" not in logo.content


def test_a_photo_is_turned_upright_and_loses_the_cameras_notes(new_club):
    club, notes = new_club(2), Image.Exif()
    notes[0x0112], notes[0x013B] = 6, "12 Home Street"  # orientation, artist
    upload(club, picture("JPEG", (2000, 1000), exif=notes))
    logo = served(club.public()).content
    assert Image.open(BytesIO(logo)).size == (160, 320) and b"Home Street" not in logo


def test_even_noise_keeps_to_a_phones_budget(new_club):
    upload(club := new_club(2), noise())
    assert len(served(club.public()).content) <= MOST_STORED_BYTES


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "Save it as PNG or JPEG"),
        (lambda: b"%PDF-1.4", "Save it as PNG or JPEG"),
        (lambda: picture("JPEG")[:700], "Save it as PNG or JPEG"),
        (with_damaged_notes, "Save it as PNG or JPEG"),
        (lambda: b"", "empty"),
        (lambda: picture() + bytes(MOST_MEGABYTES * 2**20), "at most 10 MB"),
        (lambda: picture(size=(8000, 8000), mode="1"), "at most 50 megapixels"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_is_lost(new_club, make, said):
    upload(club := new_club(2), picture())
    before = club.club.logo_digest
    refused = upload(club, make(), text="All welcome")
    assert refused.status_code == 422 and said in text(refused)
    assert "All welcome" in soup(refused).select_one("[name=text]").text
    assert club.club.logo_digest == before


def test_a_good_file_is_kept_when_the_rest_is_refused(new_club):
    refused = upload(new_club(2), picture(), next_date="2001-01-01")
    assert refused.status_code == 422 and served(refused).status_code == 200


def test_it_reaches_sheets_that_were_cached_and_undo_brings_back_the_old_one(new_club):
    club = new_club(4)
    night = club.play(rounds=1)
    pages = [f"{club.url}print/poster/", night.url, f"{night.url}print/standings/"]
    assert not any(soup(Client().get(page)).select(".logo") for page in pages)
    upload(club, picture())
    red = served(club.public()).content
    upload(club, picture(colour="blue"))
    assert all(served(Client().get(page)).content != red for page in pages)
    club.undo()
    assert all(served(Client().get(page)).content == red for page in pages)
    assert served(night.get("prizes/certificates/", **{"for": "everyone"})).content == red
    address = club.club.logo_url
    club.post("page/", remove_logo="on")
    assert not Logo.objects.exists() and Client().get(address).status_code == 404
    assert not any(soup(Client().get(page)).select(".logo") for page in pages)
