import gzip
import logging

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import IntegrityError, connection
from django.http import HttpResponse
from django.test import Client
from django.urls import path
from django.utils.http import urlencode

from chesshost import urls
from chesshost.logs import RedactingFormatter

pytestmark = pytest.mark.urls(__name__)
PAGE = b"<p>Ana Ruiz</p>" * 100
FORM = "application/x-www-form-urlencoded"


def count(request):
    return HttpResponse(f"{len(request.POST)} {sum(f.size for f in request.FILES.values())}")


def write(request):
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE scratch (text TEXT)")
        cursor.execute("DROP TABLE scratch")
    return HttpResponse("Saved")


def fail(request, error):
    raise error


handler400 = urls.handler400
urlpatterns = [
    path("page/", lambda request: HttpResponse(PAGE)),
    path(
        "packed/", lambda r: HttpResponse(gzip.compress(PAGE), headers={"Content-Encoding": "gzip"})
    ),
    path("visitor/", lambda request: HttpResponse(request.META["REMOTE_ADDR"])),
    path("count/", count),
    path("write/", write),
    path("private/", fail, {"error": PermissionDenied()}),
    path("key/<secret>/", lambda request, secret: fail(request, IntegrityError(request.path))),
    *urls.urlpatterns,
]


@pytest.mark.parametrize(
    ("url", "status", "advice"),
    [
        ("/page/", 200, "Ana Ruiz"),
        ("/private/", 403, "chesshost links"),
        ("/nowhere/", 404, "scan the QR code again"),
        ("/key/abc/", 500, "reload the page"),
    ],
)
def test_every_page_is_protected_and_errors_say_what_to_do(url, status, advice):
    response = Client(raise_request_exception=False).get(url)
    assert response.status_code == status
    assert advice in response.text
    policy = response["Content-Security-Policy"]
    assert "default-src 'self';" in policy
    assert "img-src 'self' data:;" in policy
    assert "unsafe" not in policy
    assert response["Referrer-Policy"] == "same-origin"
    assert response["X-Frame-Options"] == "DENY"


def test_a_form_without_its_token_is_not_saved():
    response = Client(enforce_csrf_checks=True).post("/count/")
    assert response.status_code == 403
    assert "Not saved" in response.text
    assert "allow cookies" in response.text


@pytest.mark.parametrize("url", ["/page/", "/packed/"])
def test_pages_are_compressed_once(client, url):
    assert gzip.decompress(client.get(url, headers={"Accept-Encoding": "gzip"}).content) == PAGE


def test_the_largest_list_and_file_fit(client):
    fields = urlencode({f"field-{n}": "x" for n in range(20_000)})
    assert client.post("/count/", fields, FORM).text == "20000 0"
    file = SimpleUploadedFile("list.csv", b"x" * 5 * 2**20)
    assert client.post("/count/", {"file": file}).text == f"0 {5 * 2**20}"


def test_a_huge_file_or_form_is_refused_with_the_limits(client):
    for response in (
        client.post("/count/", {"file": SimpleUploadedFile("film.mp4", b"x" * 17 * 2**20)}),
        client.post("/count/", "a=1&" * 30_000, FORM),
    ):
        assert response.status_code == 413
        assert "5 MB" in response.text


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_a_read_only_database_says_not_saved_and_then_resumes(client, headers):
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA query_only=1" if sqlite else "SET default_transaction_read_only=1")
    response = client.post("/write/", headers=headers)
    assert response.status_code == 503
    assert "not saved" in response.text
    assert response["Cache-Control"] == "no-store"
    assert client.post("/write/").text == "Saved"


@pytest.mark.parametrize(
    ("public_url", "peer", "visitor"),
    [
        ("", "127.0.0.1", "127.0.0.1"),
        ("https://testserver", "127.0.0.1", "203.0.113.7"),
        ("https://testserver", "10.0.0.2", "203.0.113.7"),
        ("https://testserver", "100.1.2.3", "100.1.2.3"),
        ("http://testserver", "192.168.1.9", "192.168.1.9"),
    ],
)
def test_only_a_proxy_may_name_the_visitor(settings, public_url, peer, visitor):
    settings.PUBLIC_URL = public_url
    client = Client(REMOTE_ADDR=peer, headers={"X-Forwarded-For": "198.51.100.1, 203.0.113.7"})
    assert client.get("/visitor/").text == visitor


def test_logs_hide_secret_links_and_generator_queries(caplog):
    caplog.handler.setFormatter(RedactingFormatter())
    Client(raise_request_exception=False).get("/key/0a1b2c3d/")
    logging.getLogger("waitress").error("Failed: %s", "/tools/round-robin/?names=Ana Ruiz")
    assert "IntegrityError: /key/[hidden]/" in caplog.text
    assert "/tools/round-robin/?[hidden]" in caplog.text
    assert "0a1b2c3d" not in caplog.text
    assert "Ruiz" not in caplog.text
