"""Settings come from the environment; docs/running.md lists the variables."""

from pathlib import Path
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF

from server import data_directory, environment, logs
from server.addresses import Addresses

# Lets ModelAdmin and the generic views take type arguments at run time.
django_stubs_ext.monkeypatch()

_given = environment.read()

DATA_DIR = data_directory.locate()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

DEBUG = _given.debug
SECRET_KEY = _given.secret_key or data_directory.stored_secret(DATA_DIR)
SECRET_KEY_FALLBACKS = _given.secret_key_fallbacks

# Addresses

_addresses = Addresses.from_environment()
# Where everyone reaches the site, when a proxy or tunnel stands in front. No trailing slash.
PUBLIC_URL = _addresses.public_url
# Where others on the same network reach it. Empty while it listens on loopback only.
NETWORK_URL = _addresses.network_url
LOOPBACK_ONLY = _addresses.loopback_only
ALLOWED_HOSTS = _addresses.allowed_hosts
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

_https = PUBLIC_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _https else 0
# These bind every name under the host, for years, so they are the operator's to choose.
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _given.hsts_preload
SILENCED_SYSTEM_CHECKS = [] if SECURE_HSTS_PRELOAD else ["security.W005", "security.W021"]

# Addresses or networks whose X-Forwarded-For and X-Forwarded-Proto are believed.
TRUSTED_PROXIES = _given.trusted_proxies
# Without a proxy's word every request looks like plain HTTP, and would be sent round for ever.
SECURE_SSL_REDIRECT = _https and bool(TRUSTED_PROXIES)
SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://") if _https else None
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
if _https and not TRUSTED_PROXIES:
    SILENCED_SYSTEM_CHECKS.append("security.W008")

# Applications

INSTALLED_APPS = [
    "server",  # First, so that its runserver and test replace the usual ones.
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "servestatic",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "server.accounts",
    "games",
    "games.clubs",
    "games.imports",
    "games.inbox",
    "games.moderation",
    "games.puzzles",
    "games.zones",
    "games.tournaments",
    "leaderboard",
    "leaderboard.chat",
    "leaderboard.leagues",
    "frontend",
]

MIDDLEWARE = [
    "server.public_host.PublicHostMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "frontend.languages.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "server.accounts.visits.RenewSessionMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "csp.middleware.CSPMiddleware",
    "frontend.door.DoorMiddleware",
    "frontend.views.errors.ProblemPagesMiddleware",
]

ROOT_URLCONF = "server.urls"
ASGI_APPLICATION = "server.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
FORM_RENDERER = "frontend.forms.Renderer"
CSRF_FAILURE_VIEW = "frontend.views.errors.csrf_failure"

# Storage

_own_database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / data_directory.DATABASE}
DATABASES: dict[str, dict[str, Any]] = {"default": _given.database or _own_database}
_database_options = DATABASES["default"].setdefault("OPTIONS", {})
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    _database_options.update(
        # Redis forgets an ending once it is committed here, so a commit must reach the disk.
        # Some builds of SQLite sync less by default, and on macOS only `fullfsync` goes so far.
        init_command="PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        # Taking the write lock up front makes a second writer wait, where it would otherwise fail.
        transaction_mode="IMMEDIATE",
        timeout=20,
    )
    DATABASES["default"]["ENGINE"] = "server.sqlite3"
else:
    # Each concurrent view has a thread of its own, and would have a connection of its own.
    # Left to itself, the pool would back off for as long again as an outage had lasted.
    _database_options.setdefault(
        "pool", {"min_size": 1, "max_size": 10, "timeout": 5, "reconnect_timeout": 2}
    )
    DATABASES["default"]["ENGINE"] = "server.postgresql"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_IS_SUPPLIED = bool(_given.redis_url)
REDIS_URL = _given.redis_url or f"unix://{data_directory.redis_socket(DATA_DIR)}"
REDIS_PREFIX = _given.redis_prefix

# The solver

POOL_DEALS_PER_BAND = _given.pool_deals

