import pytest
import tzlocal
from django.core.exceptions import ImproperlyConfigured

from chesshost import environment


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("", ""),
        (" HTTPS://Chess.Example.org:443/ ", "https://chess.example.org"),
        ("http://club.local:8000", "http://club.local:8000"),
        ("https://échecs.example", "https://xn--checs-9ra.example"),
        ("http://[fd00::1]:8000/", "http://[fd00::1]:8000"),
    ],
)
def test_the_public_url_is_written_as_browsers_write_an_origin(monkeypatch, given, origin):
    monkeypatch.setenv("CHESSHOST_PUBLIC_URL", given)
    assert environment.public_url() == origin


@pytest.mark.parametrize(
    "given",
    ["example.org", "ftp://example.org", "https://", "https://a.org/chess", "https://a.org:x"],
)
def test_an_unusable_public_url_is_refused(monkeypatch, given):
    monkeypatch.setenv("CHESSHOST_PUBLIC_URL", given)
    with pytest.raises(ImproperlyConfigured, match="CHESSHOST_PUBLIC_URL must look like"):
        environment.public_url()


@pytest.mark.parametrize(
    "url", ["mysql://a:hunter2@db/c", "postgres://a:hunter2@db:x/c", "postgres://a:hunter2@db"]
)
def test_an_unusable_database_url_is_refused_without_its_password(monkeypatch, tmp_path, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL must look like") as refusal:
        environment.database(tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_a_missing_postgresql_driver_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres://localhost/chess")
    monkeypatch.setattr(environment, "find_spec", lambda name: None)
    with pytest.raises(ImproperlyConfigured, match=r"\[postgres\]"):
        environment.database(tmp_path)


@pytest.mark.parametrize(
    ("machine", "zone"), [("Asia/Kolkata", "Asia/Kolkata"), ("Not/AZone", "UTC"), (None, "UTC")]
)
def test_times_are_in_the_machines_zone_or_else_utc(monkeypatch, machine, zone):
    monkeypatch.setattr(tzlocal, "get_localzone_name", lambda: machine)
    assert environment.time_zone() == zone


def test_the_build_follows_content_but_not_place_or_line_ends(tmp_path):
    def build(folder, assets, code, styles):
        root = tmp_path / folder
        for path, text in (
            (root / "pairing/a.py", code),
            (root / assets / "static/a.css", styles),
        ):
            path.parent.mkdir(parents=True)
            path.write_bytes(text)
        return environment.fingerprint(root, root / assets)

    checkout = build("checkout", ".", b"x\n", b"y\n")
    assert build("wheel", "chesshost", b"x\r\n", b"y\r\n") == checkout
    assert build("new code", ".", b"z\n", b"y\n") != checkout
    assert build("new styles", ".", b"x\n", b"z\n") != checkout
