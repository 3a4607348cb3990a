"""Django's settings. Importing them reads the environment and writes nothing to disk."""

import os
from datetime import timedelta
from pathlib import Path

import environ
import platformdirs
from csp.constants import NONE, SELF
from django.utils.functional import SimpleLazyObject

from campaigns.site.data_folder import secret_key
from campaigns.site.public_url import THIS_COMPUTER, host_of, origin_of

env = environ.Env()

BASE_DIR = Path(__file__).resolve().parents[2]
# A wheel carries its own templates and static files. So does an editable install, but that copy
# goes stale, and there BASE_DIR is the checkout.
ASSETS_DIR = BASE_DIR / "crystal_table_assets"
if not ASSETS_DIR.is_dir():
    ASSETS_DIR = BASE_DIR

DATA_DIR = (
    Path(
        os.environ.get("CRYSTAL_TABLE_DATA")
        or platformdirs.user_data_dir("crystal-table", appauthor=False)
    )
    .expanduser()
    .resolve()
)

# Lazy, so that a command which signs nothing makes no key. Not read through `env`, which takes a
# leading "$" for the name of another variable.
SECRET_KEY = os.environ.get("CRYSTAL_TABLE_SECRET_KEY") or SimpleLazyObject(
    lambda: secret_key(DATA_DIR / "secret-key")
)
OPEN_SIGNUP: bool = env.bool("CRYSTAL_TABLE_OPEN_SIGNUP", default=False)

DEBUG = False

PUBLIC_URL = origin_of(url) if (url := os.environ.get("CRYSTAL_TABLE_URL")) else ""
BEHIND_HTTPS = PUBLIC_URL.startswith("https://")
# The address and port that `serve` is bound to, in its workers.
LISTENING: tuple[str, int] | None = None
# Without a public URL, a table reaches its laptop by whatever name the network gave it. The site
# sends no mail, so a forged Host header misleads only its sender.
ALLOWED_HOSTS = [host_of(PUBLIC_URL), *THIS_COMPUTER] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "campaigns.site.errors.csrf_failure"
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = BEHIND_HTTPS
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if BEHIND_HTTPS else None
SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60 if BEHIND_HTTPS else 0
# They ask for HSTS on subdomains and in browsers' preload lists, which would bind other sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# The limit on a whole request. Each form that takes a file has a lower one, and its own message.
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 2**20
# The limit on a form without files, whose decoding can take 90 times its size in memory. The
# longest confirms a spreadsheet of 500 skills, each with a full description: about 1.3 MB.
LARGEST_FORM = 3 * 2**19

# How a roll reaches the requests that it answers, which belong to the app above it.
ROLL_REQUESTS = "campaigns.requests.workflow"
ROLL_FIGHTS = "campaigns.fights.rolls"
# It is called once entries are stored, with a `Written` for each.
SHEET_READER = "campaigns.fights.sightings.sheets_changed"
# The modules whose rows the sender's thread sends.
OUTBOXES = ["campaigns.forum.outbox", "campaigns.notices.outbox"]
# Each is called with the campaign and each new event, inside the write's transaction.
EVENT_READERS = [
    *(f"{name}.queue" for name in OUTBOXES),
    "campaigns.fights.escapes.follow",
    "campaigns.fights.surprise.follow",
]

ROOT_URLCONF = "campaigns.site.urls"
WSGI_APPLICATION = "campaigns.site.wsgi.application"

INSTALLED_APPS = [
    "campaigns",
    "campaigns.accounts",
    "characters",
    "rules",
    "rules.site.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "crispy_forms",
    "csp",
    "django_htmx",
    "simple_history",
    "template_partials",
]

MIDDLEWARE = [
    "campaigns.site.proxy.behind_proxy",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "campaigns.live.middleware.quiet_polls",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "campaigns.site.errors.limit_bodies",
    "campaigns.site.middleware.admin_inline_styles",
    "campaigns.site.middleware.own_socket",
    "campaigns.site.middleware.private_by_default",
    "campaigns.site.middleware.vary_on_htmx",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaigns.accounts.middleware.SignInRequiredMiddleware",
    "campaigns.accounts.middleware.renew_session",
    "django.contrib.messages.middleware.MessageMiddleware",
    "characters.web.submissions.RepeatMiddleware",
    "characters.web.in_place.answer_in_place",
    "campaigns.site.unreadable.UnreadableMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "simple_history.middleware.HistoryRequestMiddleware",
    "axes.middleware.AxesMiddleware",
]

_TEMPLATE_SOURCES = [
    "characters.web.loaders.Loader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "template_partials.loader.Loader",
                    [("django.template.loaders.cached.Loader", _TEMPLATE_SOURCES)],
                )
            ],
            "builtins": [
                "characters.web.components",
                "characters.web.frame",
                "characters.web.tags",
                "characters.rolls.tags",
                "characters.sheet.tags",
            ],
            "libraries": {
                name: f"campaigns.{name}.tags"
                for name in ("calls", "forum", "notes", "reference", "requests")
            },
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
CRISPY_ALLOWED_TEMPLATE_PACKS = ["crystal"]
CRISPY_TEMPLATE_PACK = "crystal"

if os.environ.get("DATABASE_URL"):
    database = env.db_url("DATABASE_URL")
else:
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "crystal-table.sqlite3"}
if database.get("ENGINE") == "django.db.backends.sqlite3":
    database["ENGINE"] = "campaigns.site.sqlite"
    database["OPTIONS"] = {
        # Each connection's cache is small, since any other's write empties it.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-600",
        # A transaction that starts as a reader fails, without waiting, if another writes first.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # Play alone uses more than the usual 128.
        "cached_statements": 512,
    }
else:
    # PostgreSQL takes four times as long to plan a page's queries as to run them.
    prepared = {"server_side_binding": True, "prepare_threshold": 1}
    database["OPTIONS"] = prepared | database.get("OPTIONS", {})
DATABASES = {"default": {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, **database}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
PASSWORD_BACKEND = "campaigns.accounts.backends.PasswordBackend"  # noqa: S105
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", PASSWORD_BACKEND]
SESSION_ENGINE = "campaigns.accounts.backends"
# The pair, because a whole table shares one address, and anyone can type someone else's name.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "campaigns.accounts.throttling.counted_name"
AXES_LOCKOUT_CALLABLE = "campaigns.accounts.throttling.locked_out"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
PASSWORD_RESET_TIMEOUT = 3 * 24 * 60 * 60
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "login"
# A session is renewed once a day, so the extra day makes it last a full 90 from its last use.
SESSION_COOKIE_AGE = 91 * 24 * 60 * 60
# Cookies ignore the port, so the default name would clash with other sites on a laptop.
SESSION_COOKIE_NAME = "crystal_session"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    },
}

STATIC_URL = "/static/"
STATIC_ROOT: Path | None = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "campaigns.site.storage.StaticFiles"},
}

LANGUAGE_CODE = "en"
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # With DEBUG off, Django's own handlers would only try to send mail.
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        # It would log each mistyped password, and Django a traceback for each stray host name.
        "axes": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
