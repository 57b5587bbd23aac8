"""Five Django admin pages as our snapshot and as Playwright's AI snapshot: `python -m benchmarks.snapshots`.

Exits with 1 if one of Playwright's controls is missing from ours, or if ours has more than half its characters.
"""

import json
import os
import re
import sys
from collections import Counter
from importlib.metadata import version

import trio
from playwright.sync_api import sync_playwright

import cdp_replay
from benchmarks.speed.setting import workspace
from tests.support.django_admin import DjangoAdmin
from tests.support.refs import ref

PAGES = {
    "index": "/admin/",
    "user list": "/admin/auth/user/",
    "add user": "/admin/auth/user/add/",
    "change user": "/admin/auth/user/1/change/",
    "add group": "/admin/auth/group/add/",
}
USERS = 25
CONTROLS = "link|button|textbox|searchbox|checkbox|radio|combobox|listbox|option|spinbutton|slider|switch|tab|menuitem"
QUOTED = r'"(?:[^"\\]|\\.)*"'


def add_users(admin):
    columns = "username, email, password, first_name, last_name, is_superuser, is_staff, is_active, date_joined"
    for number in range(USERS):
        name = f"user{number:02}"
        sql = f"INSERT INTO auth_user ({columns}) VALUES (?, ?, '!', '', '', 0, 0, 1, '2031-04-30 12:00:00')"
        admin.query(sql, name, f"{name}@example.com")


async def our_snapshots(admin):
    async with cdp_replay.Backend(secrets={"password": admin.password}, viewport="1280x800") as backend:
        page = await backend.navigate(admin.url(), reason="Sign in")
        await backend.type(ref(page, 'textbox "Username:"'), admin.username, reason="Sign in")
        await backend.type(ref(page, 'textbox "Password:"'), secret="password", reason="Sign in")
        await backend.press("Enter", reason="Sign in")
        texts = {}
        for name, path in PAGES.items():
            await backend.navigate(admin.url(path), reason="Measure")
            pages = range(1, (await backend.snapshot()).pages + 1)
            texts[name] = "\n".join([str(await backend.snapshot(page=number)) for number in pages])
        return texts


def playwright_snapshots(admin):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=os.environ["CDP_REPLAY_BROWSER"])
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.goto(admin.url())
        page.get_by_label("Username:").fill(admin.username)
        page.get_by_label("Password:").fill(admin.password)
        page.get_by_role("button", name="Log in").click()
        page.wait_for_url(admin.url())
        texts = {}
        for name, path in PAGES.items():
            page.goto(admin.url(path), wait_until="networkidle")
            texts[name] = page.aria_snapshot(mode="ai")
        return texts


def control(role, quoted):
    """The two differ in the case and the spacing that a style sheet gives to a name."""
    return role, "".join(json.loads(quoted or '""').casefold().split())


def playwright_controls(text):
    lines = (line.strip().removeprefix("- ") for line in text.splitlines())
    plain = (line[1:].replace("''", "'") if line.startswith("'") else line for line in lines)
    found = (re.match(rf"({CONTROLS})\b(?: ({QUOTED}))?", line) for line in plain)
    return Counter(control(*one.groups()) for one in found if one)


def our_controls(text):
    controls = Counter(control(*one) for one in re.findall(rf"\[e\d+\] ({CONTROLS})\b(?: ({QUOTED}))?", text))
    for listed in re.findall(r"^ *options: (.*)", text, re.MULTILINE):
        controls.update(control("option", quoted) for quoted in re.findall(QUOTED, listed))
    return controls


def compare(ours, theirs):
    wanted = playwright_controls(theirs)
    return {
        "ours": len(ours),
        "playwright": len(theirs),
        "share": round(len(ours) / len(theirs), 3),
        "controls": wanted.total(),
        "missing": sorted((wanted - our_controls(ours)).elements()),
    }


def main():
    with workspace() as folder, DjangoAdmin(folder) as admin:
        add_users(admin)
        ours, theirs = trio.run(our_snapshots, admin), playwright_snapshots(admin)
    for name in PAGES if "--show" in sys.argv else ():
        print(ours[name], theirs[name], sep="\n\n", end="\n\n", file=sys.stderr)
    pages = {name: compare(ours[name], theirs[name]) for name in PAGES}
    print(json.dumps({"playwright": version("playwright"), "django": version("django"), "pages": pages}, indent=2))
    return int(any(page["missing"] or page["share"] > 0.5 or not page["controls"] for page in pages.values()))


if __name__ == "__main__":
    sys.exit(main())