# Static files

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATIC_FROM_SOURCE = _given.static_from_source
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "server.static_files.Storage"},
}
SERVESTATIC_USE_STATIC_ROOT = False  # The manifest lists its files.
SERVESTATIC_USE_FINDERS = SERVESTATIC_AUTOREFRESH = STATIC_FROM_SOURCE
if STATIC_FROM_SOURCE:
    STORAGES["staticfiles"]["BACKEND"] = "django.contrib.staticfiles.storage.StaticFilesStorage"
    SERVESTATIC_MAX_AGE = 0

# Players

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["server.accounts.backends.ThrottledBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "account"
LOGOUT_REDIRECT_URL = "home"
PASSWORD_RESET_TIMEOUT = 60 * 60
# Empty unless the site is private.
SITE_PASSWORD = _given.site_password
RATE_LIMITS = _given.rate_limits
SESSION_ENGINE = "server.accounts.sessions"
# Visits renew the session once a day, so the extra day makes it a full year from the last one.
SESSION_COOKIE_AGE = 366 * 24 * 60 * 60
# Cookies ignore ports, and Django's default names would collide with other sites on localhost.
SESSION_COOKIE_NAME = "fricelle_session"
CSRF_COOKIE_NAME = "fricelle_csrf"

# Mail, which is only for resetting passwords

SENDS_MAIL = bool(_given.mail)
globals().update(_given.mail)
DEFAULT_FROM_EMAIL = _given.mail_from
EMAIL_TIMEOUT = 10

# The hosts, each with its port unless that is 443, to which a club's chat may post

CHAT_HOSTS = _given.chat_hosts

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "games.api.callers.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.api.formats.AlwaysJSON",
    "DEFAULT_PARSER_CLASSES": ["games.api.formats.Parser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "games.api.schema.Schema",
    "DEFAULT_THROTTLE_CLASSES": ["games.api.callers.ChangesThrottle"],
    "EXCEPTION_HANDLER": "games.api.errors.handle",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Fricelle",
    "DESCRIPTION": (
        "FreeCell against your friends. Get a token from `POST /api/v1/players`, with "
        '`"is_bot": true` if your program chooses its own moves, and send it as '
        "`Authorization: Bearer TOKEN`.\n\n"
        "Moves go over the WebSocket `/ws/v1/races/{code}`, with the same header. It begins with "
        'a `snapshot`. Send `{"type": "move", "seq": 1, "move": "3a"}`, counting from 1, and each '
        "gets an `ack` or a `reject`. Fricelle's `docs/api.md` has all the messages, and "
        "`examples/bot.py` is a whole bot."
    ),
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    # Or the document would call every field of a PATCH optional.
    "COMPONENT_SPLIT_PATCH": False,
    "ENUM_NAME_OVERRIDES": {
        "RaceStatus": "games.race.state.RaceStatus",
        "LeagueMeasure": "games.clubs.models.LeagueMeasure",
        "GameStatus": "games.race.seats.GameStatus",
        "Difficulty": "games.solver.difficulty.Difficulty",
    },
}

# Language and time

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("nb", "Norsk")]
# Named here so that it outranks the admin's words for the same things.
LOCALE_PATHS = [Path(__file__).parent.parent / "frontend" / "locale"]
LANGUAGE_COOKIE_NAME = "fricelle_language"
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SAMESITE = "Lax"
FORMAT_MODULE_PATH = "frontend.formats"
TIME_ZONE = "UTC"
# Where the site's day is to turn. games/zones knows from which day on.
DAY_ZONE = _given.day_zone

# Browser security

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# Logs and metrics

METRICS_TOKEN = _given.metrics_token

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "server.logs.Plain"}, "json": {"()": "server.logs.Json"}},
    "filters": {"not_503": {"()": "django.utils.log.CallbackFilter", "callback": logs.is_not_503}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": _given.log_format}},
    "root": {"handlers": ["console"], "level": _given.log_level},
    "loggers": {
        "django": {"handlers": [], "level": "NOTSET"},
        # A mistyped address or a refused request is nothing that an operator must act on.
        "django.request": {"level": "ERROR", "filters": ["not_503"]},
        # Below that level these log each request's address, which for a webhook is a secret.
        "httpx": {"level": "WARNING"},
        "httpcore": {"level": "WARNING"},
    },
}
