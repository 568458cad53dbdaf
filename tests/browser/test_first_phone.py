"""Each desk learns, without a reload, that a phone has got through."""

import http.client
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.clubs.secretary import Secretary
from tests.festivals.day import Day
from tests.night import Night
from tournaments.web import address, first_phone

pytestmark = pytest.mark.slow
LAPTOP = "192.168.1.20"


@pytest.fixture(autouse=True)
def laptop(settings, monkeypatch):
    settings.HAS_INSTALLATION_LINK = True
    monkeypatch.setattr(address, "lan_address", lambda: LAPTOP)
    yield
    first_phone.forget()


def visit_from_a_phone(port):
    """Servers in tests listen on loopback, so the phone is another loopback address."""
    phone = http.client.HTTPConnection("127.0.0.1", port, source_address=("127.0.0.2", 0))
    with closing(phone):
        phone.request("GET", "/", headers={"Host": f"{LAPTOP}:{port}"})
        assert phone.getresponse().status == 200


@pytest.mark.parametrize("kind", [Night, Day, Secretary])
def test_the_desk_says_what_to_try_until_a_phone_gets_through(open_page, site, kind):
    page = open_page(kind.create().link)
    part = page.locator("#first-phone")
    expect(part).to_contain_text("No phone has connected yet.")
    part.get_by_text("If the page does not open").click()
    expect(part.get_by_text("firewall")).to_be_visible()
    visit_from_a_phone(urlsplit(site).port)
    expect(part).to_have_text("✓ A phone has got through.", use_inner_text=True)
    page.reload()
    expect(part).to_have_text("✓ A phone has got through.", use_inner_text=True)
