"""Django's settings, from the environment; docs/hosting.md lists them. Nothing starts here."""

import hashlib
import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ  # type: ignore[import-untyped]

from sitch import logs
from sitch.hosting import addresses, datadir
from sitch.hosting.problems import HostingError
from sitch.postgres.cluster import Cluster

env = environ.Env()


def _text(name: str) -> str:
    # Not through django-environ, which takes a password that starts with $ for a variable's name.
    return os.environ.get(name, "").strip()


SITCH_DATA_DIR = datadir.locate()
SITCH_PUBLIC_URL = addresses.origin(_text("SITCH_PUBLIC_URL"))
_https = SITCH_PUBLIC_URL.startswith("https://")
# Secure cookies do not travel over the plain HTTP of a Wi-Fi address.
SITCH_LAN_URL = "" if _https else addresses.origin(_text("SITCH_LAN_URL"), scheme="http")
SITCH_BEHIND_PROXY = bool(SITCH_PUBLIC_URL)
SITCH_HOST_PASSWORD = _text("SITCH_HOST_PASSWORD") or datadir.read_private(
    SITCH_DATA_DIR / "host-password"
)
_discord = _text("SITCH_DISCORD_URL") or "https://discord.com"
SITCH_DISCORD_URL = "" if _discord.lower() == "off" else addresses.origin(_discord)

DEBUG = env.bool("SITCH_DEBUG", False)
SECRET_KEY = _text("SITCH_SECRET_KEY") or datadir.secret(
    SITCH_DATA_DIR / "secret-key", if_lost="everyone must open their seat link again"
)

INSTALLED_APPS = [
    "sitch",  # first, so that its runserver wins
    "webhooks",
    "play",
    "sheets",
    "world",
    "campaign",
    "rules",
    "django_htmx",
    "django.contrib.staticfiles",
    "django.contrib.postgres",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "sitch.middleware.Compressing",
    "sitch.middleware.security_headers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaign.web.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "sitch.urls"
SERIALIZATION_MODULES = {"yaml": "rules.loaddata"}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# The longest note, with the version that it started from, in the widest script.
DATA_UPLOAD_MAX_MEMORY_SIZE = 2_000_000
USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"

# The database

_database: dict[str, Any]
SITCH_EMBEDDED_POSTGRES = not _text("DATABASE_URL")
if SITCH_EMBEDDED_POSTGRES:
    _database = Cluster(SITCH_DATA_DIR).django_settings()
else:
    try:
        _is_postgres = _text("DATABASE_URL").startswith(("postgres://", "postgresql://"))
        _database = env.db_url_config(_text("DATABASE_URL")) if _is_postgres else {}
    except ValueError:
        _database = {}
    if not _database.get("NAME"):
        raise HostingError(
            "DATABASE_URL must look like postgres://user:password@host:5432/database, "
            "with any punctuation in the password percent-encoded."
        )
DATABASES = {
    "default": {
        **_database,
        "ENGINE": "sitch.postgres",
        "OPTIONS": {
            "application_name": "sitch",
            "connect_timeout": 5,
            "server_side_binding": True,
            "prepare_threshold": 2,
            **_database.get("OPTIONS", {}),
            # While Postgres is down requests fail fast, and each one tries again: the pool's own
            # retries would back off for minutes.
            "pool": {"min_size": 2, "max_size": 14, "timeout": 3, "reconnect_timeout": 1},
        },
    }
}

# Hosts, HTTPS and cookies

CSRF_TRUSTED_ORIGINS = [url for url in (SITCH_PUBLIC_URL, SITCH_LAN_URL) if url]
ALLOWED_HOSTS = [
    *("localhost", "127.0.0.1", "[::1]"),
    *map(addresses.host_of, CSRF_TRUSTED_ORIGINS),
    *_text("SITCH_EXTRA_HOSTS").replace(",", " ").split(),
]
if _https:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(SITCH_PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz/?$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
else:
    # Browsers ignore this header on plain HTTP, and say so in the console on every page.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None
SECURE_REFERRER_POLICY = "strict-origin"
SILENCED_SYSTEM_CHECKS = [
    "security.W002",  # the Content-Security-Policy's frame-ancestors replaces X-Frame-Options
    "security.W005",  # HSTS for subdomains, and
    "security.W021",  # HSTS preloading, are for the owner of the domain to choose
]

# Cookies ignore the port, so two servers on one host need different names.
_cookie_suffix = hashlib.sha256(f"cookie names {SECRET_KEY}".encode()).hexdigest()[:6]
SESSION_ENGINE = "django.contrib.sessions.backends.signed_cookies"
SESSION_COOKIE_NAME = f"sitch_seats_{_cookie_suffix}"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
SESSION_COOKIE_SAMESITE = "Lax"
SESSION_COOKIE_HTTPONLY = True
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
CSRF_COOKIE_NAME = f"sitch_csrf_{_cookie_suffix}"
CSRF_FAILURE_VIEW = "campaign.web.errors.csrf_failure"

# Templates and static files: inside the package in a wheel, beside it in a checkout

_package = Path(__file__).resolve().parent
BASE_DIR = _package if (_package / "templates").is_dir() else _package.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {"environment": "sitch.jinja.environment"},
    }
]
STATIC_URL = "/static/"
STATIC_ROOT = SITCH_DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "sitch.assets.HtmxFinder",
]
# The `sitch` command sets this, and collects. Elsewhere each file is looked up when asked for.
if env.bool("SITCH_COLLECTED_STATIC", False):
    STORAGES = {"staticfiles": {"BACKEND": "sitch.assets.Storage"}}
    WHITENOISE_AUTOREFRESH = WHITENOISE_USE_FINDERS = False
else:
    WHITENOISE_AUTOREFRESH = WHITENOISE_USE_FINDERS = True
    WHITENOISE_MAX_AGE = 0

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacting": {
            "class": "sitch.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Naming it drops Django's own handlers, which do not redact.
        "django": {"level": "WARNING"},
        "django.request": {"filters": [logs.is_news]},
        # The pool warns of every attempt while Postgres is down; campaign.web.outages says it.
        "psycopg.pool": {"level": "ERROR"},
    },
}
