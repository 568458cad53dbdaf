"""What the laptop does around the server: sleep, scarce connections and a broken extension."""

import socket
import time
from contextlib import ExitStack, contextmanager
from datetime import timedelta

import pytest
import wakepy
from django.utils import timezone

from chesshost import awake
from tests.chesshost.processes import ROOT
from tests.chesshost.test_connections import NEW_TOURNAMENT, answer, start_upload
from tests.chesshost.test_recovery import wait_for
from tests.night import Night
from tournaments.models import Change

pytestmark = pytest.mark.slow


def test_the_laptop_stays_awake_from_round_1_until_the_event_ends_or_is_left(
    transactional_db, monkeypatch
):
    held, presenting = [], wakepy.keep.presenting

    @contextmanager
    def watched(**options):
        with presenting(**options) as mode:
            held.append(mode.active)
            yield
            held.pop()

    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    monkeypatch.setattr(wakepy.keep, "presenting", watched)
    night = Night.create(4)
    assert not awake.round_is_on()
    stop = awake.keep_awake(every=0.02)
    try:
        night.play()
        wait_for(lambda: held == [True])
        Change.objects.update(at=timezone.now() - timedelta(hours=7))
        wait_for(lambda: not held)
        night.play()
        wait_for(lambda: held == [True])
        night.post("finish/", asked="")
        wait_for(lambda: not held)
    finally:
        stop()


def test_when_connections_run_short_idle_ones_go_but_a_slow_post_stays(club):
    club.command = ("sh", "-c", 'ulimit -n 140; exec "$@"', "sh", *club.command)  # room for 40
    with club.serving() as server, ExitStack() as stack:
        length = f"Content-Length: {len(NEW_TOURNAMENT)}"
        slow = stack.enter_context(start_upload(server, length, NEW_TOURNAMENT[:9]))
        address = ("127.0.0.1", server.port)
        idle = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(30)]
        assert idle[0].recv(1) == b""
        time.sleep(0.2)
        slow.sendall(NEW_TOURNAMENT[9:])
        assert answer(slow)[0] == 302


def test_without_calamine_the_server_runs_and_a_workbook_gets_advice(club, tmp_path):
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken/python_calamine.py").write_text("raise ImportError('DLL load failed')")
    club.env["PYTHONPATH"] = str(tmp_path / "broken")
    with club.serving() as server:
        assert server.get("/").status == 200
    workbook = ROOT / "tests/tournaments/playerlist/entries.xls"
    assert "Save it as CSV" in club.refusal("players", workbook)
