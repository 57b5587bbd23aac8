"""Wagtail, a content management system whose forms come from the server and whose menus and lists are scripted."""

import re
from pathlib import Path

from benchmarks.field.application import Application, Task
from benchmarks.field.person import click, fill, follow, press, see

PASSWORD = "heron-lantern-4471"
REDIRECTS = ("/summer-sale", "/old-prices", "/press-room")
SETTINGS = "WAGTAIL_ENABLE_UPDATE_CHECK = False\nWAGTAIL_GRAVATAR_PROVIDER_URL = None\n"
SEED = f"""
from django.contrib.auth.models import User
from wagtail.contrib.redirects.models import Redirect
User.objects.create_superuser("editor", "editor@press.example", {PASSWORD!r})
for path in {REDIRECTS!r}:
    Redirect.objects.create(old_path=path, redirect_link="https://press.example/")
"""


def seed(run):
    run("wagtail", "start", "press", ".")
    Path("press/settings/local.py").write_text(SETTINGS)
    run("python", "manage.py", "migrate")
    run("python", "manage.py", "shell", "-c", SEED)


def sign_in(page, password):
    fill(page.get_by_label("Username"), "editor")
    fill(page.get_by_label("Password"), password)
    press(page, "Sign in")


def publish_page(page, password, title):
    sign_in(page, password)
    press(page, "Pages")
    click(page.locator(".c-page-explorer__item__link").first)
    click(page.get_by_role("link", name="Add child page").first)
    fill(page.locator("#id_title"), title)
    click(page.locator("footer").get_by_role("button", name="More actions"))
    press(page, "Publish")
    see(page, re.compile("Page .* published"))


def add_user(page, password, login, email, first, last, new_password):
    sign_in(page, password)
    press(page, "Settings")
    follow(page, "Users")
    follow(page, "Add a user")
    values = {"username": login, "email": email, "first_name": first, "last_name": last}
    for name, value in (values | {"password1": new_password, "password2": new_password}).items():
        fill(page.locator(f"#id_{name}"), value)
    press(page, "Roles", "tab")
    click(page.get_by_label("Editors"))
    press(page, "Create")
    see(page, "created.")


def upload_document(page, password, file, title):
    sign_in(page, password)
    follow(page, "Documents")
    follow(page, "Add a document")
    see(page, "Supported formats")
    with page.expect_file_chooser() as chooser:
        # A transparent file input lies over the button.
        box = page.get_by_role("button", name="Or choose from your computer").bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    chooser.value.set_files(file)
    fill(page.get_by_label("Title"), title)
    press(page, "Update")
    see(page, "Document updated")


def delete_redirect(page, password, search):
    sign_in(page, password)
    press(page, "Settings")
    follow(page, "Redirects")
    fill(page.locator("#id_q"), search)
    see(page, "There is 1 match")
    click(page.locator("#listing-results .title a").first)
    click(page.get_by_role("button", name="Actions", exact=True))
    follow(page, "Delete")
    press(page, "Yes, delete")
    see(page, "deleted.")


SIGNED = {"password": PASSWORD}
WAGTAIL = Application(
    name="wagtail",
    packages=("wagtail==8.1.1",),
    seed=seed,
    serve="python manage.py runserver --noreload 127.0.0.1:{port}",
    start="/admin/",
    database="db.sqlite3",
    queries=(
        "select 'page', title from wagtailcore_page where live",
        "select 'user', username, email, first_name, last_name, coalesce(name, '') from auth_user"
        " left join auth_user_groups on user_id = auth_user.id left join auth_group on group_id = auth_group.id",
        "select 'document', title, file_size from wagtaildocs_document",
        "select 'redirect', old_path from wagtailredirects_redirect",
    ),
    tasks={
        "publish_page": Task(
            publish_page,
            lambda title, **_: ([("page", title)], []),
            SIGNED | {"title": "Opening hours"},
            {"title": "How to find us"},
        ),
        "add_user": Task(
            add_user,
            lambda login, email, first, last, **_: ([("user", login, email, first, last, "Editors")], []),
            SIGNED
            | {"login": "desk7", "email": "news@press.example", "first": "Night", "last": "Shift"}
            | {"new_password": "quartz-meadow-9052"},
            {"login": "booth2", "email": "sport@press.example", "first": "Weekend", "last": "Cover"},
        ),
        "upload_document": Task(
            upload_document,
            lambda file, title, **_: ([("document", title, file.stat().st_size)], []),
            SIGNED | {"file": Path("rates.txt"), "title": "Advertising prices"},
            {"file": Path("house-style.txt"), "title": "Guide for writers"},
        ),
        "delete_redirect": Task(
            delete_redirect,
            lambda search, **_: ([], [("redirect", next(each for each in REDIRECTS if search in each))]),
            SIGNED | {"search": "summer"},
            {"search": "prices"},
        ),
    },
)
