"""Settings. What a school may change comes from the environment and is listed in docs/running.md."""

from ipaddress import ip_network
from pathlib import Path

import django_stubs_ext
import environ
from django.utils.csp import CSP

from kmeans_site.errors import BadSetting
from kmeans_site.storage import databases
from kmeans_site.storage.data_folder import data_folder, make_private, secret_key
from lessons.accounts.network import own_host_names
from lessons.languages import languages_in

django_stubs_ext.monkeypatch()
env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# The wheel carries templates, static files and seeds inside this package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
SEEDS_DIR = ASSETS_DIR / "seeds"
DATA_DIR = data_folder()
STATIC_ROOT = DATA_DIR / "static"
make_private(DATA_DIR)

DEBUG = env.bool("KMEANS_DEBUG", False)
SECRET_KEY = env.str("SECRET_KEY", "") or secret_key(DATA_DIR)
ALLOWED_HOSTS = [host.strip() for host in env.list("ALLOWED_HOSTS", default=[])] + own_host_names()

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "kmeans_site",
    "lessons.posting",
    "lessons.accounts",
    "lessons.content",
    "lessons.classes",
    "lessons.attempts",
    "lessons.lab",
    "lessons.surveys",
    "lessons.privacy",
    "lessons.pages",
    "lessons.lti",
    "lessons.oidc",
    "lessons.authoring",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "lessons.posting.line_breaks.OneCharacterLineBreaks",
    "lessons.posting.once.ActOnce",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "kmeans_site.serving.middleware.refuse_huge_uploads",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "lessons.accounts.middleware.signed_in_user",
    "kmeans_site.serving.middleware.keep_room_from_guests",
    "lessons.posting.refusing.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "lessons.posting.refusing.RefuseWhenOvertaken",
    "kmeans_site.serving.middleware.RefuseWhatIsTooHeavy",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "kmeans_site.urls"
FORM_RENDERER = "kmeans_site.forms.FormRenderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.template.context_processors.csp",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.cache",
                "django.templatetags.i18n",
                "django.templatetags.static",
                "django.templatetags.tz",
                "lessons.pages.templatetags.figures",
                "lessons.pages.templatetags.navigation",
                "lessons.pages.templatetags.scripts",
                "lessons.posting.templatetags.form_tokens",
                "lessons.oidc.templatetags.school_accounts",
            ],
        },
    }
]

database_url = env.str("DATABASE_URL", "")
DATABASES = {"default": databases.postgresql(database_url) if database_url else databases.sqlite(DATA_DIR)}
SERIALIZATION_MODULES = {"jsonl": "kmeans_site.storage.dumps"}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["lessons.accounts.sessions.Backend"]
SESSION_ENGINE = "lessons.accounts.sessions"
PASSWORD_HASHERS = ["lessons.accounts.hashers.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "sign-in"
SESSION_EXPIRE_AT_BROWSER_CLOSE = True
SESSION_COOKIE_AGE = 60 * 60
CSRF_FAILURE_VIEW = "lessons.posting.refusing.stale_form"
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024 * 1024
LARGEST_UPLOAD = 11 * 1024 * 1024  # above the largest table that any page takes
DATA_UPLOAD_MAX_NUMBER_FIELDS = 6100  # a tick for every member of the largest class
DATA_UPLOAD_MAX_NUMBER_FILES = 5
SECURE_CSP = {
    "default-src": [CSP.SELF],
    "script-src": [CSP.SELF, CSP.NONCE],
    "img-src": [CSP.SELF, "data:"],
    "object-src": [CSP.NONE],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
}

# Naming the proxy that ends HTTPS makes the site HTTPS only.
try:
    TRUSTED_PROXIES = [ip_network(item.strip()) for item in env.list("KMEANS_TRUSTED_PROXIES", default=[])]
except ValueError as error:
    raise BadSetting(f"KMEANS_TRUSTED_PROXIES takes addresses or networks, with commas: {error}.") from None
if TRUSTED_PROXIES:
    MIDDLEWARE.insert(0, "kmeans_site.serving.proxies.believe_trusted_proxies")
    MIDDLEWARE.append("django.middleware.clickjacking.XFrameOptionsMiddleware")
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # HSTS preloading binds a school's whole domain for good, which is not this program's to choose.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

LANGUAGE_CODE = "en"
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
LANGUAGES = languages_in(LOCALE_PATHS[0])
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "kmeans_site.serving.static_files.Storage"}}
WHITENOISE_KEEP_ONLY_HASHED_FILES = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "api.authentication.BearerToken",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["api.encoding.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["api.encoding.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "api.encoding.Negotiation",
    "DEFAULT_PAGINATION_CLASS": "api.pagination.InOrder",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "api.errors.explain",
    # NaN gets past the parser so that the field which refuses it can say where it was.
    "STRICT_JSON": False,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "k-means Classroom API",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    # Deep links would put a link inside each endpoint's button, where a screen reader cannot reach it.
    "SWAGGER_UI_SETTINGS": {"deepLinking": False},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "kmeans_site.serving.logs.Formatter", "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Its warnings are about refused requests, such as every 404.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
