"""Trac, an issue tracker that draws its pages on the server and previews a ticket as it is typed."""

from benchmarks.field.application import Application, Task
from benchmarks.field.person import choose, click, fill, follow, press, see

TICKETS = {
    "Printer jams on the second floor": "The tray is bent.",
    "Projector flickers in room 4": "It began after the move.",
    "Badge reader rejects visitors": "Only at the side door.",
}
SEED = f"""
from trac.env import Environment
from trac.ticket.model import Ticket
environment = Environment("site")
for summary, description in {TICKETS!r}.items():
    ticket = Ticket(environment)
    ticket.populate(dict(summary=summary, description=description, reporter="facilities", status="new"))
    ticket.insert()
"""


def seed(run):
    run("trac-admin", "site", "initenv", "Facilities", "sqlite:db/trac.db")
    run("trac-admin", "site", "permission", "add", "anonymous", "TRAC_ADMIN")
    run("python", "-c", SEED)


def new_ticket(page, summary, description, kind, priority):
    follow(page, "New Ticket")
    fill(page.locator("#field-summary"), summary)
    fill(page.locator("#field-description"), description)
    choose(page.locator("#field-type"), kind)
    choose(page.locator("#field-priority"), priority)
    press(page, "Create ticket")
    see(page, "Modify Ticket")


def resolve(page, search, comment, resolution):
    fill(page.locator("#proj-search"), search)
    press(page, "Search")
    click(page.locator("#results a").first)
    fill(page.locator("#comment"), comment)
    if not page.locator("#action_resolve").is_visible():
        follow(page, "Modify Ticket")
    click(page.locator("#action_resolve"))
    choose(page.locator("#action_resolve_resolve_resolution"), resolution)
    press(page, "Submit changes")
    see(page, "Resolution:")


def resolved(search, comment, resolution):
    summary = next(each for each in TICKETS if search in each.lower())
    ticket = ("ticket", summary, TICKETS[summary], "defect", "major")
    return [(*ticket, resolution), ("comment", summary, comment)], [(*ticket, "")]


def add_milestone(page, name, description):
    follow(page, "Roadmap")
    press(page, "Add new milestone")
    fill(page.locator("#name"), name)
    fill(page.locator("#description"), description)
    press(page, "Add milestone")
    see(page, f"Milestone {name}")


def remove_version(page):
    follow(page, "Admin")
    follow(page, "Versions")
    click(page.get_by_role("row").filter(has_text="2.0").get_by_role("checkbox"))
    press(page, "Remove selected items")
    see(page, "have been removed")


TRAC = Application(
    name="trac",
    packages=("trac==1.6", "setuptools<81"),
    seed=seed,
    serve="tracd --single-env --hostname 127.0.0.1 --port {port} site",
    environment={"PYTHONWARNINGS": "ignore"},
    database="site/db/trac.db",
    queries=(
        "select 'ticket', summary, description, type, priority, coalesce(resolution, '') from ticket",
        "select 'comment', summary, newvalue from ticket_change join ticket on id = ticket where field = 'comment'",
        "select 'milestone', name, coalesce(description, '') from milestone",
        "select 'version', name from version",
    ),
    tasks={
        "new_ticket": Task(
            new_ticket,
            lambda summary, description, kind, priority: ([("ticket", summary, description, kind, priority, "")], []),
            {"summary": "Lift stops short", "description": "By a hand's width.", "kind": "task", "priority": "minor"},
            {"summary": "Tap drips", "description": "In the kitchen.", "kind": "enhancement", "priority": "critical"},
        ),
        "resolve": Task(
            resolve,
            resolved,
            {"search": "printer", "comment": "A new tray is in.", "resolution": "worksforme"},
            {"search": "projector", "comment": "It goes next month.", "resolution": "wontfix"},
        ),
        "add_milestone": Task(
            add_milestone,
            lambda name, description: ([("milestone", name, description)], []),
            {"name": "Spring move", "description": "Desks and phones."},
            {"name": "Roof repair", "description": "Before the rains."},
        ),
        "remove_version": Task(remove_version, lambda: ([], [("version", "2.0")])),
    },
)
