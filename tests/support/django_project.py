"""A stock Django project with nothing but the admin. Run as a script, it serves it and prints the port.

Given an authenticator's key in hexadecimal and its period too, the admin is behind django-otp.
"""

import os
import runpy
import sys
import threading
import time
from pathlib import Path

import django
from django.conf import settings

urlpatterns = []


def configure(database, has_otp=False):
    contrib = ("admin", "auth", "contenttypes", "sessions", "messages", "staticfiles")
    settings.configure(
        DEBUG=False,
        SECRET_KEY="only-for-tests",
        ALLOWED_HOSTS=["127.0.0.1", "localhost"],
        ROOT_URLCONF=__name__,
        STATIC_URL="/static/",
        MEDIA_ROOT=Path(database).with_name("media"),
        INSTALLED_APPS=[f"django.contrib.{name}" for name in contrib]
        + ["django_otp", "django_otp.plugins.otp_totp"] * has_otp,
        DATABASES={
            "default": {
                "ENGINE": "django.db.backends.sqlite3",
                "NAME": database,
                # Without IMMEDIATE, the second of two saves at once fails instead of waiting its turn.
                "OPTIONS": {"init_command": "PRAGMA synchronous=OFF", "transaction_mode": "IMMEDIATE", "timeout": 30},
            }
        },
        # The default hasher is slow on purpose, and would be most of what a test or a benchmark measures.
        PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
        MIDDLEWARE=[
            "django.middleware.security.SecurityMiddleware",
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            *["django_otp.middleware.OTPMiddleware"] * has_otp,
            "django.contrib.messages.middleware.MessageMiddleware",
            "django.middleware.clickjacking.XFrameOptionsMiddleware",
        ],
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "OPTIONS": {
                    "context_processors": [
                        "django.template.context_processors.request",
                        "django.contrib.auth.context_processors.auth",
                        "django.contrib.messages.context_processors.messages",
                    ]
                },
            }
        ],
    )
    django.setup()


def _require_codes(user, key, period):
    """Each try to sign in leaves a row in `sign_ins`, which says whether it worked."""
    from django.contrib import admin
    from django.db import connection
    from django_otp.admin import OTPAdminAuthenticationForm, OTPAdminSite
    from django_otp.plugins.otp_totp.models import TOTPDevice

    class CountedForm(OTPAdminAuthenticationForm):
        def is_valid(self):
            connection.cursor().execute("INSERT INTO sign_ins VALUES (%s)", [is_valid := super().is_valid()])
            return is_valid

    admin.site.__class__ = OTPAdminSite
    admin.site.login_form = CountedForm
    connection.cursor().execute("CREATE TABLE sign_ins (worked INTEGER)")
    # A code stays good for a minute, as with the usual period. None is good twice.
    TOTPDevice.objects.create(user=user, name="phone", key=key, step=period, tolerance=max(60 // period, 1))


def _slowed(application, seconds):
    def answer(environ, start_response):
        time.sleep(seconds)
        return application(environ, start_response)

    return answer


def serve(database, username, password, *extras):
    otp = next((extra.split(":")[1:] for extra in extras if extra.startswith("otp:")), None)
    delay = next((float(extra.split(":")[1]) for extra in extras if extra.startswith("delay:")), 0)
    configure(database, bool(otp))

    from django.contrib import admin
    from django.contrib.auth.models import User
    from django.contrib.staticfiles.handlers import StaticFilesHandler
    from django.core.management import call_command
    from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
    from django.core.wsgi import get_wsgi_application
    from django.urls import path

    class Handler(WSGIRequestHandler):
        disable_nagle_algorithm = True  # Otherwise each answer waits 40 ms for an acknowledgement.

        def log_message(self, *_):
            pass

    call_command("migrate", verbosity=0, skip_checks=True)
    if "invoices" in extras:
        runpy.run_path(Path(__file__).with_name("django_invoices.py"))["install"]()
    user = User.objects.create_superuser(username, password=password)
    if otp:
        _require_codes(user, otp[0], int(otp[1]))
    urlpatterns.append(path("admin/", admin.site.urls))
    server = ThreadedWSGIServer(("127.0.0.1", 0), Handler)
    server.set_app(StaticFilesHandler(_slowed(get_wsgi_application(), delay)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print(server.server_address[1], flush=True)
    sys.stdin.read()  # Ends when the parent does, however that ends.
    os._exit(0)


if __name__ == "__main__":
    serve(*sys.argv[1:])
