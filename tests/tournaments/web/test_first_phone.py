"""Whether a phone has got through to the laptop."""

from types import SimpleNamespace

import psutil
import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.night import text
from tournaments.web import address, first_phone

LAPTOP, PHONE = "192.168.1.20", "192.168.1.77"
ARRIVED = "A phone has got through."


@pytest.fixture(autouse=True)
def laptop(settings, monkeypatch):
    settings.HAS_INSTALLATION_LINK = True
    monkeypatch.setattr(address, "lan_address", lambda: LAPTOP)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"wl": [SimpleNamespace(address=LAPTOP)]})
    address._own.cache_clear()
    first_phone.forget()
    yield
    address._own.cache_clear()
    first_phone.forget()


def visit(source, path="/healthz"):
    return Client().get(path, REMOTE_ADDR=source, headers={"Host": f"{LAPTOP}:8000"})


def ask():
    return Client().get("/phones/", headers={"Host": "127.0.0.1:8000"})


@pytest.mark.parametrize("source", [PHONE, f"::ffff:{PHONE}"])
def test_a_phone_is_noticed_without_a_write_or_a_cookie(new_night, source):
    night = new_night(4).play()
    assert ask().status_code == 204
    with CaptureQueriesContext(connection) as queries:
        response = visit(source, night.url)
    assert (response.status_code, len(response.cookies)) == (200, 0)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert ARRIVED in text(ask())


@pytest.mark.parametrize("source", ["127.0.0.1", "::1", LAPTOP, f"::ffff:{LAPTOP}"])
def test_the_laptops_own_browser_is_no_phone(source):
    visit(source)
    assert ask().status_code == 204


def test_on_another_network_the_question_is_open_again(monkeypatch):
    visit(PHONE)
    assert ask().status_code == 200
    monkeypatch.setattr(address, "lan_address", lambda: "172.20.10.2")
    assert ask().status_code == 204


def test_a_server_says_nothing_of_phones(settings):
    visit(PHONE)
    settings.HAS_INSTALLATION_LINK = False
    assert ask().status_code == 204
