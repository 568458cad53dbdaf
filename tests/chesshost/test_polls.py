import pytest
from django.core.handlers.wsgi import WSGIHandler

from chesshost import polls
from tests.languages import tags_in
from tests.night import Night


@pytest.fixture
def ask(transactional_db, rf, monkeypatch):
    """Returns the status, headers and body. `ask.now` is the clock."""
    application = polls.RepeatPolls(WSGIHandler())

    def ask(path, query, **headers):
        started = []
        environ = rf.get(path, query, headers=headers).environ
        body = b"".join(application(environ, lambda *answer: started.extend(answer)))
        return int(started[0][:3]), dict(started[1]), body

    ask.now = 0
    monkeypatch.setattr(polls, "monotonic", lambda: ask.now)
    return ask


def test_a_poll_is_repeated_for_a_moment_and_a_visit_never(ask, django_assert_num_queries):
    night = Night.create(4)
    old, current = {"have": "old"}, {"have": night.event.stamp}
    first = ask(night.url, old), ask(night.url, current)
    assert [status for status, _, _ in first] == [200, 204]
    night.publish()
    with django_assert_num_queries(0):
        assert (ask(night.url, old), ask(night.url, current)) == first
    assert b"Ana Ruiz" in ask(night.url, {})[2]
    ask.now += 0.25
    assert b"Ana Ruiz" in ask(night.url, current)[2]


def test_another_page_or_encoding_gets_an_answer_of_its_own(ask):
    night, poll = Night.create(4).play(1), {"have": "old"}
    bodies = {
        ask(night.url, poll)[2],
        ask(night.url, poll, accept_encoding="gzip")[2],
        ask(f"{night.url}standings/", poll)[2],
    }
    assert len(bodies) == 3


def test_a_poll_is_repeated_only_in_its_own_language(ask, tagged, django_assert_num_queries):
    url, poll = Night.create(4).url, {"have": "old"}
    phones = [
        ("de", {"accept_language": "de-DE,en;q=0.5"}),
        (None, {"accept_language": "en-GB"}),
        ("fr", {"accept_language": "en-GB", "cookie": "language=fr"}),
        ("nl", {"accept_language": "en-GB", "referer": "http://testserver/?lang=nl"}),
    ]
    for code, headers in phones * 2:
        assert tags_in(ask(url, poll, host="testserver", **headers)[2]) == {code} - {None}
    with django_assert_num_queries(0):
        assert tags_in(ask(url, poll, host="testserver", accept_language="de-AT")[2]) == {"de"}


def test_what_the_desk_is_told_is_never_repeated_to_a_stranger(ask):
    night = Night.create(4)
    key = f"key={night.client.cookies['key'].value}"
    for have, status in (("old", 200), (night.event.stamp, 204)):
        assert ask(f"{night.url}manage/", {"have": have}, cookie=key)[0] == status
        assert ask(f"{night.url}manage/", {"have": have})[0] == 403
