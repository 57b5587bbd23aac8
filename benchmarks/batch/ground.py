"""What the measurements share: the admin, a recorded recipe, signed-in accounts, and the judging."""

import contextlib
import csv
import os
import subprocess
import time
from collections import Counter
from pathlib import Path

import trio

import cdp_replay
from cdp_replay.demo.person import Person
from cdp_replay.recipe.files import parse_recipe
from tests.support.command import COMMAND

ACCOUNT = "clerk"
_SIGN_IN = """
params: [{name: url}, {name: user}, {name: password, secret: true}]
steps:
- {action: navigate, url: "{{url}}"}
- {action: type, selector: "#id_username", value: "{{user}}"}
- {action: type, selector: "#id_password", value: "{{password}}"}
- {action: click, selector: "[type=submit]", signs_in: true, verify: {text: Site administration}}
"""


class Ground:
    def __init__(self, admin, folder):
        self.admin, self.folder = admin, Path(folder)
        self.recipe = self.folder / "add-group.yaml"
        os.environ["CDP_REPLAY_HOME"] = str(self.folder / "home")
        self._column = trio.run(self._record)

    async def _record(self):
        async with cdp_replay.launch() as browser:
            await self._sign_in(self.admin.username, browser)
            async with cdp_replay.Recorder(browser, self.admin.url("/admin/auth/group/add/")) as recorder:
                person = Person(recorder.page)
                await person.type("#id_name", "Demonstrated")
                await person.click("[name=_addanother]")
                await person.see("was added successfully")
                await recorder.settle()
        recorder.recipe.save(self.recipe)
        await self._sign_in(self.admin.username, account=ACCOUNT, save_state=True)
        return recorder.recipe.params[0].name

    async def _sign_in(self, user, browser=None, **options):
        params = {"url": self.admin.url(), "user": user, "password": self.admin.password}
        await cdp_replay.replay(parse_recipe(_SIGN_IN), params, browser=browser, **options)

    def new_machine(self, user):
        """A store of its own, signed in as an administrator of its own. Gives its environment."""
        fields = "password, is_superuser, is_staff, is_active, first_name, last_name, email, date_joined"
        self.admin.query(f"INSERT INTO auth_user (username, {fields}) SELECT ?, {fields} FROM auth_user LIMIT 1", user)
        own, os.environ["CDP_REPLAY_HOME"] = os.environ["CDP_REPLAY_HOME"], str(self.folder / user)
        try:
            trio.run(lambda: self._sign_in(user, account=ACCOUNT, save_state=True))
            return dict(os.environ)
        finally:
            os.environ["CDP_REPLAY_HOME"] = own

    def batch_command(self, name, rows, *flags):
        source = self.folder / f"{name}.csv"
        source.write_text("\n".join([self._column, *(f"{name}-{number:04}" for number in range(rows))]))
        return ["batch", self.recipe, source, "-o", self.folder / f"{name}.results.csv", "--account", ACCOUNT, *flags]

    @contextlib.contextmanager
    def started(self, *arguments, env=None):
        with (self.folder / "log.txt").open("a") as log:
            process = subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=log, stderr=log, env=env)
        try:
            yield process
        finally:
            process.kill()
            process.wait()

    def stored(self, name, user="%"):
        sql = """SELECT count(*) FROM django_admin_log JOIN auth_user ON auth_user.id = user_id
                 WHERE object_repr LIKE ? AND username LIKE ?"""
        return self.admin.query(sql, f"{name}-%", user)[0][0]

    def wait_for(self, process, name, rows, user="%"):
        """Returns within a millisecond or two of the insert, so before the browser has shown its answer."""
        while (stored := self.stored(name, user)) < rows:
            if process.poll() is not None:
                raise SystemExit(f"It ended early, with {stored} rows stored:\n{(self.folder / 'log.txt').read_text()}")
            time.sleep(0.001 if stored >= rows - 1 else 0.1)

    def judge(self, name):
        """Group names are unique, so a row that was sent twice would be refused, and reported as failed."""
        with (self.folder / f"{name}.results.csv").open(newline="") as file:
            results = list(csv.DictReader(file))
        stored = Counter(group for (group,) in self.admin.query("SELECT name FROM auth_group"))
        tally = Counter(f"{row['status']}, stored {stored[row[self._column]]}x" for row in results)
        holds = set(tally) <= {"done, stored 1x", "unknown, stored 1x", "unknown, stored 0x"}
        errors = sorted({row["error"] for row in results if row["status"] not in ("done", "unknown")})
        return {"rows": dict(tally), "holds": holds, **({"errors": errors} if errors else {})}
