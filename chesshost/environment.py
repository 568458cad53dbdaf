"""What the settings read from the environment, the data folder and the machine."""

import hashlib
import os
import re
import secrets
import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
import platformdirs
import tzlocal
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from chesshost.files import put_in_place, scratch_file

STORED_FINGERPRINT = "chesshost/build.txt"


def data_folder() -> Path:
    named = os.environ.get("CHESSHOST_DATA")
    folder = Path(named or platformdirs.user_data_dir("chesshost", appauthor=False))
    folder = folder.expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} as the data folder ({error.strerror}). "
            "Set CHESSHOST_DATA to a folder that you can write to."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if key := os.environ.get("CHESSHOST_SECRET_KEY") or _stored_key(path):
        return key
    with FileLock(folder / "setup.lock", timeout=60), scratch_file(folder) as scratch:
        if not _stored_key(path):
            scratch.write_text(secrets.token_urlsafe(48) + "\n", encoding="ascii")
            put_in_place(scratch, path)
    return _stored_key(path)


def _stored_key(path: Path) -> str:
    return path.read_text(encoding="latin-1").strip() if path.exists() else ""


def database(folder: Path) -> dict[str, Any]:
    if url := os.environ.get("DATABASE_URL", "").strip():
        return _postgresql(url)
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "chesshost.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": (
                # On macOS a plain fsync leaves the write in the drive's cache.
                "PRAGMA fullfsync=ON; "
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
            ),
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    # No message repeats the URL, which may hold a password.
    unreadable = ImproperlyConfigured(
        "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/NAME, with any "
        "punctuation in the password percent-encoded. Unset it to use SQLite."
    )
    if not url.startswith(("postgres://", "postgresql://")):
        raise unreadable
    try:
        config = dict[str, Any](dj_database_url.parse(url))
    except ValueError:
        raise unreadable from None
    if not config["NAME"]:
        raise unreadable
    if not find_spec("psycopg"):
        raise ImproperlyConfigured(
            "DATABASE_URL is set, but the PostgreSQL driver is missing. "
            'In the ChessHost folder, run: pip install ".[postgres]"'
        )
    options = {
        # A server that vanishes without closing its sockets must not hold a thread for long.
        "connect_timeout": 3,
        "tcp_user_timeout": 10_000,
        **config.get("OPTIONS", {}),
        "application_name": "chesshost",  # Lets a restore detect servers on other machines.
    }
    return config | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, "OPTIONS": options}


def public_url() -> str:
    """CHESSHOST_PUBLIC_URL as a browser writes its origin, or "" when it is not set."""
    text = os.environ.get("CHESSHOST_PUBLIC_URL", "").strip()
    if not text:
        return ""
    unreadable = ImproperlyConfigured(
        f"CHESSHOST_PUBLIC_URL must look like https://chess.example.org (no path), not {text!r}."
    )
    try:
        url = urlsplit(text)
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise unreadable from None
    usual_port = {"http": 80, "https": 443}.get(url.scheme)
    extras = url.path.strip("/") or url.query or url.fragment or url.username
    if not usual_port or extras or not re.fullmatch(r"[a-z0-9.:-]+", host):
        raise unreadable
    origin = f"{url.scheme}://[{host}]" if ":" in host else f"{url.scheme}://{host}"
    return origin if port in (None, usual_port) else f"{origin}:{port}"


def time_zone() -> str:
    """The machine's own zone, so that times on pages agree with the clock in the hall."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    except (LookupError, ValueError, OSError):
        return "UTC"


def fingerprint(code: Path, assets: Path) -> str:
    """The same for one version, as a wheel or a checkout, whatever its line ends."""
    # The download has it written down: Windows is slow to read a thousand files at each start.
    if (stored := code / STORED_FINGERPRINT).is_file():
        return stored.read_text(encoding="ascii")
    files = [
        (path.relative_to(root).as_posix(), path)
        for root, folders, pattern in (
            (
                code,
                ("chesshost", "clubs", "festivals", "containers", "tournaments", "pairing"),
                "*.py",
            ),
            (assets, ("templates", "static"), "*.*"),
            (code, ("chesshost/locale",), "*.mo"),
        )
        for folder in folders
        for path in (root / folder).rglob(pattern)
        if path.is_file() and not path.name.startswith(".")
    ]
    digest = hashlib.sha256()
    for name, path in sorted(files):
        digest.update(name.encode() + b"\0" + path.read_bytes().replace(b"\r\n", b"\n") + b"\0")
    return digest.hexdigest()[:10]
