"""Where secrets come from, when they are fetched, and that no one-time code is handed out twice."""

import os
import subprocess
import sys

import pyotp
import pytest
import trio

from cdp_replay import RecipeError, UsageError
from cdp_replay.player.job import prepare
from cdp_replay.player.one_time_codes import Authenticator
from cdp_replay.player.options import Options
from cdp_replay.recipe.files import parse_recipe
from cdp_replay.store.used_codes import note_code_typed, take_code

ADDRESS = "otpauth://totp/shop?secret=JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"
KEYRING = """
import json, pathlib
from keyring.backend import KeyringBackend

FILE = pathlib.Path(__file__).with_name("kept.json")

class Kept(KeyringBackend):
    priority = 1
    def read(self): return json.loads(FILE.read_text()) if FILE.exists() else {}
    def get_password(self, service, name): return self.read().get(f"{service} {name}")
    def set_password(self, service, name, text): FILE.write_text(json.dumps(self.read() | {f"{service} {name}": text}))
    def delete_password(self, service, name): self.set_password(service, name, None)
"""


def job_of(keys="signs_in: true", params=None, **options):
    recipe = parse_recipe(f"""name: task
params: [{{name: password, secret: true}}]
steps:
- {{action: navigate, url: 'https://shop.example'}}
- {{action: type, hint: Password, value: '{{{{password}}}}', {keys}}}
- {{action: click, label: Go, signs_in: true}}""")
    return prepare(recipe, params or {}, Options.of(options))


def printing(text):
    return [sys.executable, "-c", f"print({text!r})"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_variables_is_read_as_it_was_saved(tmp_path, monkeypatch, encoding):
    text = "CDP_REPLAY_SECRET_PASSWORD='grün ${HOME} #1'\r\n# a note\r\nexport OTHER=x\r\n"
    (tmp_path / ".env").write_bytes(text.encode(encoding))
    assert job_of(env_file=tmp_path / ".env").values["password"] == "grün ${HOME} #1"
    assert "OTHER" not in os.environ
    monkeypatch.setenv("CDP_REPLAY_SECRET_PASSWORD", "nearer")
    assert job_of(env_file=tmp_path / ".env").values["password"] == "nearer"


def test_a_bad_file_is_refused_without_a_word_of_it(tmp_path):
    (tmp_path / ".env").write_text("A=1\n\nCDP_REPLAY_SECRET_PASSWORD='hunter2\n")
    with pytest.raises(UsageError, match="Line 3 of") as refusal:
        job_of(env_file=tmp_path / ".env")
    assert "hunter2" not in str(refusal.value)
    with pytest.raises(UsageError, match="cannot be read"):
        job_of(env_file=tmp_path / "absent")


@pytest.mark.parametrize("keys", ["part: sign_in", "optional: true", "when: {text: Password}"])
def test_only_a_secret_that_is_sure_to_be_needed_is_demanded(keys):
    assert list(job_of(keys).deferred) == ["password"]
    with pytest.raises(RecipeError, match="CDP_REPLAY_SECRET_PASSWORD"):
        job_of()


def test_a_command_runs_only_when_its_secret_is_fetched_and_through_no_shell():
    job = job_of(secret_commands={"password": printing("a; echo $HOME\nnotes")})
    assert ("password" not in job.values, job.deferred["password"].fetch()) == (True, "a; echo $HOME")
    failing = job_of(secret_commands={"password": [sys.executable, "-c", "print('hunter2'); exit(3)"]})
    with pytest.raises(UsageError, match=r"^The command for the secret 'password' ended with exit code 3"):
        failing.deferred["password"].fetch()
    with pytest.raises(UsageError, match="no program here"):
        job_of(secret_commands={"password": "no-such-manager show shop"})


def test_the_keyring_serves_an_account_before_all(cli, tmp_path, monkeypatch, home):
    import keyring

    (tmp_path / "kept.py").write_text(KEYRING)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")])))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "kept.Kept")
    monkeypatch.setattr(keyring.core, "_keyring_backend", None)
    assert cli("secret", "set", "password", input="for anyone\n").returncode == 0
    assert cli("secret", "set", "password", "--account", "ann", input="for Ann alone\r\n").returncode == 0
    fetched = [job_of(account=account).deferred["password"].fetch() for account in ("ann", "bo")]
    assert fetched == ["for Ann alone", "for anyone"]
    assert not [path for path in home.rglob("*") if path.is_file() and b"for Ann" in path.read_bytes()]
    assert cli("secret", "delete", "password").returncode == 0
    assert cli("secret", "list", "--json").json == {"secrets": [{"name": "password", "account": "ann"}]}


def test_a_seed_is_never_among_the_values_and_a_bad_one_is_not_quoted():
    job = job_of(params={"password": ADDRESS})
    assert (list(job.deferred), "password" in job.values) == (["password"], False)
    for address in ("otpauth://totp/x?secret=not*base32", "otpauth://hotp/x?secret=JBSWY3DP", "otpauth://totp/x"):
        with pytest.raises(RecipeError, match="otpauth://totp/") as refusal:
            job_of(params={"password": address})
        assert "secret=not" not in str(refusal.value) and "JBSWY3DP" not in str(refusal.value)


async def test_no_code_is_given_twice_or_as_it_lapses(autojump_clock):
    given = []

    async def take():
        """Each has its own object and connection to the store, as another process would."""
        code = await Authenticator(ADDRESS).next_code(lambda seconds: None, lambda: 3028 + trio.current_time())
        given.append((trio.current_time(), code))

    async with trio.open_nursery() as nursery:
        for _ in range(3):
            nursery.start_soon(take)
    assert given == [(at, pyotp.parse_uri(ADDRESS).at(3028 + at)) for at in (2, 32, 62)]


def test_the_code_that_a_person_typed_counts_as_used():
    note_code_typed(3029.9)
    assert [take_code(b"any seed", 30, number) for number in (100, 101)] == [False, True]


def test_processes_that_start_together_never_take_one_code():
    script = "from cdp_replay.store.used_codes import *; print(*(n for n in range(40) if take_code(b'%d' % n, 30, 1)))"
    racing = [subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) for _ in range(2)]
    assert sorted(int(number) for each in racing for number in each.communicate()[0].split()) == list(range(40))
