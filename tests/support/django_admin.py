"""The real Django admin in a process of its own, and a look into its database."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path


class DjangoAdmin:
    username = "admin"
    password = "correct-horse-battery-41"

    def __init__(self, folder, *, with_invoices=False, otp_key=b"", otp_period=30, delay=0):
        """`delay` is the seconds that each page takes to be answered. Static files come at once."""
        self._extras = ["invoices"] * with_invoices + [f"otp:{otp_key.hex()}:{otp_period}"] * bool(otp_key)
        self._extras += [f"delay:{delay}"] * bool(delay)
        self.database = Path(folder) / "django.sqlite3"

    def __enter__(self):
        project = Path(__file__).with_name("django_project.py")
        self._process = subprocess.Popen(
            [sys.executable, "-P", project, self.database, self.username, self.password, *self._extras],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.port = int(self._process.stdout.readline())
        return self

    def __exit__(self, *_):
        self._process.communicate()

    def url(self, path="/admin/"):
        return f"http://127.0.0.1:{self.port}{path}"

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.database)) as database, database:
            return database.execute(sql, values).fetchall()

    def usernames(self):
        """Every user but the administrator, oldest first."""
        rows = self.query("SELECT username FROM auth_user WHERE username != ? ORDER BY id", self.username)
        return [name for (name,) in rows]

    def has_password(self, username, password):
        from django.contrib.auth.hashers import MD5PasswordHasher

        rows = self.query("SELECT password FROM auth_user WHERE username = ?", username)
        return bool(rows) and MD5PasswordHasher().verify(password, rows[0][0])

    async def sign_in(self, person):
        """Fill in and send the form that a `Person` has in front of them."""
        await person.type("#id_username", self.username)
        await person.type("#id_password", self.password)
        await person.click("[type=submit]")

    def sign_out(self):
        self.query("DELETE FROM django_session")

    def reset(self):
        self.sign_out()
        for table in ("django_admin_log", "auth_user_groups", "auth_user_user_permissions", "auth_group"):
            self.query(f"DELETE FROM {table}")
        self.query("DELETE FROM auth_user WHERE username != ?", self.username)
