"""Django's settings, from the environment and the data folder."""

import os
from pathlib import Path

from django.http.request import split_domain_port

from chesshost import environment

_PACKAGE = Path(__file__).resolve().parent
# A wheel has templates, static files and docs inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
MANUAL_DIR = _ASSETS / "docs"

BUILD = environment.fingerprint(_PACKAGE.parent, _ASSETS)
DATA_DIR = environment.data_folder()
PASSCODE = os.environ.get("CHESSHOST_PASSCODE", "").strip()
PUBLIC_URL = environment.public_url()
FIDE_LIST_URL = (
    os.environ.get("CHESSHOST_FIDE_LIST_URL", "").strip()
    or "https://ratings.fide.com/download/players_list.zip"
)
LISTEN_HOST = ""  # `chesshost serve` fills this in.
HAS_INSTALLATION_LINK = False  # `chesshost serve` turns this on for a laptop.

SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = False

# A laptop is reached under whatever name or address the hall's network gives it.
ALLOWED_HOSTS = ["*"]
_PUBLIC_HOST = PUBLIC_URL.partition("://")[2]
if PUBLIC_URL:
    ALLOWED_HOSTS = [split_domain_port(_PUBLIC_HOST)[0], "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

_HTTPS = PUBLIC_URL.startswith("https://")
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = _HTTPS
SECURE_REFERRER_POLICY = "same-origin"
# Over plain HTTP, browsers ignore this header and log an error.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _HTTPS else None
if _HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = _PUBLIC_HOST
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, would bind a club's other sites: not ours to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Room for a 5 MB file that a preview sends back encoded, and for ten fields for 2,000 players.
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_100
DATA_UPLOAD_MAX_NUMBER_FILES = 10

INSTALLED_APPS = [
    "django.contrib.staticfiles",
    "django_htmx",
    "chesshost",
    "clubs",
    "festivals",
    "tournaments",
]
OWN_APPS = ("clubs", "festivals", "tournaments")  # those with migrations
MIDDLEWARE = [
    "chesshost.middleware.behind_proxy",
    "tournaments.web.first_phone.watch",
    "django.middleware.security.SecurityMiddleware",
    "chesshost.assets.StaticFiles",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "chesshost.languages.ReadersLanguage",
    "chesshost.middleware.Guard",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
MESSAGE_STORAGE = "chesshost.message_storage.WithoutRepeats"
ROOT_URLCONF = "chesshost.urls"
WSGI_APPLICATION = "chesshost.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "tournaments.web.above.context",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "tournaments.templatetags.chess",
            ],
        },
    }
]

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = "en-gb"
# Each in its own words. docs/languages.md says how to add one.
LANGUAGES = [
    ("en-gb", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("nl", "Nederlands"),
]
LOCALE_PATHS = [_PACKAGE / "locale"]  # Named here, our catalogues come before Django's own.
LANGUAGE_COOKIE_NAME = "language"
USE_TZ = True
TIME_ZONE = environment.time_zone()

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "chesshost.assets.VersionedStorage"}}
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"()": "chesshost.logs.RedactingFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # A mistyped address or a short queue is nothing for an organiser to act on.
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
