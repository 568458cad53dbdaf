"""The product's own settings, with a throwaway data folder. DATABASE_URL selects PostgreSQL."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="chesshost-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["CHESSHOST_DATA"] = _folder
os.environ["CHESSHOST_SECRET_KEY"] = "for tests only"
# No test may reach FIDE. Nothing can listen on port 0.
os.environ["CHESSHOST_FIDE_LIST_URL"] = "http://127.0.0.1:0/players_list.zip"
os.environ["no_proxy"] = "127.0.0.1,localhost"
os.environ.pop("CHESSHOST_PUBLIC_URL", None)
os.environ.pop("CHESSHOST_PASSCODE", None)

from chesshost.settings import *  # noqa: E402, F403
from chesshost.settings import DATA_DIR, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in use: threads sharing an in-memory database lock in another way.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
else:
    # A connection left open by a test's thread would keep the database from being dropped.
    DATABASES["default"]["CONN_MAX_AGE"] = 0
