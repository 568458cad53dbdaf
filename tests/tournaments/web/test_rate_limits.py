import pytest
from django.http import HttpResponse
from django.test import RequestFactory

from tournaments.web import rate_limits
from tournaments.web.rate_limits import Limit, limited, within_limit


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    now = [0]
    monkeypatch.setattr("throttled.utils.now_sec", lambda: now[0])
    rate_limits.reset()
    yield now
    rate_limits.reset()


def allowed(tries, limit, address="192.0.2.1", key=""):
    request = RequestFactory().post("/", REMOTE_ADDR=address)
    return sum(within_limit(request, limit, key) for _ in range(tries))


def test_a_whole_hall_behind_one_address_can_sign_up_and_report():
    assert allowed(2000, Limit.SIGN_UP) == 2000
    assert allowed(2000, Limit.REPORT) == 2000


def test_guessing_is_slowed_and_the_allowance_comes_back(clock):
    assert allowed(100, Limit.PASSCODE) == 20
    clock[0] += 30
    assert allowed(100, Limit.PASSCODE) == 1
    clock[0] += 86_400
    assert allowed(100, Limit.PASSCODE) == 20


def test_addresses_keys_and_limits_count_apart():
    allowed(100, Limit.PASSCODE)
    assert allowed(1, Limit.PASSCODE, address="192.0.2.2")
    assert allowed(1, Limit.PASSCODE, key="another")
    assert allowed(1, Limit.CREATE)


def test_an_ipv6_network_counts_as_one_visitor():
    allowed(100, Limit.PASSCODE, address="2001:db8::1")
    assert not allowed(1, Limit.PASSCODE, address="2001:db8::2")
    assert allowed(1, Limit.PASSCODE, address="2001:db8:0:1::1")


def test_a_flood_of_keys_is_bounded_and_frees_no_guesser(rf):
    allowed(100, Limit.PASSCODE)
    request = rf.get("/")
    for key in range(11_000):
        within_limit(request, Limit.REPORT, str(key))
    remembered = rate_limits._limiter(Limit.REPORT)._store._backend
    assert len(remembered.get_client()) == len(remembered.expire_info) == 10_000
    assert not allowed(1, Limit.PASSCODE)


def test_a_limited_view_says_how_long_to_wait(rf):
    view = limited(Limit.PASSCODE, methods=["POST"])(lambda request, slug: HttpResponse(slug))
    responses = [view(rf.post("/"), slug="abc") for _ in range(21)]
    assert [response.status_code for response in responses] == [200] * 20 + [429]
    assert responses[-1]["Retry-After"] == "30"
    assert "Wait 30 seconds" in responses[-1].text
    assert view(rf.get("/"), slug="abc").text == "abc"
